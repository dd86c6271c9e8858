import { isCall, runsTarget, type Edge, type SymbolRef } from '../../graph/model';
import { walkCalls, type CallNode, type Direction } from '../../graph/traversal';
import { caveatsOf } from '../../lookup/gaps';
import { siteText } from '../../lookup/source';
import type { FoundSymbol } from '../../lookup/symbols';
import type { ToolAnswer } from '../../protocol/tool-definition';
import type { Codebase } from '../../resolve/codebase';
import { hopsAbove, hopsBelow } from '../../usages/call-walks';
import { possibleCalls } from '../../usages/sites';
import { AnswerWriter, largestPassing, plural, someOf } from '../shared/answer-writer';
import { coverageNote } from '../shared/coverage';
import { describeSymbol, placeOf, symbolRecord } from '../shared/describe';
import { edgeRecord, hopMarks } from './sites';

const defaultDepth = 3;
const maxNodes = 3000;
/** No line of a tree is shorter. */
const leastTokensPerNode = 5;

export function answerWithTrees(
  codebase: Codebase,
  found: FoundSymbol,
  directions: Direction[],
  maxDepth = defaultDepth,
  budget?: number,
): ToolAnswer {
  const { graph } = codebase;
  const writer = new AnswerWriter(budget);
  writer.write(describeSymbol(graph, found.symbol));
  const trees = directions.map((direction) => new Tree(codebase, found, direction, maxDepth));
  const edges = trees.flatMap((tree) => tree.nodes.flatMap((node) => node.edges));
  const caveats = caveatsOf(codebase, edges);
  for (const caveat of caveats) writer.footer(`Note: ${caveat}`);
  if (trees.some((tree) => tree.nodes.length === 0)) writer.footer(coverageNote(codebase));
  trees.forEach((tree, i) => tree.write(writer, i + 1 < trees.length ? Math.floor(writer.remaining / 2) : 0));
  const records = Object.fromEntries(trees.map((tree) => [tree.direction, tree.records()]));
  const unproved = Object.fromEntries(trees.map((tree) => [tree.direction, tree.unproved.length]));
  const complete = trees.every((tree) => tree.complete);
  const data = { symbol: symbolRecord(graph, found.symbol), ...records, complete, unproved, caveats };
  return { text: writer.toString(), data };
}

class Tree {
  /** Breadth first, without the starting symbols. */
  readonly nodes: CallNode[];
  readonly complete: boolean;
  /** Going up, the calls that only have its name. Going down, its own calls whose target is unknown. */
  readonly unproved: Edge[];
  private readonly external: Edge[];
  private readonly children = new Map<CallNode | undefined, CallNode[]>();

  constructor(
    private readonly codebase: Codebase,
    found: FoundSymbol,
    readonly direction: Direction,
    private readonly maxDepth: number,
  ) {
    const edgesOf = (symbol: SymbolRef): Edge[] => (direction === 'up' ? hopsAbove : hopsBelow)(codebase, symbol);
    const { nodes, complete } = walkCalls(found.symbols, direction, edgesOf, { maxDepth, maxNodes });
    this.nodes = nodes.filter((node) => node.depth > 0);
    this.complete = complete;
    const unlinked = found.symbols
      .flatMap((part) => codebase.graph.edgesFrom(part))
      .filter((edge) => edge.to < 0 && isCall(edge));
    this.external = unlinked.filter((edge) => edge.external !== undefined);
    this.unproved =
      direction === 'up' ? possibleCalls(codebase, found) : unlinked.filter((edge) => edge.external === undefined);
    for (const node of this.nodes) {
      const parent = node.depth > 1 ? node.parent : undefined;
      if (!this.children.get(parent)?.push(node)) this.children.set(parent, [node]);
    }
  }

  /** The whole tree with its lines of code if that fits; otherwise names only, and the deepest nodes left out. */
  write(writer: AnswerWriter, spare: number): void {
    writer.add(this.heading());
    const total = this.nodes.length;
    if (total === 0) return;
    if (total * leastTokensPerNode < writer.budget && writer.add(this.render(total, true), spare)) return;
    const most = Math.min(total, Math.ceil(writer.remaining / leastTokensPerNode));
    const fitting = largestPassing(most, (count) => writer.fits(this.render(count, false), spare));
    writer.add(this.render(fitting, false));
  }

