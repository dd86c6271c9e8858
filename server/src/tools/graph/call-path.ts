import { runsTarget, type Edge } from '../../graph/model';
import { callsInto, findCallPath } from '../../graph/traversal';
import { caveatsOf } from '../../lookup/gaps';
import { siteText } from '../../lookup/source';
import type { FoundSymbol } from '../../lookup/symbols';
import type { ToolAnswer } from '../../protocol/tool-definition';
import type { Codebase } from '../../resolve/codebase';
import { countUnprovedCalls, pathEndpoints } from '../../usages/call-walks';
import { orderSites, possibleCalls } from '../../usages/sites';
import { AnswerWriter, plural } from '../shared/answer-writer';
import { coverageNote } from '../shared/coverage';
import { describeSymbol, placeOf, symbolRecord } from '../shared/describe';
import { edgeRecord, hopMarks, writeSiteLists } from './sites';

export function answerWithPath(
  codebase: Codebase,
  from: FoundSymbol,
  to: FoundSymbol,
  maxHops: number | undefined,
  budget: number | undefined,
): ToolAnswer {
  const { graph } = codebase;
  const [starts, goals] = [pathEndpoints(codebase, from), pathEndpoints(codebase, to)];
  const [fromName, toName] = [from, to].map(({ symbol }) => graph.qualifiedName(symbol));
  const forward = findCallPath(codebase, starts, goals, maxHops);
  const backward = forward.path ? undefined : findCallPath(codebase, goals, starts, maxHops).path;
  const path = forward.path ?? (backward?.every(runsTarget) ? backward : []);
  const writer = new AnswerWriter(budget);

  if (forward.path) writer.write(`${fromName} reaches ${toName} in ${plural(path.length, 'hop')}:`);
  else {
    const limit = forward.complete ? '' : maxHops ? ` within ${plural(maxHops, 'hop')}` : " within the search's limit";
    const searched = `${plural(forward.reached.size, 'symbol')} searched`;
    writer.write(`No proved path from ${fromName} to ${toName}${limit} (${searched}).`);
    writer.footer(coverageNote(codebase));
    const possible = possibleCalls(codebase, to).filter((edge) => forward.reached.has(edge.from));
    const named = `${possible.length || 'none'} named ${graph.nameOf(to.symbol)}`;
    writer.add(
      `Not followed: ${plural(countUnprovedCalls(graph, forward.reached), 'unproved call')} on the way, ${named}.`,
    );
    const callers = path.length > 0 ? [] : to.symbols.flatMap((symbol) => callsInto(codebase, symbol));
    writeSiteLists(writer, codebase, [
      { edges: orderSites(possible) },
      { title: `${toName} is called from:`, edges: orderSites(callers) },
    ]);
    if (path.length > 0) writer.add(`The other way, ${toName} reaches ${fromName} in ${plural(path.length, 'hop')}:`);
  }
  const caveats = caveatsOf(codebase, path);
  for (const caveat of caveats) writer.footer(`Note: ${caveat}`);
  if (path.length > 0) writePath(writer, codebase, path);

  const hops = path.map((edge) => ({
    from: symbolRecord(graph, edge.from),
    to: symbolRecord(graph, edge.to),
    site: placeOf(edge),
    kind: edge.kind,
    ...edgeRecord(graph, edge),
  }));
  const data = forward.path ? { found: true, hops } : { found: false, hops: [], reverseHops: hops };
  return { text: writer.toString(), data: { ...data, complete: Boolean(forward.path) || forward.complete, caveats } };
}

/** Each hop is the line that makes the call, then what it reaches. Without room for the lines, only the latter. */
function writePath(writer: AnswerWriter, codebase: Codebase, path: Edge[]): void {
  const { graph } = codebase;
  const target = (edge: Edge): string => {
    const { file, line } = graph.info(edge.to);
    const marks = hopMarks(graph, edge, ...(runsTarget(edge) ? [] : ['passed as a value, not called here']));
    return `→ ${graph.qualifiedName(edge.to)} ${file === edge.file ? '' : file.key}:${line}${marks}`;
  };
  const site = (edge: Edge, i: number): string => {
    // A constructor may lie in another file than the class that the hop before reached.
    const file = i > 0 && graph.fileOf(path[i - 1].to) !== edge.file ? `${edge.file.key}:` : '';
    return `  ${file}${edge.line}\t${siteText(codebase, edge)}`;
  };
  writer.add(describeSymbol(graph, path[0].from));
  if (writer.add(path.map((edge, i) => `${site(edge, i)}\n${target(edge)}`).join('\n'))) return;
  writer.list(path, target, (left) => `… ${plural(left, 'more hop')}; raise budget`);
}
