// Walks from changed code up to everything that can run it.
import { Flag, isCallable, isClassLike, lastName } from '../../facts/facts';
import type { Edge, SymbolRef } from '../../graph/model';
import { inlineCallbackEdges } from '../../graph/traversal';
import { folderOf } from '../../languages/kit/paths';
import { possibleSites } from '../../lookup/possible-sites';
import type { Codebase } from '../../resolve/codebase';
import { maxFollowedImplementations, outermost, usesOf } from '../dependants';
import type { Unfinished } from '../unfinished';
import { ancestryOf, isCase, isSetUp, subclassesOf } from './conventions';
import { isTestCode } from './nearby';
import { filesSetUpBy } from './set-up-files';

/** Each symbol costs a look at its uses, and in tests at its file's facts. */
const maxVisits = 20_000;
/** A common name has thousands of unproved sites, and each symbol of that name leads to them all. */
const maxHops = 300_000;
/** An unproved site of a name that more symbols have than this probably means another of them. */
const maxNamesakes = 3;

/** Languages and their standard libraries call these for operators, printing, iteration and encoding. */
const protocolName =
  /^(__\w+__|__(get|set|call|invoke|toString)|to_?(s|str|string|json)|String|Error|(Unm|M)arshal\w+|ServeHTTP|equals|(get)?hashCode|compareTo|fmt|drop|operator\W.*)$/i;
const inertDecorator = /^(staticmethod|classmethod|(cached_)?property|abstractmethod|override|deprecated)$/i;

/** How likely a hop or a route is to be real. Two possible hops make a remote route. */
export const Odds = { Proved: 0, Possible: 1, Remote: 2 } as const;
export type Odds = (typeof Odds)[keyof typeof Odds];

interface Hop {
  user: SymbolRef;
  odds: Odds;
  /** Undefined where the user runs the code without naming it, as a class runs its set-up method. */
  site?: Pick<Edge, 'line' | 'at'>;
}

export interface Visit {
  symbol: SymbolRef;
  /** The sites on the best route to the change, and its odds. */
  distance: number;
  odds: Odds;
  /** Every hop from it towards the change, the best route's first. None for changed code that nothing changed leads to. */
  hops: (Hop & { used: Visit })[];
}

export interface Reach {
  /** In the order of their odds, and then of their distance. */
  visits: Map<SymbolRef, Visit>;
  complete: boolean;
}

/** `stale` has the uses of names that are gone, which no edge leads to. */
export function* reachOf(
  codebase: Codebase,
  changed: SymbolRef[],
  worstOdds: Odds,
  stale: Unfinished[] = [],
): Generator<void, Reach> {
  const { graph } = codebase;
  const visits = new Map<SymbolRef, Visit>();
  // Distances are small whole numbers, so a list for each serves as the priority queue.
  const queues: (Visit['hops'] | undefined)[][] = [[], [], []];
  let hopCount = 0;
  const expand = (used: Visit): void => {
    for (const hop of hopCount < maxHops ? hopsFrom(codebase, used, worstOdds) : []) {
      hopCount++;
      const odds = Math.min(hop.odds + used.odds, Odds.Remote);
      if (odds > worstOdds || hop.user === used.symbol) continue;
      (queues[odds][used.distance + Number(!!hop.site)] ??= []).push({ ...hop, used });
    }
  };
  for (const symbol of changed) visits.set(symbol, { symbol, distance: 0, odds: Odds.Proved, hops: [] });
  for (const visit of [...visits.values()]) expand(visit);
  const gone: Visit = { symbol: -1, distance: 0, odds: Odds.Proved, hops: [] };
  for (const site of stale) {
    const user = outermost(graph, graph.symbolAt(site.file, site.line) ?? site.file.symbols[0]);
    const odds = site.isCertain ? Odds.Proved : Odds.Possible;
    // A changed symbol is where a walk starts, and is told by having no hops.
    if (!visits.has(user)) (queues[odds][1] ??= []).push({ user, odds, site, used: gone });
  }
  for (const odds of Object.values(Odds)) {
    for (const [distance, hops = []] of queues[odds].entries()) {
      for (const hop of hops) {
        const known = visits.get(hop.user);
        if (known) {
          known.hops.push(hop);
          continue;
        }
        if (visits.size >= maxVisits) return { visits, complete: false };
        const visit = { symbol: hop.user, distance, odds, hops: [hop] };
        visits.set(hop.user, visit);
        expand(visit);
        yield;
      }
    }
  }
  return { visits, complete: hopCount < maxHops };
}

