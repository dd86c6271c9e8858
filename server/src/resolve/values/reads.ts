import { wordTest } from '../../facts/word-filter';
import type { Graph } from '../../graph/graph';
import { runsTarget, type Edge, type SourceFile, type SymbolRef } from '../../graph/model';
import { groupBy } from '../../protocol/group-by';

const useTests = {
  any: (): boolean => true,
  calls: runsTarget,
  writes: (edge: Edge): boolean => edge.writes,
  instantiates: (edge: Edge): boolean => edge.kind === 'instantiates',
  inherits: (edge: Edge): boolean => edge.kind === 'extends' || edge.kind === 'implements',
};

/** A search for one kind of use of a symbol, or of an unproved name. With a word, only in the files that hold it. */
export type UseQuery = [kind: keyof typeof useTests, target: SymbolRef | string, word?: string];

/** What an evaluation read, so that its result can be kept until one of these changes. */
export interface Reads {
  files: Set<string>;
  uses: Map<string, UseQuery>;
}

export function matcherOf([kind, , word]: UseQuery): (edge: Edge) => boolean {
  const holdsWord = word === undefined ? undefined : wordTest(word);
  return (edge) => useTests[kind](edge) && (holdsWord?.(edge.file.words) ?? true);
}

/** Tests whether a query would find anything in these files. */
export function usesIn(graph: Graph, files: readonly SourceFile[]): (query: UseQuery) => boolean {
  const edges = files.flatMap((file) => graph.edgesIn(file));
  const byTarget = groupBy(edges, ({ to, name }) => (to < 0 ? name : to));
  return (query) => byTarget.get(query[1])?.some(matcherOf(query)) ?? false;
}
