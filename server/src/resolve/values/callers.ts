import { enclosing, type Decl, type Expr } from '../../facts/facts';
import { alternativesOf } from '../../languages/kit/types';
import type { Values } from '.';
import { noAssumptions, type Assumptions } from './call-context';
import { isKnown, textOf, type Frame, type Text } from './model';
import { argumentsOf } from './variables';

/** Wrappers followed outwards from a site. */
const maxWrapperDepth = 5;

export interface CallerSearch<Result> {
  evaluate(): Result;
  /** Whether to go on to the callers that could refine this result. */
  isWorthFollowing(result: Result): boolean;
  /** Whether a result adds to the earlier ones, which raises the site's budget. */
  isNew(result: Result): boolean;
  /** Whether to visit only the calls that have a literal argument. */
  isShallow?: boolean;
}

interface Pending<Result> {
  assumptions: Assumptions;
  /** The result with one assumption fewer, which is kept if the budget runs out before this is evaluated. */
  fallback?: Result;
}

/**
 * Evaluates a site once for each chain of callers that supplies the parameters it reads, or just once if it reads none.
 * Calls with a literal argument come first. The others are followed depth first, so that a site whose values are known
 * only at run time uses up its budget early.
 */
export function acrossCallers<Result>(values: Values, site: Expr, search: CallerSearch<Result>): Result[] {
  const { context, budget } = values;
  const results: Result[] = [];
  budget.forSite(site, () => {
    const [promising, others]: Pending<Result>[][] = [[{ assumptions: noAssumptions }], []];
    const unfinished = new Set<Result>();
    for (let next = 0, pending; (pending = next < promising.length ? promising[next++] : others.pop());) {
      const { assumptions, fallback } = pending;
      if (fallback !== undefined && !budget.hasRoomAtSite()) {
        unfinished.add(fallback);
        continue;
      }
      context.enter(assumptions);
      const result = search.evaluate();
      // The number of chains can be exponential, so the budget rises once for each call and not for each chain.
      if (search.isNew(result)) for (const call of assumptions.calls.values()) budget.extendFor(call);
      const refined =
        assumptions.calls.size < maxWrapperDepth && search.isWorthFollowing(result) ? refine(values) : undefined;
      if (!refined) results.push(result);
      for (const more of refined ?? []) if (more.isPromising) promising.push({ ...more, fallback: result });
      for (const more of refined?.reverse() ?? [])
        if (!more.isPromising && !search.isShallow) others.push({ ...more, fallback: result });
    }
    for (const result of unfinished) results.push(result);
  });
  context.enter(noAssumptions);
  return results;
}

/** The constants that an expression is known to take: by its type, or from the callers that give it a literal. */
export function choicesOf(values: Values, expr: Expr, frame: Frame | undefined): Text[] {
  const literals = alternativesOf(values.evaluation.typeOf(expr)).flatMap((type) =>
    type.is === 'instance' && type.literal !== undefined ? textOf(type.literal) : [],
  );
  const given = values.context.aside(() =>
    acrossCallers(values, expr, {
      evaluate: () => values.texts(expr, frame).filter(isKnown),
      isWorthFollowing: (known) => known.length === 0,
      isNew: () => false,
      isShallow: true,
    }),
  );
  // The segment is a parameter all the same, so nothing is lost at a bound.
  values.budget.exceeded.delete(expr);
  return given.flat().length > 0 ? given.flat() : literals;
}

/**
 * The ways to add one assumption, for a loop or a function whose item or parameters the last evaluation lacked. There are
 * none if no caller can go with the chain so far, and undefined if there is nothing to assume.
 */
function refine(values: Values): { assumptions: Assumptions; isPromising: boolean }[] | undefined {
  const { assumptions, openLoop, openFunctions } = values.context;
  const { calls, items } = assumptions;
  if (openLoop) {
    values.budget.extendFor(openLoop.loop, openLoop.length);
    return Array.from({ length: openLoop.length }, (_, i) => ({
      assumptions: { calls, items: new Map(items).set(openLoop.loop, i) },
      isPromising: true,
    }));
  }
  // Closures come first and constructors last, since the call of a closure or method may determine the call that made
  // it or its object.
  const rankOf = (callee: Decl): number => (callee.kind === 'constructor' ? 2 : callee.name === '' ? 0 : 1);
  for (const callee of openFunctions.sort((a, b) => rankOf(a) - rankOf(b))) {
    const refined = callersWorthVisiting(values, callee, [...calls.values()]).map((call) => {
      const isPromising = call.args.some(holdsText);
      if (isPromising) values.budget.extendFor(call);
      return { assumptions: { calls: new Map([...calls, ...callsBehind(values, callee, call)]), items }, isPromising };
    });
    if (refined.length > 0) return refined.filter(({ assumptions }) => canDispatch(values, assumptions.calls));
  }
  return undefined;
}

/** Whether each assumed call of a method on a parameter can reach that method, given the argument that is assumed too. */
function canDispatch(values: Values, calls: Assumptions['calls']): boolean {
  const { evaluation, usage } = values;
  return [...calls].every(([method, call]) => {
    const receiver = method.kind === 'method' && call.target?.kind === 'member' ? call.target.target?.decl : undefined;
    const outer = receiver?.kind === 'parameter' && receiver.parent && calls.get(receiver.parent);
    const argument = outer && argumentsOf(values, receiver, outer).at(0);
    if (!argument) return true;
    return alternativesOf(evaluation.typeOf((argument.kind === 'keyword' && argument.target) || argument)).some(
      (type) => {
        const members = evaluation.memberOf(type, method.name)?.members ?? [];
        return members.length === 0 || members.some(({ decl }) => usage.mayRunFor(method, decl));
      },
    );
  });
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
