import { edgeWidth } from '../graph/edge-rows';
import type { SourceFile, SymbolRef } from '../graph/model';
import { pathFilter } from '../lookup/paths';
import { matchSymbols } from '../lookup/symbols';
import type { Codebase } from '../resolve/codebase';
import type { KeySymbol } from './key-symbols';
import { packagesOf, type Package } from './packages';
import { rankTask, type TaskSources } from './rank-task';

const focusedSymbolCount = 60;

/** Where the walk starts: the symbols that the focus names, the files under it, or what matches it as a topic. */
export async function focusWeights(
  codebase: Codebase,
  sources: () => Promise<TaskSources>,
  focus: string,
  files: SourceFile[],
): Promise<Map<SymbolRef, number>> {
  const { graph } = codebase;
  const isUnder = pathFilter(codebase, focus);
  const under = /[/\\.]/.test(focus) ? files.filter(({ key }) => isUnder(key)) : [];
  if (under.length > 0) return new Map(under.flatMap(({ symbols }) => Array.from(symbols, (one) => [one, 1] as const)));
  const named = /^\p{Ll}+$/u.test(focus) ? [] : matchSymbols(codebase, focus);
  if (named.length > 0) return new Map(named.flatMap((one) => [one, ...graph.childrenOf(one)]).map((one) => [one, 1]));
  const wanted = new Set(files);
  const isInPaths = (key: string): boolean => wanted.has(graph.file(key) ?? files[0]);
  const { symbols } = rankTask(codebase, await sources(), { task: focus, isInPaths });
  const hits = symbols.filter(({ symbol }) => wanted.has(graph.fileOf(symbol))).slice(0, focusedSymbolCount);
  return new Map(hits.map(({ symbol, score }) => [symbol, score * score]));
}

/** The packages of some files, the most important first. */
export function rankPackages(
  codebase: Codebase,
  files: SourceFile[],
  keySymbols: KeySymbol[],
  isFocused: boolean,
): Package[] {
  const { graph } = codebase;
  const scores = new Map<SourceFile, number>();
  for (const { symbol, score } of keySymbols)
    scores.set(graph.fileOf(symbol), (scores.get(graph.fileOf(symbol)) ?? 0) + score);
  const total = keySymbols.reduce((sum, { score }) => sum + score, 0) || 1;
  // What is relied on is often small. Without a focus, where most of the code is matters as much.
  const sizeShare = isFocused ? 0 : 1 / files.reduce((sum, file) => sum + sizeOf(file), 0);
  const importanceOf = (one: Package): number =>
    one.files.reduce((sum, file) => sum + (scores.get(file) ?? 0) / total + sizeOf(file) * sizeShare, 0);
  return packagesOf(codebase, files)
    .map((one) => ({ ...one, importance: importanceOf(one) }))
    .sort((a, b) => b.importance - a.importance || b.files.length - a.files.length);
}

/** By the names that it uses, so that a hundred migrations or templates do not outweigh the code. */
export const sizeOf = (file: SourceFile | undefined): number => 1 + (file?.edges.length ?? 0) / edgeWidth;
