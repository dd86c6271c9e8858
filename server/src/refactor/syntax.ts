import type { SyntaxNode } from '../languages/kit/syntax-node';

export interface Span {
  start: number;
  end: number;
}

/** A name that no function or block binds: it means a declaration of the file, an import or a global. */
export interface Reference extends Span {
  name: string;
  /** The name itself, or the string that quotes it. */
  node: SyntaxNode;
  /** Only a type checker reads it. */
  isType: boolean;
  isWrite: boolean;
  /** It is evaluated while the file loads. */
  isEager: boolean;
  /** The function that imports it for itself. */
  scope?: SyntaxNode;
}

export const words = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

export const contains = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;

/** In source order. `enters` keeps the walk out of a node, which is still listed. */
export function descendants(root: SyntaxNode, enters?: (node: SyntaxNode) => boolean): SyntaxNode[] {
  const all: SyntaxNode[] = [];
  const visit = (node: SyntaxNode): void => {
    all.push(node);
    if (enters?.(node) ?? true) node.children.forEach(visit);
  };
  root.children.forEach(visit);
  return all;
}

/** The node itself and all around it, innermost first. */
export function lineage(node: SyntaxNode): SyntaxNode[] {
  const all: SyntaxNode[] = [];
  for (let outer: SyntaxNode | undefined = node; outer; outer = outer.parent) all.push(outer);
  return all;
}

export const topStatementOf = (node: SyntaxNode): SyntaxNode => lineage(node).at(-2) ?? node;

export function withoutParentheses(node: SyntaxNode): SyntaxNode {
  while (node.type === 'parenthesized_expression' && node.children.length === 1) node = node.children[0];
  return node;
}

export const unquoted = (node: SyntaxNode): string => node.text.replace(/^[a-zA-Z]{0,2}("""|'''|["'`])([^]*)\1$/, '$2');

/** The first of `name`, `name2`, `name3` and so on that is free. */
export function freeName(name: string, isTaken: (candidate: string) => boolean): string {
  let candidate = name;
  for (let i = 2; isTaken(candidate); i++) candidate = `${name}${i}`;
  return candidate;
}

export function remembered<Value>(compute: (node: SyntaxNode) => Value): (node: SyntaxNode) => Value {
  const known = new WeakMap<SyntaxNode, Value>();
  return (node) => {
    if (!known.has(node)) known.set(node, compute(node));
    return known.get(node) as Value;
  };
}

/** As a regular expression that matches just this text. */
export const escaped = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

/** Matches a name wherever it is a whole word, also after an escaped line end, as in a notebook. */
export const wordPattern = (name: string): RegExp =>
  new RegExp(`(?<=^|[^\\p{L}\\d_$]|\\\\[nt])${escaped(name)}(?![\\p{L}\\d_$])`, 'gu');

export const lineOf = (text: string, offset: number): number => text.slice(0, offset).split('\n').length;
