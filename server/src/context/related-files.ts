import { isCallable, isClassLike } from '../facts/facts';
import { EdgeColumn, edgeWidth } from '../graph/edge-rows';
import type { Graph } from '../graph/graph';
import type { SourceFile, SymbolRef } from '../graph/model';
import type { CallGraph } from '../graph/traversal';
import { roleOf } from '../search/file-role';
import type { Hit } from '../search/ranking';
import { moduleNameOf } from '../search/segment-builder';
import { filesCalled, nameOrPath } from './file-names';
import type { RankedFile, Scoreboard } from './scoreboard';
import type { Signal } from './weights';

// What a change drags along. Each seed passes a part of its likelihood to the files that are tied to it.

/** A tie that more files share than this singles out none of them. */
const maxTied = 25;

const usedFiles = new WeakMap<Int32Array, Map<number, number>>();

/** How often a file uses each other one, by slot. */
export function filesUsedBy(graph: Graph, file: SourceFile): Map<number, number> {
  let counts = usedFiles.get(file.edges);
  if (counts) return counts;
  usedFiles.set(file.edges, (counts = new Map()));
  for (let offset = EdgeColumn.To; offset < file.edges.length; offset += edgeWidth) {
    const slot = file.edges[offset] < 0 ? file.slot : graph.fileOf(file.edges[offset]).slot;
    if (slot !== file.slot) counts.set(slot, (counts.get(slot) ?? 0) + 1);
  }
  return counts;
}

/** Ties of the best symbols: their users, what they use, their other implementations and the far ends of their contracts. */
export function addSymbolTies(board: Scoreboard, { graph, calls }: CallGraph, seeds: Hit[]): void {
  const total = seeds.reduce((sum, { score }) => sum + score, 0);
  for (const { symbol, score } of seeds) {
    const name = graph.qualifiedName(symbol);
    const tie = (signal: Signal, others: { symbol: SymbolRef; line?: number }[], why: string): void => {
      const byFile = new Map(others.toReversed().map((one) => [graph.fileOf(one.symbol), one]));
      for (const file of byFile.keys())
        if (file === graph.fileOf(symbol) || roleOf(file) === 'test') byFile.delete(file);
      if (byFile.size > maxTied) return;
      for (const [{ key }, other] of byFile) {
        const strength = score / total / Math.sqrt(byFile.size);
        board.add(key, signal, strength, () => `${why} ${name}`);
        board.note({ ...other, strength, why: `${why} ${name}` });
      }
    };
    const kind = graph.kindOf(symbol);
    const uses = graph.edgesTo(symbol).filter((edge) => edge.kind !== 'imports' || kind === 'module');
    const [callers, callees] = isCallable(kind) ? [calls.callersOf(symbol), calls.calleesOf(symbol)] : [[], []];
    const users = [...uses, ...callers.filter(({ via }) => via === 'dispatch')];
    tie(
      'usesSymbol',
      users.map(({ from, line }) => ({ symbol: from, line })),
      'uses',
    );
    const used = graph.edgesFrom(symbol).filter(({ to, kind: how }) => to >= 0 && how !== 'imports');
    tie(
      'usedBySymbol',
      used.map(({ to }) => ({ symbol: to })),
      'is used by',
    );
    const ends = [...callers, ...callees].filter(({ via }) => via === 'contract');
    tie(
      'counterpart',
      ends.map(({ from, to, line }) => (to === symbol ? { symbol: from, line } : { symbol: to })),
      'is across a contract from',
    );
    const bases = isCallable(kind) ? calls.dispatch.overriddenBy(symbol) : [];
    const family = isCallable(kind)
      ? [...bases, ...[symbol, ...bases].flatMap((base) => calls.dispatch.implementationsOf(base))]
      : isClassLike(kind)
        ? uses.flatMap(({ kind: how, from }) => (how === 'extends' || how === 'implements' ? from : []))
        : [];
    tie(
      'counterpart',
      family.map((one) => ({ symbol: one })),
      'shares an interface with',
    );
  }
}

/** Ties of whole files: by their names, their folders and their uses of each other. */
export function addFileTies(board: Scoreboard, seeds: RankedFile[], candidates: () => RankedFile[]): void {
  const { graph } = board;
  for (const { file, share } of seeds) {
    const namesakes = filesCalled(graph, moduleNameOf(file.key)).filter(({ key }) => key !== file.key);
    for (const { key } of namesakes.length <= maxTied ? namesakes : [])
      board.add(
        key,
        'sameName',
        share / Math.sqrt(namesakes.length),
        () => `is named as ${nameOrPath(graph, file.key)} is`,
      );
  }
  const known = seeds.map(({ file, share }) => ({
    key: file.key,
    share,
    source: graph.file(file.key),
  }));
  for (const { file } of candidates()) {
    const source = graph.file(file.key);
    for (const seed of known) {
      if (seed.key === file.key) continue;
      const name = (): string => nameOrPath(graph, seed.key);
      const [ours, theirs] = [file.key, seed.key].map((key) => key.split('/').slice(1, -1));
      const parted = ours.findIndex((folder, i) => folder !== theirs[i]);
      const common = parted < 0 ? ours.length : parted;
      board.add(file.key, 'nearFolder', (seed.share * common) / Math.max(1, ours.length, theirs.length));
      if (!source || !seed.source) continue;
      const [uses, used] = [
        filesUsedBy(graph, source).get(seed.source.slot),
        filesUsedBy(graph, seed.source).get(source.slot),
      ];
      if (uses) board.add(file.key, 'usesFile', seed.share, () => `uses ${name()}`);
      if (used) board.add(file.key, 'usedByFile', seed.share, () => `is used by ${name()}`);
    }
  }
}

/** The names of tests say what the code under them does. */
export function addTestTies(board: Scoreboard, tests: RankedFile[]): void {
  const { graph } = board;
  for (const { file, signals } of tests) {
    const subject = moduleNameOf(file.key).replace(/^test_|[._-]?(tests?|spec)$/i, '');
    const strength = signals.fileWords ** 2;
    const why = (): string => `is tested by ${nameOrPath(graph, file.key)}, which matches`;
    const namesakes = filesCalled(graph, subject);
    for (const { key } of namesakes.length <= 4 ? namesakes : [])
      board.add(key, 'testNamedAfter', strength / namesakes.length, why);
  }
}
