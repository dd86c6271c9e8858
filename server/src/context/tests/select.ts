// Chooses the tests to run for a change.
import { Flag, isCallable, isClassLike } from '../../facts/facts';
import { compareText } from '../../graph/graph';
import type { SourceFile, SymbolRef } from '../../graph/model';
import { groupBy } from '../../protocol/group-by';
import type { Codebase } from '../../resolve/codebase';
import { roleOf } from '../../search/file-role';
import { isLocalHelper } from '../dependants';
import type { Unfinished } from '../unfinished';
import { commandsFor } from './commands';
import {
  ancestryOf,
  blocksIn,
  caseOf,
  casesIn,
  holdsTests,
  isCase,
  isOnlyInherited,
  isScript,
  subclassesOf,
  type TestCase,
} from './conventions';
import { isTestCode, namesakeTests, type TestFile } from './nearby';
import { Odds, reachOf, type Reach, type Visit } from './reach';
import { anyOf, textOf } from './runner';

/**
 * Guesses multiply along a route, so only the nearest of the files that they lead to are listed: this many, and as many
 * again for each of up to three changed symbols without a proved test.
 */
const maxPossibleFiles = 5;
/** Naming more cases than this makes a command too long to read, and saves little. */
const maxNamedCases = 25;

export interface SelectedTest extends TestFile {
  /** The cases to run; undefined for all of the file. */
  only?: TestCase[];
  /** False if every route to the change has an unproved hop, or only the file's name ties it to the change. */
  isProved: boolean;
}

export interface TestSelection {
  /** Best first. */
  tests: SelectedTest[];
  /** Changed functions that no test is proved to reach. With `isPossible`, one may, or the search was cut short. */
  untested: { symbol: SymbolRef; isPossible: boolean }[];
  /** Shell commands that run `tests`. */
  testCommands: string[];
  testGaps: {
    /** False if the search stopped at its limit. */
    complete: boolean;
    /** Files that may reach the change, beyond those in `tests`. */
    leftOut: number;
    /** Files in `tests` whose runner is not known. */
    withoutCommand: number;
  };
}

/** A visit that makes tests of a file run: some cases, or else all of them. */
interface Hit {
  file: SourceFile;
  visit: Visit;
  cases?: TestCase[];
}

/** In a large application this takes seconds, so it yields often. */
export function* selectTests(
  codebase: Codebase,
  changed: SymbolRef[],
  changedFiles: SourceFile[],
  unfinished: Unfinished[],
): Generator<void, TestSelection> {
  const { graph } = codebase;
  const product = changed.filter(
    (symbol) => !isTestCode(graph, symbol) && !codebase.files.get(graph.fileOf(symbol).key)?.isPacked,
  );
  const stale = unfinished.filter(({ type, file }) => type === 'stale-use' && file.symbols.length > 0);
  const near = yield* reachOf(codebase, changed, Odds.Possible, stale);
  const nearHits = yield* hitsOf(codebase, near);
  const [proved, reached] = [Odds.Proved, Odds.Possible].map((odds) =>
    reachedFrom(
      nearHits.map(({ visit }) => visit),
      odds,
    ),
  );
  const unproved = product.filter((symbol) => !proved.has(symbol));
  // Remote routes are followed only for code that no test is proved to reach.
  const far = yield* reachOf(codebase, unproved, Odds.Remote);
  const farHits = yield* hitsOf(codebase, far);
  // A route that ends in a guess or in a file's top level may go on through a framework, as one from middleware does.
  const openEnds = [...far.visits.values()].filter(({ symbol, odds }) => odds || graph.kindOf(symbol) === 'module');
  const remote = reachedFrom([...farHits.map(({ visit }) => visit), ...openEnds], Odds.Remote);
  const complete = near.complete && far.complete;

  // Remote hits add files, but do not widen what is run of a file that has better ones.
  const byFile = new Map([...groupBy(farHits, ({ file }) => file), ...groupBy(nearHits, ({ file }) => file)]);
  const namesakes = new Set(changedFiles.flatMap((file) => namesakeTests(graph, file)));
  const isTied = tieTo(codebase, unproved);
  const ranked = [...byFile].map(([file, hits]) => rankedTest(codebase, hits, namesakes.has(file), isTied));
  for (const file of namesakes) {
    if (byFile.has(file) || !holdsTests(codebase, file)) continue;
    const test = { file, line: 1, cases: [], isNamesake: true, isProved: false };
    ranked.push({ test, rank: [Odds.Possible, 0, 3, 0, 0, 0] });
  }
  ranked.sort(
    (a, b) => a.rank.map((one, i) => one - b.rank[i]).find(Boolean) ?? compareText(a.test.file.key, b.test.file.key),
  );
  // A pack's tests cannot be run here.
  const all = ranked.flatMap(({ test }) => (codebase.files.get(test.file.key)?.isPacked ? [] : test));
  const count = all.filter(({ isProved }) => isProved).length + maxPossibleFiles * (1 + Math.min(unproved.length, 3));

  const hasCode = (symbol: SymbolRef): boolean =>
    isCallable(graph.kindOf(symbol)) &&
    !graph.hasFlag(symbol, Flag.Abstract | Flag.Prototype) &&
    !isLocalHelper(graph, symbol) &&
    roleOf(graph.fileOf(symbol)) === 'source';
  const tests = all.slice(0, count);
  yield;
  const { commands, without } = commandsFor(codebase, tests);
  return {
    tests,
    testCommands: commands,
    untested: unproved
      .filter(hasCode)
      .map((symbol) => ({ symbol, isPossible: !complete || reached.has(symbol) || remote.has(symbol) })),
    testGaps: { complete, leftOut: all.length - tests.length, withoutCommand: without.length },
  };
}

