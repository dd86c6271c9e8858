/** What nothing reaches from an entry point, a public API or a framework. In any doubt a thing counts as used. */
import type { Contract, ContractReport } from '../contracts/model';
import type { SourceFile, SymbolRef } from '../graph/model';
import type { Codebase } from '../resolve/codebase';
import { roleOf } from '../search/file-role';
import { isTestPath } from '../workspace/file-roles';
import { inSlices } from '../workspace/slices';
import { tablesOf, unusedColumns } from './columns';
import { conventionsOf, generatedHeader, toolFile } from './conventions';
import { Declarations, type Candidate } from './declarations';
import { LoadedFiles } from './loaded-files';
import { Mentions, type Text } from './mentions';
import { keepHandedOver, linkHierarchies } from './open-types';
import { Packages } from './packages';
import { Reach, type Reason } from './reach';
import { lastStepOf, routesOf, unusedRoutes } from './routes';
import { keepReflected, linkEdges, linkModuleValues } from './uses';
import { WordCounts } from './word-counts';

export interface Listing {
  /** A file is its module. */
  symbols: SymbolRef[];
  routes: Contract[];
}

export interface Unused {
  unused: Listing;
  testOnly: Listing;
  /** How many declarations were judged by their uses. */
  judged: number;
  /** How many declarations that no entry point reaches were kept, by the reason. */
  leftOut: Partial<Record<Reason, number>>;
  notes: string[];
}

export interface UnusedSearch {
  contracts: ContractReport;
  /** Limits what is listed. Uses are searched for everywhere. */
  isWanted: (key: string) => boolean;
  read: (key: string) => string | { skipped: string };
  signal?: AbortSignal;
}

const prose = /\.(md|mdc|markdown|rst|adoc|pot?)$|(^|\/)(LICEN[CS]E|NOTICE|COPYING|AUTHORS)[^/]*$/i;
/** These record names without using them. */
const record = /([.-]lock(\.json|\.yaml)?|\.(map|svg|tsbuildinfo)|(^|\/)(go\.sum|CHANGE(S|LOG)[^/]*))$/;

/** Why all that a file declares is kept, if it is. */
function reasonToKeep(file: SourceFile, text: string | undefined): Reason | undefined {
  const role = roleOf(file);
  if (role === 'test') return 'tests';
  if (file.status !== 'indexed' || text === undefined) return 'unread';
  const conventions = conventionsOf(file);
  if (!conventions || role !== 'source' || generatedHeader.test(text.slice(0, 600))) return 'framework';
  if (toolFile.test(file.path)) return 'entry';
  // A script without imports or exports declares globals, and one with an ambient block extends other code.
  const isGlobal =
    /^(typescript|javascript)$/.test(file.language) &&
    (!/\b(import|export|require|exports)\b/.test(text) || /^declare (global|module)\b/m.test(text));
  return isGlobal ? 'framework' : undefined;
}