  private heading(): string {
    const size = `${this.complete ? '' : 'over '}${plural(new Set(this.nodes.map((node) => node.symbol)).size, 'symbol')}`;
    const reach = `${size} within ${plural(this.maxDepth, 'hop')}`;
    if (this.direction === 'up') {
      const unproved = plural(this.unproved.length, 'unproved call');
      return `${this.nodes.length > 0 ? `Called by ${reach}` : 'No proved caller'}; ${unproved} with its name.`;
    }
    const names = (label: string, edges: Edge[]): string[] =>
      edges.length > 0 ? [`${label}: ${someOf([...new Set(edges.map((edge) => edge.name))], 8)}`] : [];
    const parts = [
      this.nodes.length > 0 ? `Calls ${reach}` : 'No proved call into the workspace',
      ...names('its unproved calls', this.unproved),
      ...names('its external calls', this.external),
    ];
    return `${parts.join('; ')}.`;
  }

  private render(count: number, withCode: boolean): string {
    const shown = new Set(this.nodes.slice(0, count));
    const lines: string[] = [];
    const visit = (parent: CallNode | undefined): void => {
      let previous: Edge | undefined;
      for (const node of this.children.get(parent) ?? []) {
        if (!shown.has(node)) continue;
        const [edge] = node.edges;
        const isNewLine = edge.file !== previous?.file || edge.line !== previous.line;
        previous = edge;
        const hidden = this.children.get(node)?.filter((child) => !shown.has(child)).length ?? 0;
        lines.push(this.line(node, hidden, withCode && isNewLine));
        visit(node);
      }
    };
    visit(undefined);
    const left = this.nodes.length - count;
    const direct = (this.children.get(undefined)?.length ?? 0) - count;
    const which = direct > 0 ? `, ${direct} of them direct` : '';
    if (left > 0) lines.push(`… ${left} more${which}; raise budget, or call again from a symbol marked (+n)`);
    return lines.join('\n');
  }

  private line({ symbol, depth, parent, edges, repeated }: CallNode, hidden: number, withCode: boolean): string {
    const { graph, calls } = this.codebase;
    const [edge] = edges;
    const up = this.direction === 'up';
    const { file, line } = up ? edge : graph.info(symbol);
    const place = `${parent && graph.fileOf(parent.symbol) === file ? '' : file.key}:${line}`;
    const implementations = up || edge.via ? 0 : calls.dispatchedFrom(edge).length;
    const followed = (node: CallNode): boolean => node.edges.some(({ at, to }) => at === edge.at && to !== edge.to);
    const siblings = this.children.get(depth > 1 ? parent : undefined) ?? [];
    const omitsSome = implementations > 0 && implementations > siblings.filter(followed).length;
    const marks = [
      ...(runsTarget(edge) ? [] : ['passed as a value']),
      ...(omitsSome ? [`${implementations} implementations: find_usages lists all`] : []),
      ...(repeated && depth < this.maxDepth ? ['also elsewhere in the tree'] : []),
    ];
    const showsCode = withCode && (up || edge.via === undefined);
    const code = showsCode ? `${up ? ':' : ` at ${edge.line}:`} ${siteText(this.codebase, edge)}` : '';
    const name = `${'  '.repeat(depth - 1)}${up ? '←' : '→'} ${graph.qualifiedName(symbol)}`;
    return `${name} ${place}${hopMarks(graph, edge, ...marks)}${hidden > 0 ? ` (+${hidden})` : ''}${code}`;
  }

  records() {
    const { graph } = this.codebase;
    return this.nodes.map(({ symbol, depth, parent, edges }) => ({
      ...symbolRecord(graph, symbol),
      depth,
      parent: parent && graph.idOf(parent.symbol),
      sites: edges.map((edge) => ({ ...placeOf(edge), kind: edge.kind, ...edgeRecord(graph, edge) })),
    }));
  }
}
