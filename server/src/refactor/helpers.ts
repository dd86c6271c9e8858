/** Which private declarations of a file go along with one that moves. */
import type { SyntaxNode } from '../languages/kit/syntax-node';
import type { Draft } from './drafts';
import { contains, descendants, wordPattern, type Span } from './syntax';

export interface Helper {
  name: string;
  /** Its statements, with their comments. */
  spans: Span[];
}

/** A value that holds no state and runs no code, so that it does not matter when its file loads. */
export function hasPlainValue(statement: SyntaxNode): boolean {
  const value = descendants(statement).find(({ field }) => field === 'value' || field === 'right');
  return /^(?:arrow_function|function_expression|lambda|number|integer|float|string|true|false)$/.test(
    value?.type ?? '',
  );
}

/**
 * Those of the candidates whose name is written only in the moved code and in each other. It goes by the text, so a
 * string or a comment that names one keeps it where it is.
 */
export function helpersOf<One extends Helper>(
  origin: Draft,
  moved: Span[],
  candidates: One[],
  isPrivate: (one: One) => boolean,
): One[] {
  const usesOf = ({ name }: Helper): Span[] =>
    [...origin.text.matchAll(wordPattern(name))].map(({ index }) => ({ start: index, end: index + name.length }));
  const uses = new Map(candidates.map((one) => [one, usesOf(one)]));
  const isIn = (spans: Span[]) => (use: Span) => spans.some((span) => contains(span, use));
  for (let left = candidates; ;) {
    const [reached, spans] = [new Set<One>(), [...moved]];
    for (const span of spans) {
      for (const one of left.filter((other) => !reached.has(other) && uses.get(other)?.some(isIn([span])))) {
        reached.add(one);
        spans.push(...one.spans);
      }
    }
    left = [...reached].filter((one) => uses.get(one)?.every(isIn(spans)) && isPrivate(one));
    if (left.length === reached.size) return left;
  }
}
