import { blank } from '../kit/blank';
import type { Reader } from '../kit/reader';
import type { SyntaxNode } from '../kit/syntax-node';

// One form that the Kotlin or Scala grammar does not know can undo the whole class around it. So the functions that
// do not parse are parsed apart from the rest, and put back.

/** Each costs a parse of the file's length. */
const maxRepairs = 12;

interface Span {
  start: number;
  end: number;
}

/** The outermost functions, told by their indentation. */
function functionsIn(source: string, keyword: string): Span[] {
  const heading = new RegExp(
    String.raw`^([ \t]*)(?:[a-z]+(?:\[\w+\])? ){0,5}(?:${keyword}|lazy val) (?!interface )`,
    'gm',
  );
  const spans: Span[] = [];
  for (let match = heading.exec(source); match; match = heading.exec(source)) {
    const indent = match[1].length;
    const next = new RegExp(String.raw`\n(?![ \t]{${indent}}[ \t)}])[ \t]{0,${indent}}\S`, 'g');
    next.lastIndex = match.index;
    heading.lastIndex = next.exec(source)?.index ?? source.length;
    spans.push({ start: match.index + indent, end: heading.lastIndex });
  }
  return spans;
}

function graft(holder: SyntaxNode, at: number, nodes: readonly SyntaxNode[]): void {
  const position = holder.children.findIndex((child) => child.start <= at && at < child.end);
  if (position < 0) return;
  const child = holder.children[position];
  if (child.start < at || !child.type.startsWith('function_')) return graft(child, at, nodes);
  holder.children = [...holder.children.slice(0, position), ...nodes, ...holder.children.slice(position + 1)];
}

/** The file's tree with its syntax errors confined to the functions that they are in. */
export function repaired(root: SyntaxNode, keyword: string, reader: Reader): SyntaxNode {
  const { source } = reader;
  if (reader.tree.problem === '') return root;
  const standIn = `${keyword} f()=0`;
  const isBroken = ({ start, end }: Span): boolean =>
    source.indexOf('\n', start) > start + standIn.length &&
    reader.parse(`${source.slice(source.lastIndexOf('\n', start) + 1, end)}\n`).problem !== '';
  const broken = functionsIn(source, keyword).filter(isBroken).slice(0, maxRepairs);
  if (broken.length === 0) return root;
  const rest = broken.reduce(
    (text, { start, end }) =>
      text.slice(0, start) + standIn + blank(text.slice(start + standIn.length, end)) + text.slice(end),
    source,
  );
  const whole = reader.parse(rest).root;
  for (const { start, end } of broken) {
    const own = reader.parse(`${blank(source.slice(0, start))}${source.slice(start, end)}\n`).root;
    graft(whole, start, own.type === 'ERROR' ? [own] : own.children);
  }
  return whole;
}
