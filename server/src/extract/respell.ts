import { Fragments } from '../languages/kit/fragments';
import type { Respelling, TextEdit } from '../languages/kit/respelling';
import { SyntaxNode, type SyntaxTree } from '../languages/kit/syntax-node';

/** One error can hide the next, so respelling is repeated. Each round costs a parse. */
const maxRounds = 5;

/** In characters. A longer error has mostly swallowed good code. */
const maxShortError = 1000;

interface Respelt {
  text: string;
  /** For each offset up to the text's length, the offset in the text as written. Absent while nothing is edited. */
  origins?: Int32Array;
}

/** Of edits that overlap, the first is made. */
function edited({ text, origins }: Respelt, edits: TextEdit[]): Respelt {
  const parts: string[] = [];
  const next = new Int32Array(edits.reduce((length, edit) => length + edit.text.length, text.length + 1));
  let [from, length] = [0, 0];
  const add = (part: string, start: number, end: number): void => {
    parts.push(part);
    for (let i = 0; i < part.length; i++) {
      const at = Math.min(start + i, end);
      next[length++] = origins ? origins[at] : at;
    }
  };
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (edit.start < from) continue;
    add(text.slice(from, edit.start), from, edit.start);
    add(edit.text, edit.start, edit.end);
    from = edit.end;
  }
  add(text.slice(from), from, text.length);
  next[length] = origins ? origins[text.length] : text.length;
  return { text: parts.join(''), origins: next };
}

function editsFor(respellings: readonly Respelling[], text: string, tree: SyntaxTree): TextEdit[] {
  const { root, errors } = tree;
  const inShortError = new Uint8Array(text.length);
  const mark = ({ type, start, end, children }: SyntaxNode): void => {
    if (type === 'ERROR' && end - start <= maxShortError) inShortError.fill(1, start, end);
    else children.forEach(mark);
  };
  mark(root);
  const lines = new Set<number>();
  for (const { line, endLine } of errors) for (let near = line - 1; near <= endLine + 1; near++) lines.add(near);
  const fragments = new Fragments(text);
  const isNearby = ({ start, end }: TextEdit): boolean => {
    const { line, endLine } = fragments.node(start, end);
    for (let at = line; at <= endLine; at++) if (lines.has(at)) return true;
    return false;
  };
  return respellings.flatMap((respelling) => {
    const edits = respelling.when === 'always' ? [] : respelling.edits(text, tree);
    if (respelling.when === 'inError') return edits.filter(({ start }) => inShortError[start]);
    return respelling.when === 'nearby' ? edits.filter(isNearby) : edits;
  });
}

/** The tree of a respelt text, with the text, offsets and lines of the text as written. */
function mappedToSource(source: string, tree: SyntaxTree, origins: Int32Array): SyntaxTree {
  const fragments = new Fragments(source);
  const spanOf = (span: { start: number; end: number }) => fragments.node(origins[span.start], origins[span.end]);
  const move = (node: SyntaxNode, parent?: SyntaxNode): SyntaxNode => {
    const { start, end, line, endLine } = spanOf(node);
    const moved = new SyntaxNode(source, node.type, node.field, parent, start, end, line, endLine);
    moved.tokens = node.tokens;
    if (node.children.length > 0) moved.children = node.children.map((child) => move(child, moved));
    return moved;
  };
  const errors = tree.errors.map(spanOf);
  const problem = tree.problem.startsWith('syntax') ? `syntax error at line ${errors[0].line}` : tree.problem;
  return { root: move(tree.root), comments: tree.comments.map((comment) => move(comment)), errors, problem };
}

/** How much of a text is in errors. An error that is a missing token has no length, and still counts. */
const errorLengthOf = ({ errors }: SyntaxTree): number =>
  errors.reduce((sum, { start, end }) => sum + end - start + 1, 0);
const firstErrorLine = ({ errors }: SyntaxTree): number => errors.at(0)?.line ?? Number.MAX_SAFE_INTEGER;

/** Whether a tree's first error is on a later line than another's or, on a tie, less of its text is in errors. */
export const parsesBetter = (tree: SyntaxTree, other: SyntaxTree): boolean =>
  (firstErrorLine(tree) - firstErrorLine(other) || errorLengthOf(other) - errorLengthOf(tree)) > 0;

/** The best tree that the respellings lead to. */
export function parseRespelt(
  source: string,
  respellings: readonly Respelling[],
  parse: (text: string) => SyntaxTree,
): SyntaxTree {
  const first = respellings.flatMap((respelling) => (respelling.when === 'always' ? respelling.edits(source) : []));
  let respelt: Respelt = first.length > 0 ? edited({ text: source }, first) : { text: source };
  let tree = parse(respelt.text);
  let best = { tree, origins: respelt.origins };
  for (let round = 0; round < maxRounds && tree.errors.length > 0; round++) {
    const edits = editsFor(respellings, respelt.text, tree);
    if (edits.length === 0) break;
    respelt = edited(respelt, edits);
    tree = parse(respelt.text);
    if (parsesBetter(tree, best.tree)) best = { tree, origins: respelt.origins };
  }
  return best.origins ? mappedToSource(source, best.tree, best.origins) : best.tree;
}