function hopsFrom(codebase: Codebase, { symbol, hops }: Visit, worstOdds: Odds): Hop[] {
  const { graph, calls } = codebase;
  const { dispatch } = calls;
  const [kind, isChanged, inTest] = [graph.kindOf(symbol), hops.length === 0, isTestCode(graph, symbol)];
  const at = (odds: Odds) => (site: Edge) => ({ user: outermost(graph, site.from), odds, site });
  const implicitly = (odds: Odds, users: SymbolRef[]): Hop[] => users.map((user) => ({ user, odds }));

  if (kind === 'module') {
    // Importing a file runs its top level, but most of that only declares or registers code for later.
    const odds = isChanged || inTest ? Odds.Proved : Odds.Remote;
    const setUp = filesSetUpBy(codebase, graph.fileOf(symbol)).map(({ symbols }) => symbols[0]);
    const isRelayed = !isChanged && hops[0].site === undefined && graph.kindOf(hops[0].used.symbol) === 'module';
    return [...usesOf(codebase, symbol).map(at(odds)), ...(isRelayed ? [] : implicitly(odds, setUp))];
  }

  const bases = isCallable(kind) ? dispatch.overriddenBy(symbol) : [];
  const isWide = bases.some((base) => dispatch.implementationsOf(base).length > maxFollowedImplementations);
  const proved = [...usesOf(codebase, symbol), ...inlineCallbackEdges(codebase, symbol)];
  // An override does not run the method that it replaces, and a class's own members are no users of it.
  const isInside = ({ from }: Edge): boolean => dispatch.ownerOf(from) === symbol || graph.kindOf(from) === 'extension';
  const uses = proved.filter(
    (edge) => isChanged || !(edge.kind === 'overrides' || (isClassLike(kind) && isInside(edge))),
  );
  const nameOdds = graph.hasMoreNamed(graph.nameOf(symbol), maxNamesakes) ? Odds.Remote : Odds.Possible;
  const unproved = graph.isListed(symbol) && nameOdds <= worstOdds ? possibleSites(graph, symbol, proved) : [];
  const oddsOf = ({ via, confidence }: Edge): Odds =>
    isWide && via === 'dispatch' ? Odds.Remote : confidence === 'possible' ? Odds.Possible : Odds.Proved;
  const found: Hop[] = [...uses.map((edge) => at(oddsOf(edge))(edge)), ...unproved.map(at(nameOdds))];

  const owner = dispatch.ownerOf(symbol);
  const module = graph.fileOf(symbol).symbols[0];
  const holder = owner >= 0 && graph.kindOf(owner) !== 'namespace' ? owner : module;
  const isUnused = proved.every((edge) => edge.kind === 'overrides' || edge.from === symbol);
  if (kind === 'function' && isUnused) found.push(...implicitly(Odds.Possible, variantsOf(codebase, symbol)));
  if (kind === 'constructor' && owner >= 0) found.push(...implicitly(Odds.Proved, heirsOf(codebase, owner)));
  if (inTest) {
    if (isClassLike(kind) || isCase(codebase, symbol)) return found;
    const isData = !isCallable(kind);
    if (isSetUp(codebase, symbol) || kind === 'constructor' || (isData && (holder !== module || isUnused)))
      return [...found, ...implicitly(Odds.Proved, [holder])];
    // A helper that its own file names is no hook of the runner's.
    if (unproved.some(({ file }) => file === graph.fileOf(symbol))) return found;
  }
  if (holder === module) {
    const runsOnLoad = !isCallable(kind) || isDecorated(codebase, symbol) || graph.nameOf(symbol) === 'init';
    return runsOnLoad && isUnused && !inTest ? [...found, ...implicitly(Odds.Remote, [module])] : found;
  }
  // Code outside the workspace may call a member of any object that it is given.
  const isCalledUnseen =
    isUnused ||
    isWide ||
    !isCallable(kind) ||
    kind === 'constructor' ||
    protocolName.test(graph.nameOf(symbol)) ||
    isHook(codebase, symbol, holder);
  return isCalledUnseen ? [...found, ...implicitly(Odds.Possible, [holder])] : found;
}

/** The other definitions of a function, for other versions or platforms. Calls lead to only one of them. */
function variantsOf({ graph }: Codebase, symbol: SymbolRef): SymbolRef[] {
  const scopeOf = (one: SymbolRef): string => {
    const { key, language } = graph.fileOf(one);
    return `${language === 'go' ? folderOf(key) : key}#${graph.qualifiedName(one)}`;
  };
  const scope = scopeOf(symbol);
  return graph.named(graph.nameOf(symbol)).filter((one) => scopeOf(one) === scope && graph.edgesTo(one).length > 0);
}

/** The subclasses that are made by a class's constructor, having none of their own. */
function heirsOf({ graph, calls }: Codebase, type: SymbolRef): SymbolRef[] {
  return subclassesOf(graph, type).filter((one) => calls.dispatch.sameCallee(one).length === 1);
}

const isDecorated = ({ program }: Codebase, symbol: SymbolRef): boolean =>
  program.declOf(symbol)?.decorators.some((one) => !inertDecorator.test(lastName(one))) ?? false;

/** Whether a method extends that of a base class outside the workspace, which it shows by calling it. */
function isHook({ graph }: Codebase, method: SymbolRef, owner: SymbolRef): boolean {
  const name = graph.nameOf(method);
  if (graph.hasFlag(method, Flag.Static)) return false;
  const callsBase = graph.edgesFrom(method).some((edge) => edge.name === name && edge.to < 0);
  return callsBase && ancestryOf(graph, owner).some(({ to }) => to < 0);
}
