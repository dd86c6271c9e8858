import type { Engine } from '../../engine/engine';
import type { Edge, SymbolRef } from '../../graph/model';
import { callsInto } from '../../graph/traversal';
import { caveatsOf, hasGaps } from '../../lookup/gaps';
import { pathFilter } from '../../lookup/paths';
import type { ToolAnswer } from '../../protocol/tool-definition';
import { findUsages } from '../../protocol/tools/graph';
import type { Codebase } from '../../resolve/codebase';
import { implicitEdges } from '../../usages/implicit-edges';
import { subjectsOf } from '../../usages/mentions';
import { orderSites, possibleSites } from '../../usages/sites';
import { AnswerWriter, plural } from '../shared/answer-writer';
import { coverageNote } from '../shared/coverage';
import { describeSymbol, placeOf, symbolRecord } from '../shared/describe';
import { findSymbol } from '../shared/find-symbol';
import { findMentions } from '../text/service';
import { implementTool, type InputOf } from '../tool';
import { mentionCount, mentionRecords, writeMentions } from './mention-report';
import { countFiles, edgeRecord, writeSiteLists } from './sites';

function usesOf(codebase: Codebase, symbol: SymbolRef): Edge[] {
  const proved = codebase.graph.edgesTo(symbol).filter((edge) => edge.kind !== 'belongs');
  return [...proved, ...callsInto(codebase, symbol), ...implicitEdges(codebase, symbol)];
}

const kindMarks = ({ kind, writes }: Edge): string[] =>
  writes ? ['write'] : kind === 'overrides' || kind === 'implements' ? [kind] : [];

export const findUsagesTool = implementTool(findUsages, answer, { followsContracts: true });

async function answer(engine: Engine, input: InputOf<typeof findUsages>, signal?: AbortSignal): Promise<ToolAnswer> {
  const { symbol, kinds, path, budget } = input;
  const found = findSymbol(engine, symbol, budget);
  if (found.answer) return { text: found.answer.text, data: { ...found.answer.data, usages: [], mentions: [] } };
  const { graph } = engine;
  const inPath = pathFilter(engine, path);
  const wanted = (edge: Edge): boolean =>
    inPath(edge.file.key) && (!kinds?.length || kinds.includes(edge.kind as never));
  const all = orderSites(found.symbols.flatMap((part) => usesOf(engine, part)));
  const proved = all.filter(wanted);
  const possible = orderSites(possibleSites(graph, found.symbol, all).filter(wanted));
  const mentions = await findMentions(engine, subjectsOf(engine, found.symbol), [...all, ...possible], {
    inPath,
    signal,
  });

  const writer = new AnswerWriter(budget);
  const counts = [...new Set(proved.map((edge) => edge.kind))]
    .sort()
    .map((kind) => `${kind} ${proved.filter((edge) => edge.kind === kind).length}`);
  const summary =
    proved.length > 0
      ? `${plural(proved.length, 'use')} in ${plural(countFiles(proved), 'file')} (${counts.join(', ')})`
      : 'no proved use';
  const filtered = all.length > proved.length ? `; ${all.length - proved.length} more outside the filter` : '';
  const unproved = `${plural(possible.length, 'unproved site')} with this name${mentionCount(mentions)}`;
  writer.write(`${describeSymbol(graph, found.symbol)}: ${summary}${filtered}; ${unproved}.`);
  writeMentions(writer, mentions, proved.length === 0);
  const caveats = caveatsOf(engine, proved);
  for (const caveat of caveats) writer.footer(`Note: ${caveat}`);
  if (proved.length === 0 || hasGaps(engine)) writer.footer(coverageNote(engine));
  // An import says the least about how a symbol is used, so it is the first to be folded.
  const imports = proved.filter((edge) => edge.kind === 'imports');
  writeSiteLists(writer, engine, [
    { edges: proved.filter((edge) => edge.kind !== 'imports'), marks: kindMarks },
    { title: 'Possible (only the name fits):', edges: possible, marks: kindMarks },
    { title: 'Imports:', edges: imports },
  ]);

  const usages = [...proved, ...possible].map((edge) => ({
    ...placeOf(edge),
    kind: edge.kind,
    ...edgeRecord(edge),
    writes: edge.writes || undefined,
    from: graph.idOf(edge.from),
  }));
  return {
    text: writer.toString(),
    data: { symbol: symbolRecord(graph, found.symbol), usages, mentions: mentionRecords(mentions), caveats },
  };
}