function* hitsOf(codebase: Codebase, { visits }: Reach): Generator<void, Hit[]> {
  const { graph } = codebase;
  const inTests = [...visits.values()].filter(({ symbol }) => {
    if (codebase.files.get(graph.fileOf(symbol).key)?.isPacked) return false;
    return isTestCode(graph, symbol) || (graph.fileOf(symbol).language === 'rust' && isCase(codebase, symbol));
  });
  // File by file, so that each file's facts are unpacked once.
  const found: Hit[][] = [];
  for (const [file, some] of groupBy(inTests, ({ symbol }) => graph.fileOf(symbol))) {
    const cases = new Set(casesIn(codebase, file));
    const hits = some.flatMap((visit) => hitsAt(codebase, visit, cases));
    found.push(holdsTests(codebase, file) ? hits : hits.filter((hit) => hit.file !== file));
    yield;
  }
  return found.flat();
}

function hitsAt(codebase: Codebase, visit: Visit, casesOfFile: Set<SymbolRef>): Hit[] {
  const { graph } = codebase;
  const { symbol } = visit;
  const file = graph.fileOf(symbol);
  const named = (symbols: SymbolRef[]): Hit[] => {
    const cases = symbols.filter((one) => !isOnlyInherited(codebase, one)).map((one) => caseOf(graph, one));
    return cases.length > 0 ? [{ file, visit, cases }] : [];
  };
  if (graph.kindOf(symbol) === 'module') return [{ file, visit, cases: blocksAround(codebase, visit) }];
  if (casesOfFile.has(symbol)) {
    const heirs = new Set(subclassesOf(graph, graph.parentOf(symbol)));
    for (const heir of heirs) for (const next of subclassesOf(graph, heir)) heirs.add(next);
    const inherited = [...heirs].map((heir) => ({ file: graph.fileOf(heir), visit }));
    return [...named([symbol]), ...inherited.filter((hit) => holdsTests(codebase, hit.file))];
  }
  // A harness that is not known here may run any function of a script without blocks.
  if (!isClassLike(graph.kindOf(symbol)))
    return isScript(file) && blocksIn(codebase, file).length === 0 ? [{ file, visit }] : [];
  const inheritsCases = ancestryOf(graph, symbol).some(
    ({ to }) => to >= 0 && graph.childrenOf(to).some((member) => isCase(codebase, member)),
  );
  // A class whose cases are blocks, or follow a convention that is not known here, runs as part of its file.
  if (inheritsCases || casesOfFile.size === 0) return [{ file, visit }];
  const { start, end } = graph.info(symbol);
  return named([...casesOfFile].filter((one) => graph.info(one).at >= start && graph.info(one).at < end));
}

/** The blocks that hold a module's sites; undefined if one lies outside them, in set-up code that any test may need. */
function blocksAround(codebase: Codebase, { symbol, distance, hops }: Visit): TestCase[] | undefined {
  if (distance === 0) return undefined;
  const blocks = blocksIn(codebase, codebase.graph.fileOf(symbol));
  const around = hops.map(({ site }) => site && blocks.find(({ start, end }) => start <= site.at && site.at < end));
  return around.every((block) => block !== undefined) ? around.map(({ name, line }) => ({ name, line })) : undefined;
}

/** All that some visits lead to by hops with these odds or better. */
function reachedFrom(starts: Visit[], odds: Odds): Set<SymbolRef> {
  const reached = new Set(starts);
  for (const { hops } of reached) for (const hop of hops) if (hop.odds <= odds) reached.add(hop.used);
  return new Set([...reached].map(({ symbol }) => symbol));
}

/** Tells the files that import the file of one of the symbols, or hold its name, if only in a string. */
function tieTo(codebase: Codebase, symbols: SymbolRef[]): (file: SourceFile) => boolean {
  if (symbols.length === 0) return () => false;
  const { graph } = codebase;
  const modules = new Set(symbols.map((symbol) => graph.fileOf(symbol).symbols[0]));
  const importers = new Set([...modules, ...symbols].flatMap((one) => graph.edgesTo(one)).map(({ file }) => file));
  const name = new RegExp(`\\b${anyOf(symbols.map((symbol) => graph.nameOf(symbol)))}\\b`);
  return (file) => importers.has(file) || name.test(textOf(codebase, file.key));
}

function rankedTest(
  codebase: Codebase,
  unsorted: Hit[],
  isNamesake: boolean,
  isTied: (file: SourceFile) => boolean,
): { test: SelectedTest; rank: number[] } {
  const hits = unsorted.toSorted((a, b) => a.visit.odds - b.visit.odds || a.visit.distance - b.visit.distance);
  const [{ file, visit }] = hits;
  const { symbol, distance, odds, hops } = visit;
  const byLine = groupBy(
    hits.flatMap(({ cases = [] }) => cases),
    ({ line, name }) => `${line} ${name}`,
  );
  const cases = [...byLine.values()].map(([first]) => first);
  const total = casesIn(codebase, file).length + blocksIn(codebase, file).length;
  const isWhole = hits.some((hit) => !hit.cases) || cases.length >= total || cases.length > maxNamedCases;
  const isHere = codebase.graph.fileOf(symbol) === file;
  const line = !isHere ? 1 : ((distance > 0 ? hops[0].site?.line : undefined) ?? codebase.graph.info(symbol).line);
  const names = [...new Set(cases.map(({ name }) => name))];
  return {
    test: { file, distance, line, cases: names, only: isWhole ? undefined : cases, isNamesake, isProved: !odds },
    rank: [
      odds,
      Number(odds > 0 && !isNamesake && !isTied(file)),
      Math.min(distance, isNamesake ? 2 : 3),
      isNamesake ? 0 : 1,
      distance,
      -cases.length,
    ],
  };
}
