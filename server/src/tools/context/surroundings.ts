import { dependantsOf, usesOf } from '../../context/dependants';
import { dependenciesOf, pathsBetween } from '../../context/surroundings';
import { isTestCode, testsAmong } from '../../context/tests';
import type { Engine } from '../../engine/engine';
import { isCallable } from '../../facts/facts';
import type { Graph } from '../../graph/graph';
import { isCall, type Edge, type SymbolRef } from '../../graph/model';
import { caveatsOf } from '../../lookup/gaps';
import { signatureOf } from '../../lookup/source';
import { orderSites, possibleCalls } from '../../usages/sites';
import { knownContracts } from '../contracts/service';
import { hopMarks } from '../graph/sites';
import { plural, type AnswerWriter } from '../shared/answer-writer';
import { contractRowsOf, siteRow, testRow, type Section } from './sections';
import { centralityOf } from './service';
import type { SourceBlock } from './source-blocks';

const maxRows = { dependencies: 12, callersOfOne: 4, tests: 4, paths: 4 };

/** What the symbols that were asked for use, and what uses, serves and tests them. */
export function surroundingsOf(engine: Engine, shown: SourceBlock[], writer: AnswerWriter): Section[] {
  const { graph } = engine;
  const report = knownContracts(engine);
  const symbols = shown.map(({ symbol }) => symbol).filter((symbol) => graph.kindOf(symbol) !== 'module');
  const isShown = ({ file, line }: Edge): boolean =>
    shown.some(({ symbol, excerpt }) => graph.fileOf(symbol) === file && excerpt.lines.has(line));
  const dependencies = dependenciesOf(graph, symbols, {
    isShown,
    usingFiles: (one) => centralityOf(engine).usingFiles(one),
  });
  const leading = symbols.slice(0, 3);
  const { found } = dependantsOf(engine, leading, { maxDistance: 3, maxCount: 300 });
  const tests = testsAmong(graph, found, [...new Set(shown.slice(0, 2).map(({ symbol }) => graph.fileOf(symbol)))]);
  const uses = leading.map((symbol) =>
    orderSites(usesOf(engine, symbol)).filter((edge) => !isTestCode(graph, edge.from)),
  );
  for (const caveat of caveatsOf(engine, uses.flat())) writer.footer(`Note: ${caveat}`);
  const neighbours = [...symbols, ...found.filter(({ distance }) => distance === 1).map(({ symbol }) => symbol)];
  const paths = pathsBetween(engine, symbols).sort((a, b) => a.length - b.length);
  return [
    {
      title: '## Paths between them',
      rows: paths.slice(0, maxRows.paths).map((path) => pathRow(graph, path)),
      share: 1,
    },
    {
      title: '## They use',
      rows: dependencies.slice(0, maxRows.dependencies).map((one) => signatureRow(engine, one)),
      total: dependencies.length,
      more: 'get_call_chain with direction down',
      share: 2,
    },
    ...leading.map((symbol, i) => usersSection(engine, symbol, uses[i], 1.5 / (1 + i))),
    { title: '## Contracts', rows: contractRowsOf(graph, report, neighbours), more: 'contracts', share: 1.5 },
    {
      title: '## Tests',
      rows: tests.slice(0, maxRows.tests).map(testRow),
      total: tests.length,
      more: 'change_impact',
      share: 1.2,
    },
  ];
}

function usersSection(engine: Engine, symbol: SymbolRef, uses: Edge[], share: number): Section {
  const { graph } = engine;
  const isCalled = isCallable(graph.kindOf(symbol));
  const unproved = isCalled ? possibleCalls(engine, { symbol, symbols: [symbol] }).length : 0;
  const more = isCalled ? 'get_callers' : 'find_usages';
  const doubt = unproved > 0 ? `${plural(unproved, 'more call')} of that name unproved: ${more}` : '';
  const ordered = uses.toSorted((a, b) => Number(isCall(b)) - Number(isCall(a)));
  const rows = ordered.slice(0, maxRows.callersOfOne).map((edge) => siteRow(engine, edge));
  return {
    title: `## ${graph.qualifiedName(symbol)} is used by${doubt && rows.length > 0 ? ` (${doubt})` : ''}`,
    rows: rows.length === 0 && doubt ? [`no proved use outside tests; ${doubt.replace('more ', '')}`] : rows,
    total: Math.max(uses.length, rows.length === 0 && doubt ? 1 : 0),
    more,
    share,
  };
}

function signatureRow(engine: Engine, symbol: SymbolRef): string {
  const { file, line } = engine.graph.info(symbol);
  const owner = engine.graph.qualifiedName(symbol).slice(0, -engine.graph.nameOf(symbol).length - 1);
  return `${file.key}:${line} ${owner && `[${owner}] `}${signatureOf(engine, symbol)}`;
}

function pathRow(graph: Graph, path: Edge[]): string {
  const hops = path.map((edge) => `${graph.qualifiedName(edge.to)}${hopMarks(graph, edge)}`);
  return [graph.qualifiedName(path[0].from), ...hops].join(' → ');
}
