import type { Decl, Expr } from '../../facts/facts';

/** For one expression in one calling context. */
const maxQuerySteps = 1500;
/** The initial budget of one site, over all its calling contexts. */
const siteSteps = 6000;
/**
 * Added to a site's budget for each call or loop item that is likely to give a new result, so that cost follows yield.
 */
const extensionSteps = 400;

/** Counts the steps of evaluation, which makes every bound the same on any machine. */
export class Budget {
  /** The expressions at which a bound was reached. */
  readonly exceeded = new Set<Expr>();
  private query: Expr | undefined;
  private queryLeft = 0;
  private site: { expr: Expr; left: number; sources: Set<Expr | Decl> } | undefined;

  startQuery(expr: Expr): void {
    this.query = expr;
    this.queryLeft = maxQuerySteps;
  }

  /** Counts all the queries of `work` against one site. */
  forSite<Result>(expr: Expr, work: () => Result): Result {
    const outer = this.site;
    this.site = { expr, left: siteSteps, sources: new Set() };
    try {
      return work();
    } finally {
      this.site = outer;
    }
  }

  /** Raises the site's budget, at most once for each `source`, such as a call of a wrapper. */
  extendFor(source: Expr | Decl, count = 1): void {
    const { site } = this;
    if (site && site.sources.size < site.sources.add(source).size) site.left += extensionSteps * count;
  }

  /** False if the query has reached its bound. */
  spend(steps = 1): boolean {
    if (this.site) this.site.left -= steps;
    return (this.queryLeft -= steps) >= 0;
  }

  /** False if the site has reached its bound, which is then noted. A query under way is allowed to finish. */
  hasRoomAtSite(): boolean {
    if (!this.site || this.site.left > 0) return true;
    this.noteExceeded();
    return false;
  }

  noteExceeded(): void {
    const expr = this.site?.expr ?? this.query;
    if (expr) this.exceeded.add(expr);
  }
}
