import type { ContractReport } from '../contracts/model';
import type { Services } from '../contracts/services';
import type { Directory } from '../packs/directory';
import { cached } from '../protocol/cached';
import { closingLinks } from '../protocol/cycles';
import type {
  ArchitectureLevel,
  ArchitectureQuery,
  BrokenRule,
  LinkSites,
  Part,
  PartLink,
  SitesQuery,
} from '../protocol/messages-architecture';
import type { Codebase } from '../resolve/codebase';
import type { ForbiddenImport } from '../rules/enforce';
import { Owners } from './owners';
import { Providers } from './providers';
import { findScope, type Scope } from './scope';
import { isInside, visitCatalogue, visitCode, visitContracts, type Use, type Visit } from './uses';

const maxSites = 100;

export interface Sources {
  codebase: Codebase;
  services: Services;
  contracts: ContractReport;
  /** Missing when no packs are tracked. */
  directory?: Directory;
  /** Why some catalogues are missing from it, in sentences. */
  gaps: readonly string[];
}

/** The parts of one scope and the uses between them. Valid until the graph changes. */
export class Level {
  private readonly scope: Scope;
  private readonly owners: Owners;
  private readonly providers: Providers | undefined;

  constructor(
    private readonly sources: Sources,
    query: ArchitectureQuery,
  ) {
    this.scope = findScope(sources.codebase, sources.services, sources.directory, query);
    this.owners = new Owners(sources.codebase.graph, this.scope);
    this.providers = sources.directory && new Providers(sources.codebase, sources.directory);
  }

  summary(forbidden: readonly ForbiddenImport[]): ArchitectureLevel {
    const parts = new Set(this.scope.inside.map(({ part }) => part));
    const byEnds = new Map<Part, Map<Part, PartLink[]>>();
    const links: PartLink[] = [];
    const linkOf = ({ from, to, kind }: Pick<Use, 'from' | 'to' | 'kind'>): PartLink => {
      const targets = cached(byEnds, from, () => new Map<Part, PartLink[]>());
      const between = cached(targets, to, () => []);
      const known = between.find((link) => link.kind === kind);
      if (known) return known;
      const link = { from: from.id, to: to.id, kind, count: 0, exact: 0 };
      parts.add(from).add(to);
      between.push(link);
      links.push(link);
      return link;
    };
    this.visitUses((use) => {
      const link = linkOf(use);
      link.count++;
      if (use.isExact) link.exact++;
    });
    this.markCycles(links);
    const broken = forbidden.flatMap(({ violation, what, targets }): BrokenRule[] => {
      const [from, to] = [violation, targets.at(0)].map((file) => file && this.partOfFile(`${file.repo}/${file.path}`));
      if (!from || !isInside(from)) return [];
      const crosses = to && to !== from;
      // An import of a whole package has no edge.
      if (crosses) linkOf({ from, to, kind: 'code' });
      const { repo, path, line, at, rule } = violation;
      return [{ from: from.id, to: crosses ? to.id : undefined, what, spot: { repo, path, line, at }, rule }];
    });
    return { trail: this.scope.trail, parts: [...parts], links, broken, notes: this.notes() };
  }

  /** Exact sites come first, and imports after the uses that they serve. */
  sites({ from, to, kind }: SitesQuery): LinkSites {
    const [starts, ends] = [new Set(from), new Set(to)];
    const uses: Use[] = [];
    this.visitUses((use) => use.kind === kind && starts.has(use.from.id) && ends.has(use.to.id) && uses.push(use));
    const rank = ({ isExact, isImport }: Use): number => (isExact ? 0 : 2) + (isImport ? 1 : 0);
    const first = uses.sort((a, b) => rank(a) - rank(b)).slice(0, maxSites);
    return { sites: first.map((use) => ({ ...use.describe(), isInferred: !use.isExact })), count: uses.length };
  }

  private visitUses(visit: Visit): void {
    const { codebase, contracts, directory } = this.sources;
    const { providers } = this;
    visitCode(codebase.graph, this.scope.files, this.owners, providers, visit);
    visitContracts(codebase.graph, contracts, this.owners, visit);
    if (directory && providers && this.isWorkspace) visitCatalogue(directory, providers, this.owners, visit);
  }

  private get isWorkspace(): boolean {
    return this.scope.trail.at(-1)?.id === '';
  }

  private partOfFile(key: string): Part | undefined {
    const module = this.sources.codebase.graph.file(key)?.symbols.at(0);
    return module === undefined ? undefined : this.owners.of(module);
  }

  /**
   * Only exact sites make a cycle: an inferred one may come through a value or an event, which is how cycles are avoided.
   * Symbols that call each other are recursion, and a catalogue also lists what only a pack's tests use.
   */
  private markCycles(links: PartLink[]): void {
    const ids = new Set(this.scope.inside.flatMap(({ part, symbol }) => (symbol === undefined ? part.id : [])));
    const firm = links.filter(
      ({ from, to, kind, exact }) => kind === 'code' && exact > 0 && ids.has(from) && ids.has(to),
    );
    for (const [link, way] of closingLinks(firm.sort((a, b) => b.exact - a.exact))) link.cycle = way;
  }

  private notes(): string[] {
    const { hidden, skipped, trail } = this.scope;
    const packs = [...(this.sources.directory?.packs.values() ?? [])];
    const older = packs.filter(({ isNewest }) => !isNewest).length;
    const counted = (count: number, one: string, many: string): string | false =>
      count > 0 && `${count.toLocaleString('en')} ${count === 1 ? one : many} left out.`;
    const aboutPacks = this.isWorkspace
      ? 'Packs are joined by the modules that they name, without their requests and messages.'
      : trail.at(-1)?.remote
        ? 'A read-only pack, shown without its users, requests and messages.'
        : 'Users in packs are shown only at the top level.';
    return [
      counted(hidden, 'test, example or generated file is', 'test, example or generated files are'),
      counted(skipped, 'file that was not indexed is', 'files that were not indexed are'),
      this.isWorkspace && counted(older, 'older version of a pack is', 'older versions of packs are'),
      counted(
        this.providers?.ambiguous.size ?? 0,
        'module that several packs provide is',
        'modules that several packs provide are',
      ),
      packs.length > 0 && aboutPacks,
      ...this.sources.gaps,
    ].filter((note) => note !== false);
  }
}
