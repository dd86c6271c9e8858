import type { Engine } from '../../engine/engine';
import type { Edge, SymbolRef } from '../../graph/model';
import { storageOf } from '../../graph/tables';
import { callsInto } from '../../graph/traversal';
import { caveatsOf, hasGaps } from '../../lookup/gaps';
import { findLibrarySymbols, type LibrarySymbol } from '../../lookup/library-symbols';
import { pathFilter } from '../../lookup/paths';
import { possibleSites } from '../../lookup/possible-sites';
import type { ToolAnswer } from '../../protocol/tool-definition';
import { findUsages } from '../../protocol/tools/graph';
import type { Codebase } from '../../resolve/codebase';
import { aliasUses } from '../../usages/alias-uses';
import { columnUses, type ColumnUses } from '../../usages/columns';
import { implicitEdges } from '../../usages/implicit-edges';
import { usesOfLibrarySymbol } from '../../usages/library-uses';
import { subjectsOf } from '../../usages/mentions';
import { orderSites } from '../../usages/sites';
import { AnswerWriter, plural, someOf } from '../shared/answer-writer';
import { coverageNote } from '../shared/coverage';
import { describeSymbol, placeOf, symbolRecord } from '../shared/describe';
import { findSymbol, namesField } from '../shared/find-symbol';
import { findMentions } from '../text/service';
import { implementTool, type InputOf } from '../tool';
import { describeLibrarySymbol, librarySymbolRecord, otherLibrarySymbols } from './library-answers';
import { mentionCount, mentionRecords, writeMentions } from './mention-report';
import { countFiles, edgeRecord, writeSiteLists } from './sites';

function usesOf(codebase: Codebase, symbol: SymbolRef): Edge[] {
  const proved = codebase.graph.edgesTo(symbol).filter((edge) => edge.kind !== 'belongs');
  return [
    ...proved,
    ...callsInto(codebase, symbol),
    ...implicitEdges(codebase, symbol),
    ...aliasUses(codebase, symbol),
  ];
}

const kindMarks = ({ kind, writes }: Edge): string[] =>
  writes ? ['write'] : kind === 'overrides' || kind === 'implements' ? [kind] : [];

export const findUsagesTool = implementTool(findUsages, answer, {
  followsContracts: true,
  followsFields: (engine, { symbol }) => namesField(engine, symbol),
});

async function answer(engine: Engine, input: InputOf<typeof findUsages>, signal?: AbortSignal): Promise<ToolAnswer> {
  const { symbol, path, budget } = input;
  const installed = await findLibrarySymbols(engine, symbol);
  if (installed.length > 0) return answerForLibrary(engine, installed, input);
  const found = findSymbol(engine, symbol, budget);
  if (found.answer) return { text: found.answer.text, data: { ...found.answer.data, usages: [], mentions: [] } };
  const { graph } = engine;
  const inPath = pathFilter(engine, path);
  const wanted = filterOf(engine, input);
  const stored = columnUses(engine, found.symbol);
  const all = orderSites([...found.symbols.flatMap((part) => usesOf(engine, part)), ...stored.proved]);
  const proved = all.filter(wanted);
  const possible = orderSites([...possibleSites(graph, found.symbol, all), ...stored.possible].filter(wanted));
  const subjects = [found.symbol, ...stored.fields].flatMap((one) => subjectsOf(engine, one));
  const mentions = await findMentions(engine, subjects, [...all, ...possible], { inPath, signal });

  const writer = new AnswerWriter(budget);
  const unproved = `${plural(possible.length, 'unproved site')} with this name${mentionCount(mentions)}`;
  writer.write(`${describeSymbol(graph, found.symbol)}: ${summaryOf(proved, all.length)}; ${unproved}.`);
  writeMentions(writer, mentions, proved.length === 0);
  const caveats = [...caveatsOf(engine, proved), ...storageNotes(engine, found.symbol, stored)];
  for (const caveat of caveats) writer.footer(`Note: ${caveat}`);
  if (proved.length === 0 || hasGaps(engine)) writer.footer(coverageNote(engine));
  writeUsages(writer, engine, proved, possible);
  const usages = usageRecords(engine, [...proved, ...possible]);
  return {
    text: writer.toString(),
    data: { symbol: symbolRecord(graph, found.symbol), usages, mentions: mentionRecords(mentions), caveats },
  };
}

