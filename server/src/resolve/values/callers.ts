import { enclosing, type Decl, type Expr } from '../../facts/facts';
import type { Values } from '.';
import { noAssumptions, type Assumptions } from './call-context';

/** Wrappers followed outwards from a site. */
const maxWrapperDepth = 5;

export interface Inquiry<Result> {
  look(): Result;
  /** Asked of each result before the callers behind it are visited. */
  isWorthFollowing(result: Result): boolean;
  /** Whether a result says something that no earlier one did. Such a one earns the site more steps. */
  isNews(result: Result): boolean;
}

interface Pending<Result> {
  assumptions: Assumptions;
  /** The result with one assumption less, which is kept if this one is never visited. */
  standIn?: Result;
}

/**
 * Looks at a site once for each chain of callers that gives the parameters it reads their values, or once if it reads
 * none. Calls that are given a literal come first. The others are followed depth first, so that a site whose values
 * come only at run time shows that early and reaches its bound.
 */
export function acrossCallers<Result>(values: Values, site: Expr, inquiry: Inquiry<Result>): Result[] {
  const { context, budget } = values;
  const results: Result[] = [];
  budget.forSite(site, () => {
    const [promising, others]: Pending<Result>[][] = [[{ assumptions: noAssumptions }], []];
    const unfinished = new Set<Result>();
    for (let next = 0, pending; (pending = next < promising.length ? promising[next++] : others.pop());) {
      const { assumptions, standIn } = pending;
      if (standIn !== undefined && !budget.hasRoomAtSite()) {
        unfinished.add(standIn);
        continue;
      }
      context.enter(assumptions);
      const result = inquiry.look();
      // Chains of callers multiply, so it is the calls in them that earn, each once.
      if (inquiry.isNews(result)) for (const call of assumptions.calls.values()) budget.earn(call);
      const refined =
        assumptions.calls.size < maxWrapperDepth && inquiry.isWorthFollowing(result) ? refine(values) : [];
      if (refined.length === 0) results.push(result);
      for (const more of refined) if (more.isPromising) promising.push({ ...more, standIn: result });
      for (const more of refined.reverse()) if (!more.isPromising) others.push({ ...more, standIn: result });
    }
    for (const result of unfinished) results.push(result);
  });
  context.enter(noAssumptions);
  return results;
}

/** The ways to settle one more thing that the last look left open. */
function refine(values: Values): { assumptions: Assumptions; isPromising: boolean }[] {
  const { assumptions, openLoop, openFunctions } = values.context;
  const { calls, items } = assumptions;
  if (openLoop) {
    values.budget.earn(openLoop.loop, openLoop.length);
    return Array.from({ length: openLoop.length }, (_, i) => ({
      assumptions: { calls, items: new Map(items).set(openLoop.loop, i) },
      isPromising: true,
    }));
  }
  // The call of a closure or of a method may settle the calls that made it or its object.
  const rankOf = (callee: Decl): number => (callee.kind === 'constructor' ? 2 : callee.name === '' ? 0 : 1);
  for (const callee of openFunctions.sort((a, b) => rankOf(a) - rankOf(b))) {
    const refined = callersWorthVisiting(values, callee, [...calls.values()]).map((call) => {
      const isPromising = call.args.some(holdsText);
      if (isPromising) values.budget.earn(call);
      return { assumptions: { calls: new Map([...calls, ...callsBehind(values, callee, call)]), items }, isPromising };
    });
    if (refined.length > 0) return refined;
  }
  return [];
}

const holdsText = (expr: Expr): boolean =>
  expr.kind === 'string' ||
  (expr.kind === 'keyword' && expr.target !== undefined && holdsText(expr.target)) ||
  (expr.kind === 'decl' &&
    expr.decl?.kind === 'object' &&
    expr.decl.children.some(({ values }) => values.some(holdsText))) ||
  (expr.kind !== 'call' && expr.args.some(holdsText));

/** A call of a function, and for a closure also the calls that made it, since no other can go with this one. */
function callsBehind(values: Values, callee: Decl, call: Expr): [Decl, Expr][] {
  const behind: [Decl, Expr][] = [[callee, call]];
  const closures = callee.name === '' ? values.of(call.target) : [];
  const made = closures.flatMap((value) => (value.is === 'decl' && value.decl === callee ? [value.frame] : []));
  for (let frame = made.length === 1 ? made[0] : undefined; frame; frame = frame.outer)
    behind.push([frame.callee, frame.call]);
  return behind;
}

function callersWorthVisiting(values: Values, callee: Decl, assumed: readonly Expr[]): Expr[] {
  const isInside = (call: Expr): boolean => enclosing(call.owner, (decl) => decl === callee) !== undefined;
  const means = (expr: Expr): boolean =>
    values.budget.hasRoomAtSite() && values.of(expr).some((value) => value.is === 'decl' && value.decl === callee);
  const calls = values.usage.callsOf(callee, means).filter((call) => !isInside(call));
  // Settings that are given by separate calls belong together if they are in one file.
  const files = new Set(assumed.map((call) => call.owner.file));
  const nearby = assumed.some(isInside) ? [] : calls.filter((call) => files.has(call.owner.file));
  return nearby.length > 0 ? nearby : calls;
}
