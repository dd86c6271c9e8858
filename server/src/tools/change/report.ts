import { usesOf, type Dependant, type Dependants } from '../../context/dependants';
import { diffSince, type Diff } from '../../context/diff';
import { alsoCheckOf, type AlsoCheck } from '../../context/forgotten';
import { coChangesOf, impactOf, isLost, subjectsOfChange } from '../../context/impact';
import type { SymbolChange } from '../../context/symbol-changes';
import type { TestSelection } from '../../context/tests';
import type { Unfinished } from '../../context/unfinished';
import type { Finding } from '../../contracts/model';
import type { Engine } from '../../engine/engine';
import type { Edge, SymbolRef } from '../../graph/model';
import { caveatsOf } from '../../lookup/gaps';
import { possibleSites } from '../../lookup/possible-sites';
import { violationsOf } from '../../rules';
import { subjectsOf, type Mentions } from '../../usages/mentions';
import { givenSymbols } from '../context/given';
import { historiesOf } from '../context/service';
import { findMentions } from '../text/service';
import { contractsBrokenBy, withoutCommonNames } from './noise';
import { changeSourcesOf } from './service';

const defaultDepth = 3;

export interface ChangeQuery {
  symbols?: string[];
  /** A git revision. With no symbols either, it is HEAD. */
  base?: string;
  depth?: number;
  /** From a caller that has compared the contracts already. */
  brokenContracts?: Finding[];
}

/** All that is known about a change, in no format. It points into the graph, so it holds only under the read lock. */
export interface ChangeReport extends TestSelection {
  base: string | undefined;
  depth: number;
  /** Undefined if only symbols were asked about. */
  diff: Diff | undefined;
  /** The files of the diff and of the given symbols. */
  keys: string[];
  changes: SymbolChange[];
  given: SymbolRef[];
  /** Today's symbols for `changes`. */
  edited: SymbolRef[];
  /** Both of those, and the members of the given ones. */
  changed: SymbolRef[];
  unfinished: Unfinished[];
  /** The errors that were not there at the base. */
  brokenContracts: Finding[];
  /** Unedited files that the diff may need too, the likeliest first. */
  alsoCheck: AlsoCheck[];
  violations: Awaited<ReturnType<typeof violationsOf>>;
  /** Includes tests. */
  walk: Dependants;
  /** Within `depth`, tests left out. */
  dependants: Dependant[];
  /** Sites that may use a changed symbol. */
  unproved: Edge[];
  mentions: Mentions;
  /** Those of `mentions` whose name was removed or renamed. */
  oldNames: Mentions;
  changedTogether: ReturnType<typeof coChangesOf>;
  /** Says how many lines were left out of `unfinished` and `mentions`, since only a common name ties them to the change. */
  namesakeNotes: string[];
  /** What could not be found or compared. */
  problems: string[];
}

/** The caller holds the read lock, and has derived the contracts if it wants them followed. */
export async function reportChange(engine: Engine, query: ChangeQuery, signal?: AbortSignal): Promise<ChangeReport> {
  const { graph } = engine;
  const { symbols: names = [], depth = defaultDepth } = query;
  const base = query.base ?? (names.length === 0 ? 'HEAD' : undefined);
  const { symbols: given, problems } = givenSymbols(engine, names, 0);
  const diff = base === undefined ? undefined : await diffSince(engine, base, signal);
  const changes = diff?.changes ?? [];

  const impact = await impactOf(engine, given, diff, depth, signal);
  const { edited, changed, keys, walk, dependants, stale, testSelection, isInChange } = impact;
  const repositories = engine.repositories.filter(({ name }) => keys.some((key) => key.startsWith(`${name}/`)));
  const histories = await historiesOf(engine, repositories);
  const brokenContracts =
    query.brokenContracts ?? (diff && base ? await contractsBrokenBy(engine, diff, base, signal) : []);
  const violations = (await violationsOf(engine, keys)).filter(({ repo, path, line }) =>
    isInChange(`${repo}/${path}`, line),
  );
  const unproved = [...given, ...edited].flatMap((symbol) =>
    graph.isListed(symbol) ? possibleSites(graph, symbol, usesOf(engine, symbol)) : [],
  );
  const subjects = [...given.flatMap((symbol) => subjectsOf(engine, symbol)), ...changes.flatMap(subjectsOfChange)];
  const uses = given.flatMap((symbol) => [...graph.edgesTo(symbol), ...usesOf(engine, symbol)]);
  const written = await findMentions(engine, subjects, [...uses, ...unproved, ...stale], { signal });
  const { unfinished, mentions, notes } = withoutCommonNames(engine, stale, written, subjects);
  const changedTogether = coChangesOf(engine, histories, keys);
  const lostNames = new Set(changes.flatMap(({ type, before }) => (isLost(type) && before ? before.decl.name : [])));
  const oldNames = { ...mentions, found: mentions.found.filter(({ name }) => lostNames.has(name)) };
  const telling = oldNames.found.filter(({ kind }) => kind !== 'word');
  const findings = diff && { diff, unfinished, oldNames: telling, habits: changedTogether };
  signal?.throwIfAborted();
  const alsoCheck = findings ? await alsoCheckOf(engine, changeSourcesOf(engine, histories), findings) : [];
  const edges = dependants.map(({ edge }) => edge);
  return {
    ...{ base, depth, diff, keys, changes, given, edited, changed },
    ...{ unfinished, brokenContracts, violations, walk, dependants, unproved, mentions, oldNames },
    ...testSelection,
    alsoCheck,
    changedTogether,
    namesakeNotes: notes,
    problems: [...problems, ...(diff?.problems ?? []), ...caveatsOf(engine, edges)],
  };
}