function storageNotes({ graph }: Codebase, symbol: SymbolRef, { fields, fate, currentName }: ColumnUses): string[] {
  const storage = storageOf(graph, symbol);
  return [
    fate && `It is ${fate}, so any use outside migrations fails.`,
    currentName && `In the database it is now ${currentName}.`,
    fields.length > 0 && `The uses of ${someOf(fields.map((field) => graph.qualifiedName(field)))} are included.`,
    storage !== undefined &&
      `It is stored in the ${graph.kindOf(storage)} ${graph.idOf(storage)}, whose uses include migrations and SQL.`,
  ].filter((note) => typeof note === 'string');
}

async function answerForLibrary(
  codebase: Codebase,
  [symbol, ...others]: LibrarySymbol[],
  input: InputOf<typeof findUsages>,
): Promise<ToolAnswer> {
  const sites = orderSites(await usesOfLibrarySymbol(codebase, symbol));
  const isProved = (edge: Edge): boolean => edge.confidence !== 'possible';
  const wanted = sites.filter(filterOf(codebase, input));
  const [proved, possible] = [wanted.filter(isProved), wanted.filter((edge) => !isProved(edge))];
  const writer = new AnswerWriter(input.budget);
  const summary = summaryOf(proved, sites.filter(isProved).length);
  writer.write(
    `${describeLibrarySymbol(symbol)}: ${summary}; ${plural(possible.length, 'unproved site')} with this name.`,
  );
  for (const note of otherLibrarySymbols(others)) writer.footer(note);
  if (proved.length === 0)
    writer.footer('Only source code was searched; search_text covers templates and configuration.');
  writeUsages(writer, codebase, proved, possible);
  const usages = usageRecords(codebase, [...proved, ...possible]);
  return { text: writer.toString(), data: { symbol: librarySymbolRecord(symbol), usages, mentions: [], caveats: [] } };
}

function filterOf(codebase: Codebase, { kinds, path }: InputOf<typeof findUsages>): (edge: Edge) => boolean {
  const inPath = pathFilter(codebase, path);
  return (edge) => inPath(edge.file.key) && (!kinds?.length || kinds.includes(edge.kind as never));
}

function summaryOf(proved: Edge[], unfiltered: number): string {
  const kinds = proved.map((edge) => (edge.renders ? 'renders' : edge.kind));
  const counts = [...new Set(kinds)].sort().map((kind) => `${kind} ${kinds.filter((one) => one === kind).length}`);
  const summary =
    proved.length > 0
      ? `${plural(proved.length, 'use')} in ${plural(countFiles(proved), 'file')} (${counts.join(', ')})`
      : 'no proved use';
  const filtered = unfiltered > proved.length ? `; ${unfiltered - proved.length} more outside the filter` : '';
  return summary + filtered;
}

function writeUsages(writer: AnswerWriter, codebase: Codebase, proved: Edge[], possible: Edge[]): void {
  // An import says the least about how a symbol is used, so it is the first to be folded.
  const imports = proved.filter((edge) => edge.kind === 'imports');
  writeSiteLists(writer, codebase, [
    { edges: proved.filter((edge) => edge.kind !== 'imports'), marks: kindMarks },
    { title: 'Possible (only the name fits):', edges: possible, marks: kindMarks },
    { title: 'Imports:', edges: imports },
  ]);
}

function usageRecords({ graph }: Codebase, edges: Edge[]) {
  return edges.map((edge) => ({
    ...placeOf(edge),
    kind: edge.kind,
    ...edgeRecord(graph, edge),
    writes: edge.writes || undefined,
    from: graph.idOf(edge.from),
  }));
}