export async function findUnused(codebase: Codebase, search: UnusedSearch): Promise<Unused> {
  const { graph, program } = codebase;
  const { contracts, isWanted, signal } = search;
  const reach = new Reach(graph);
  const packages = new Packages(codebase);
  const declarations = new Declarations(codebase, reach);
  const loaded = new LoadedFiles(codebase, reach);

  await inSlices(graph.files(), (file) => {
    signal?.throwIfAborted();
    const [facts, text] = [program.factsOnce(file), codebase.readText(file.key)];
    if (!facts || file.symbols.length === 0) return;
    const conventions = conventionsOf(file) ?? {};
    const source = { file, facts, text: text ?? '', conventions, offer: packages.offerOf(file) };
    const [module] = file.symbols;
    linkEdges(graph, reach, graph.edgesIn(file));
    linkHierarchies(codebase, reach, source);
    if (conventions.loadsFiles) linkModuleValues(codebase, reach, source);
    // Even a pack's tests cannot be deleted along with what they use.
    const reason = codebase.files.get(file.key)?.isPacked ? 'public' : reasonToKeep(file, text);
    if (reason !== 'tests') keepReflected(codebase, reach, source);
    if (reason) return file.symbols.forEach((symbol) => reach.keep(symbol, reason));
    declarations.read(source);
    if (conventions.loadsFiles) loaded.add(source);
    else reach.keep(module, 'entry');
    if (packages.programs.has(file)) reach.keep(module, 'entry');
    if (packages.entries.has(file)) reach.keep(reach.whole(module), source.offer === 'nothing' ? 'entry' : 'public');
    if (conventions.files?.test(file.path)) reach.keep(reach.whole(module), 'framework');
    if (source.offer === 'all') reach.keep(module, 'public');
  });
  for (const { role, origin, symbol, handler } of contracts.contracts) {
    if (origin === 'test') continue;
    if (handler >= 0) reach.keep(reach.whole(handler), 'entry');
    else if (role === 'provider' && symbol >= 0 && graph.kindOf(symbol) === 'module') reach.keep(symbol, 'entry');
  }
  const candidates = [...declarations.candidates.values()];
  await keepHandedOver(codebase, reach, candidates);

  const tables = tablesOf(codebase).filter(({ symbol }) => isWanted(graph.fileOf(symbol).key));
  const mentions = new Mentions(graph, reach, candidates);
  const counts = new WordCounts([
    ...routesOf(contracts).flatMap((route) => lastStepOf(route) ?? []),
    ...tables.flatMap(({ name, columns }) => [name, ...columns.map((column) => graph.nameOf(column))]),
  ]);
  const unsearched = await readTexts(codebase, search, [mentions, loaded, counts]);
  mentions.finish();
  loaded.finish((file) => packages.programs.has(file) || packages.entries.has(file));
  // What is listed must be safe to delete while everything outside the wanted files stays.
  for (const { key, symbols } of graph.files())
    if (!isWanted(key)) symbols.forEach((one) => reach.keep(one, 'elsewhere'));
  reach.run();

  const wanted = candidates.filter(({ symbol }) => isWanted(graph.fileOf(symbol).key));
  const listed = (fate?: Reason) => outermost(codebase, reach, declarations.candidates, isWanted, fate);
  const routes = unusedRoutes(contracts, counts, isWanted);
  const columns = unusedColumns(codebase, tables, counts);
  const leftOut: Unused['leftOut'] = {};
  for (const { symbol } of wanted) {
    const reason = reach.reasonOf(symbol);
    if (reason && reason !== 'entry' && reason !== 'tests') leftOut[reason] = (leftOut[reason] ?? 0) + 1;
  }
  return {
    unused: {
      symbols: [...listed(), ...columns.unused],
      routes: routes.unused,
    },
    testOnly: { symbols: listed('tests'), routes: routes.testOnly },
    judged: wanted.length,
    leftOut,
    notes: [
      ...unsearched.map((key) => `${key} could not be searched for mentions.`),
      ...routes.notes,
      ...(columns.unjudged > 0
        ? [
            `Columns are not judged in ${columns.unjudged} of ${tables.length} tables, where a model or a query may hide a use.`,
          ]
        : []),
    ],
  };
}

/** Hands each text to all readers. Returns the keys of those that could not be read. */
async function readTexts(
  { graph, files }: Codebase,
  { read, signal }: UnusedSearch,
  readers: { read(text: Text): void }[],
): Promise<string[]> {
  const unread: string[] = [];
  await inSlices([...files.values()], ({ key, path, isPacked }) => {
    signal?.throwIfAborted();
    if (record.test(path)) return;
    const text = read(key);
    if (typeof text !== 'string') return void (text.skipped === 'binary' || isPacked || unread.push(key));
    const file = graph.file(key)?.symbols.length ? graph.file(key) : undefined;
    const source = { key, path, text, file, isTest: !isPacked && isTestPath(path), isProse: prose.test(path) };
    for (const reader of readers) reader.read(source);
  });
  return unread;
}

/** All that has this fate. A file or a type that shares it stands for what its text holds. */
function outermost(
  { graph, calls }: Codebase,
  reach: Reach,
  candidates: Map<SymbolRef, Candidate>,
  isWanted: (key: string) => boolean,
  fate: Reason | undefined,
): SymbolRef[] {
  const hasFate = (symbol: SymbolRef): boolean => reach.reasonOf(symbol) === fate;
  const isListed = (symbol: SymbolRef): boolean => candidates.has(symbol) && hasFate(symbol);
  // Go's methods and Rust's `impl` blocks stand outside their type, and cannot stay without it.
  const goesWithType = (symbol: SymbolRef): boolean =>
    isListed(calls.dispatch.ownerOf(symbol)) ||
    graph.edgesFrom(symbol).some(({ kind, to }) => kind === 'belongs' && isListed(to));
  return graph.files().flatMap((file) => {
    if (!isWanted(file.key) || roleOf(file) === 'test' || file.symbols.length === 0) return [];
    if (hasFate(file.symbols[0])) return file.symbols[0];
    const rows = [...file.symbols]
      .filter((symbol) => hasFate(symbol) && (candidates.has(symbol) || goesWithType(symbol)))
      .filter((symbol) => file.language !== 'go' || graph.kindOf(symbol) !== 'extension')
      .map((symbol) => ({ ...graph.info(symbol), symbol }))
      .sort((a, b) => a.start - b.start || b.end - a.end);
    let covered = 0;
    return rows.flatMap(({ symbol, end }) => {
      if (end <= covered) return [];
      covered = end;
      return symbol;
    });
  });
}
