import type { Graph } from '../../graph/graph';
import { originOfEdge } from '../../graph/calls';
import type { Edge } from '../../graph/model';
import { siteText } from '../../lookup/source';
import { groupBy } from '../../protocol/group-by';
import type { Codebase } from '../../resolve/codebase';
import { dispatchBase } from '../../usages/sites';
import { plural, type AnswerWriter } from '../shared/answer-writer';

/** No site with its text is shorter, so a list that is sure not to fit is folded without being rendered. */
const leastTokensPerSite = 6;

/** How an edge differs from a plain call, such as ` [dispatch via Store.save]`; empty if it does not. */
export function hopMarks(graph: Graph, edge: Edge, ...others: string[]): string {
  const marks = [...others, ...(edge.renders ? ['renders'] : []), ...(edge.framework ? [edge.framework] : [])];
  if (edge.queries && graph.kindOf(edge.to) === 'table') marks.unshift(edge.writes ? 'writes table' : 'reads table');
  if (edge.via === 'contract')
    marks.push(`contract ${edge.contract}${edge.confidence === 'possible' ? ', possible' : ''}`);
  if (edge.via === 'assignment') marks.push(`assigned to ${graph.nameOf(edge.from)}`);
  if (edge.via === 'dispatch') {
    const base = dispatchBase(graph, edge);
    marks.push(base === undefined ? 'dispatch' : `dispatch via ${graph.qualifiedName(base)}`);
  }
  return marks.length > 0 ? ` [${marks.join('; ')}]` : '';
}

export const countFiles = (edges: Edge[]): number => new Set(edges.map((edge) => edge.file)).size;

export interface SiteList {
  title?: string;
  edges: Edge[];
  /** What else to say of a site, such as its kind. */
  marks?: (edge: Edge) => string[];
}

/** Writes lists of sites in order, each leaving a share of the budget to those after it. */
export function writeSiteLists(writer: AnswerWriter, codebase: Codebase, lists: SiteList[]): void {
  const filled = lists.filter(({ edges }) => edges.length > 0);
  filled.forEach((list, i) => {
    const later = filled.slice(i + 1).reduce((sum, { edges }) => sum + 30 + edges.length * 45, 0);
    const spare = later === 0 ? 0 : Math.min(later, Math.floor(writer.remaining / 4));
    if (list.title === undefined || writer.add(list.title)) writeSites(writer, codebase, list, spare);
  });
}

function writeSites(writer: AnswerWriter, codebase: Codebase, { edges, marks }: SiteList, spare: number): void {
  const { graph } = codebase;
  const render = (edge: Edge, i: number): string => {
    const place = i > 0 && edges[i - 1].file === edge.file ? ` :${edge.line}` : `${edge.file.key}:${edge.line}`;
    const inside = graph.kindOf(edge.from) === 'module' ? '' : ` ${graph.qualifiedName(edge.from)}`;
    return `${place}${inside}${hopMarks(graph, edge, ...(marks?.(edge) ?? []))}: ${siteText(codebase, edge)}`;
  };
  if (edges.length * leastTokensPerSite < writer.budget && writer.add(edges.map(render).join('\n'), spare)) return;

  const forFolding = Math.floor((writer.remaining - spare) * 0.55);
  let shown = 0;
  while (shown < edges.length && writer.add(render(edges[shown], shown), spare + forFolding)) shown++;
  if (shown < edges.length) writeFolded(writer, edges.slice(shown), spare);
}

/** Accounts for every site in the most detail that fits: by file with its lines, or by ever wider folders. */
function writeFolded(writer: AnswerWriter, edges: Edge[], spare: number): void {
  const heading = `… ${plural(edges.length, 'more site')} in ${plural(countFiles(edges), 'file')}; pass one of these as path, or raise budget:`;
  if (!writer.add(heading, spare)) {
    writer.add(`… ${edges.length} more; raise budget`);
    return;
  }
  const fitAll = (rows: string[]): boolean =>
    rows.length * leastTokensPerSite < writer.remaining - spare && writer.add(rows.join('\n'), spare);
  const byFile = [...groupBy(edges, (edge) => edge.file.key)];
  if (fitAll(byFile.map(([key, sites]) => `${key}:${[...new Set(sites.map((site) => site.line))].join(',')}`))) return;

  const countsAt = (depth: number): string[] =>
    [...groupBy(edges, (edge) => edge.file.key.split('/', depth).join('/'))]
      .sort(([, a], [, b]) => b.length - a.length)
      .map(([path, sites]) => `${path} ×${sites.length}`);
  let depth = byFile.reduce((deepest, [key]) => Math.max(deepest, key.split('/').length), 1);
  // A fold into one or two rows says nothing, so the largest groups of the level below are better.
  for (; depth > 1 && countsAt(depth - 1).length > 2; depth--) if (fitAll(countsAt(depth))) return;
  writer.list(countsAt(depth), String, (left) => `… and ${left} smaller`, spare);
}

/** The fields that structured results give for how an edge is known. */
export function edgeRecord(graph: Graph, edge: Edge) {
  return { confidence: edge.confidence, ...originOfEdge(graph, edge), contract: edge.contract };
}
