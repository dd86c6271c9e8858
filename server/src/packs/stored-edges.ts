// A repository's edges and lookups without the rows and string ids of any one graph.
import { ByteReader, ByteWriter } from '../facts/bytes';
import { EdgeColumn, edgeWidth, externalTarget, unprovedTarget } from '../graph/edge-rows';
import type { Graph } from '../graph/graph';
import type { SourceFile } from '../graph/model';
import { Column } from '../graph/symbol-table';
import { cached } from '../protocol/cached';

/** Like values compress best side by side, so each of these is a stream of its own. */
const streams = ['counts', 'from', 'to', 'name', 'at', 'line', 'type'] as const;
type Streams<Stream> = Record<(typeof streams)[number], Stream>;

const streamsOf = <Stream>(create: () => Stream): Streams<Stream> =>
  Object.fromEntries(streams.map((name) => [name, create()])) as Streams<Stream>;

/** The files must be all of one repository, and have no edge into another. Symbols are numbered in their order. */
export function encodeEdges(graph: Graph, files: readonly SourceFile[]): { bytes: Uint8Array; strings: string[] } {
  const numbers = new Int32Array(graph.symbols.limit);
  let count = 0;
  for (const { symbols } of files) for (const symbol of symbols) numbers[symbol] = count++;
  const strings = new Map<number, number>();
  const stringNumber = (id: number): number => cached(strings, id, () => strings.size);
  const out = streamsOf(() => new ByteWriter(1024));
  for (const { edges, symbols } of files) {
    out.counts.uint(edges.length / edgeWidth);
    let [from, at, line] = [symbols.length > 0 ? numbers[symbols[0]] : 0, 0, 0];
    for (let row = 0; row < edges.length; row += edgeWidth) {
      const [to, name, packed] = [EdgeColumn.To, EdgeColumn.Name, EdgeColumn.Packed].map((cell) => edges[row + cell]);
      out.from.int(-from + (from = numbers[edges[row + EdgeColumn.From]]));
      out.to.int(to >= 0 ? numbers[to] : to === unprovedTarget ? to : externalTarget(stringNumber(-2 - to)));
      // Most sites spell their target's name.
      out.name.uint(to >= 0 && graph.nameOf(to) === graph.strings.text(name) ? 0 : stringNumber(name) + 1);
      out.at.int(-at + (at = edges[row + EdgeColumn.At]));
      out.line.int(-line + (line = packed >>> 8));
      out.type.uint(packed & 255);
    }
  }
  const whole = new ByteWriter(1024);
  for (const bytes of streams.map((name) => out[name].finish())) {
    whole.uint(bytes.length);
    whole.raw(bytes);
  }
  return { bytes: whole.finish(), strings: Array.from(strings.keys(), (id) => graph.strings.text(id)) };
}

/** The rows of each file, for a graph that has just been given these files' symbols. Throws if they do not fit. */
export function decodeEdges(
  graph: Graph,
  files: readonly SourceFile[],
  bytes: Uint8Array,
  strings: readonly string[],
): Int32Array[] {
  const whole = new ByteReader(bytes);
  const input = streamsOf(() => new ByteReader(whole.raw(whole.uint())));
  const rows = new Int32Array(files.reduce((sum, { symbols }) => sum + symbols.length, 0));
  const names = new Int32Array(rows.length);
  let count = 0;
  for (const { symbols } of files) {
    for (const symbol of symbols) {
      rows[count] = symbol;
      names[count++] = graph.symbols.get(symbol, Column.Name);
    }
  }
  const ids = Int32Array.from(strings, (text) => graph.strings.intern(text));
  const pick = (table: Int32Array, i: number): number => {
    if (!(i >= 0 && i < table.length)) throw new Error('an edge leads nowhere');
    return table[i];
  };
  let [first, left] = [0, bytes.length];
  return files.map(({ symbols }) => {
    const length = input.counts.uint();
    if ((left -= length) < 0) throw new Error('it counts more edges than it has');
    const edges = new Int32Array(length * edgeWidth);
    for (let row = 0, from = first, at = 0, line = 0; row < edges.length; row += edgeWidth) {
      const to = input.to.int();
      const name = input.name.uint();
      edges[row + EdgeColumn.From] = pick(rows, (from += input.from.int()));
      edges[row + EdgeColumn.To] =
        to >= 0 ? pick(rows, to) : to === unprovedTarget ? to : externalTarget(pick(ids, -2 - to));
      edges[row + EdgeColumn.Name] = name === 0 ? pick(names, to) : pick(ids, name - 1);
      edges[row + EdgeColumn.At] = at += input.at.int();
      edges[row + EdgeColumn.Packed] = ((line += input.line.int()) << 8) | input.type.uint();
    }
    first += symbols.length;
    return edges;
  });
}

/** Lookups are hashes, which do not compress, but files share most of them: each is written once, and then counted to. */
export function encodeLookups(files: readonly SourceFile[]): Uint8Array {
  const distinct = new Set<number>();
  for (const { lookups } of files) for (const lookup of lookups) distinct.add(lookup);
  const all = Uint32Array.from(distinct).sort();
  const positions = new Map(Array.from(all, (lookup, i) => [lookup, i]));
  const out = new ByteWriter(1024);
  for (const sorted of [all, ...files.map(({ lookups }) => lookups.map((lookup) => positions.get(lookup) ?? 0))]) {
    out.uint(sorted.length);
    sorted.forEach((value, i) => out.uint(value - (i > 0 ? sorted[i - 1] : 0)));
  }
  return out.finish();
}

export function decodeLookups(bytes: Uint8Array, fileCount: number): Uint32Array[] {
  const input = new ByteReader(bytes);
  const readSorted = (): Uint32Array => {
    const values = new Uint32Array(Math.min(input.uint(), bytes.length));
    for (let i = 0, value = 0; i < values.length; i++) values[i] = value += input.uint();
    return values;
  };
  const all = readSorted();
  return Array.from({ length: fileCount }, () => readSorted().map((position) => all[position]));
}
