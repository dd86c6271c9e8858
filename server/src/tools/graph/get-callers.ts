import type { Engine } from '../../engine/engine';
import type { Edge } from '../../graph/model';
import { callsInto, valueUsesOf, walkCalls } from '../../graph/traversal';
import { caveatsOf, hasGaps } from '../../lookup/gaps';
import { pathFilter } from '../../lookup/paths';
import { possibleSites } from '../../lookup/possible-sites';
import type { ToolAnswer } from '../../protocol/tool-definition';
import { getCallers } from '../../protocol/tools/graph';
import { subjectsOf } from '../../usages/mentions';
import { orderSites, possibleCalls } from '../../usages/sites';
import { callsOfValue } from '../../usages/value-flow';
import { AnswerWriter, plural } from '../shared/answer-writer';
import { coverageNote } from '../shared/coverage';
import { describeSymbol, placeOf, symbolRecord } from '../shared/describe';
import { findSymbol } from '../shared/find-symbol';
import { findMentions } from '../text/service';
import { implementTool, type InputOf } from '../tool';
import { mentionCount, mentionRecords, writeMentions } from './mention-report';
import { countFiles, edgeRecord, writeSiteLists } from './sites';

/** Past this many callers no further level is looked up. The direct callers are always complete. */
const maxNodes = 10_000;

export const getCallersTool = implementTool(getCallers, answer, { followsContracts: true });

async function answer(engine: Engine, input: InputOf<typeof getCallers>, signal?: AbortSignal): Promise<ToolAnswer> {
  const { symbol, depth = 1, path, budget } = input;
  const found = findSymbol(engine, symbol, budget);
  if (found.answer) return { text: found.answer.text, data: { ...found.answer.data, callers: [], mentions: [] } };
  const { graph, calls } = engine;
  const inPath = pathFilter(engine, path);
  const select = (edges: Edge[]): Edge[] => orderSites(edges).filter((edge) => inPath(edge.file.key));
  const tree = walkCalls(found.symbols, 'up', (callee) => callsInto(engine, callee), { maxDepth: depth, maxNodes });
  const edgesAt = (level: number): Edge[] => tree.nodes.flatMap((node) => (node.depth === level ? node.edges : []));
  const levels = Array.from({ length: depth }, (_, i) => select(edgesAt(i + 1)));
  const [direct, ...indirect] = levels;
  const possible = select(possibleCalls(engine, found));
  const asValue = select(found.symbols.flatMap((part) => valueUsesOf(engine, part)));
  const listed = new Set([...edgesAt(1), ...possible].map(({ file, line }) => `${file.key}:${line}`));
  const handedTo = select(callsOfValue(engine, found.symbol)).filter(
    ({ file, line }) => !listed.has(`${file.key}:${line}`),
  );
  const uses = found.symbols.flatMap((part) => graph.edgesTo(part)).filter((edge) => edge.kind !== 'belongs');
  const known = [...uses, ...direct, ...possible];
  const mentions = await findMentions(engine, subjectsOf(engine, found.symbol), known, { inPath, signal });

  const writer = new AnswerWriter(budget);
  const count = (via: Edge['via'], how: string): string[] => {
    const { length } = direct.filter((edge) => edge.via === via);
    return length > 0 ? [`${length} ${how}`] : [];
  };
  const hops = [...count('dispatch', 'by dispatch'), ...count('contract', 'through a contract')];
  const renders = direct.filter((edge) => edge.renders).length;
  const counts = [
    ...(direct.length > renders ? [plural(direct.length - renders, 'call')] : []),
    ...(renders > 0 ? [plural(renders, 'render')] : []),
  ];
  const summary =
    direct.length > 0
      ? `${counts.join(' and ')} in ${plural(countFiles(direct), 'file')}${hops.length > 0 ? ` (${hops.join(', ')})` : ''}`
      : 'no proved call';
  const scope = path === undefined ? '' : ` under ${path}, of ${orderSites(edgesAt(1)).length} in all`;
  const unproved = `${plural(possible.length, 'unproved call')} with this name${mentionCount(mentions)}`;
  writer.write(`${describeSymbol(graph, found.symbol)}: ${summary}${scope}; ${unproved}.`);

  writeMentions(writer, mentions, direct.length === 0);
  const caveats = caveatsOf(engine, levels.flat());
  for (const caveat of caveats) writer.footer(`Note: ${caveat}`);
  if (!tree.complete) writer.footer(`Deeper levels are incomplete: the walk stopped at ${plural(maxNodes, 'caller')}.`);
  const overrides = calls.dispatch.implementationsOf(found.symbol);
  const bypassing = overrides.flatMap((method) => graph.edgesTo(method).filter((edge) => edge.kind === 'calls'));
  if (bypassing.length > 0) {
    const example = graph.idOf(bypassing[0].to);
    writer.footer(`Not listed: ${plural(bypassing.length, 'direct call')} of its implementations, such as ${example}.`);
  }
  if (direct.length === 0) {
    const others = [...uses, ...possibleSites(graph, found.symbol, known)];
    if (path === undefined && others.length > asValue.length)
      writer.footer(`find_usages lists ${plural(others.length, 'other use')}.`);
  }
  if (direct.length === 0 || hasGaps(engine)) writer.footer(coverageNote(engine));
  writeSiteLists(writer, engine, [
    { edges: direct },
    { title: 'Possible (only the name fits):', edges: possible },
    { title: 'Possible (it is handed on as a value, and may arrive here):', edges: handedTo },
    { title: 'Used as a value, so it may be called later:', edges: asValue },
    ...indirect.map((edges, i) => ({
      title: `Depth ${i + 2}: ${plural(edges.length, 'call')}`,
      edges,
      marks: (edge: Edge) => [`→ ${graph.qualifiedName(edge.to)}`],
    })),
  ]);

  const record = (edge: Edge, level: number) => ({
    id: graph.idOf(edge.from),
    name: graph.nameOf(edge.from),
    ...placeOf(edge),
    ...edgeRecord(graph, edge),
    depth: level,
    callee: graph.idOf(edge.to < 0 ? found.symbol : edge.to),
  });
  const callers = [
    ...levels.flatMap((edges, i) => edges.map((edge) => record(edge, i + 1))),
    ...possible.map((edge) => record(edge, 1)),
    ...handedTo.map((edge) => ({ ...record(edge, 1), asValue: true })),
  ];
  const data = {
    symbol: symbolRecord(graph, found.symbol),
    callers,
    valueUses: asValue.map(placeOf),
    mentions: mentionRecords(mentions),
    mentionsComplete: mentions.complete,
    implementationCalls: bypassing.length,
    caveats,
  };
  return { text: writer.toString(), data };
}
