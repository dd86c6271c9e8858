import { Graph } from './graph';
import type { SourceFile } from './model';
import { StringTable } from './string-table';
import { SymbolTable } from './symbol-table';

const arrayFields = ['symbols', 'edges', 'surface', 'lookups'] as const;
type ArrayField = (typeof arrayFields)[number];

/** By slot: a file's plain fields, and the lengths of its arrays. */
export type SnapshotFiles = ((Omit<SourceFile, ArrayField> & Record<ArrayField, number>) | null)[];

/** The graph as JSON and sections of raw numbers. The sections are views, valid until the graph next changes. */
export function snapshotOf(graph: Graph): { files: SnapshotFiles; sections: ArrayBufferView[][] } {
  const files = Array.from(graph.slots, (file) =>
    file
      ? {
          ...file,
          symbols: file.symbols.length,
          edges: file.edges.length,
          surface: file.surface.length,
          lookups: file.lookups.length,
        }
      : null,
  );
  const present = graph.slots.filter((file) => file !== undefined);
  const tables = [...graph.strings.arrays(), ...graph.symbols.arrays()].map((array) => [array]);
  return { files, sections: [...tables, ...arrayFields.map((field) => present.map((file) => file[field]))] };
}

/** Adopts the sections without copying them; each must be aligned to four bytes. */
export function restoreGraph(files: SnapshotFiles, sections: Uint8Array[]): Graph {
  const [text, ...numbers] = sections;
  const [ends, hashes, buckets, cells, firstWithName, free, ...perFile] = numbers.map(
    ({ buffer, byteOffset, length }) => new Int32Array(buffer, byteOffset, length / 4),
  );
  const [symbols, edges, surface, lookups] = perFile.map((whole) => {
    let start = 0;
    return (length: number): Int32Array => whole.subarray(start, (start += length));
  });
  const unsigned = ({ buffer, byteOffset, length }: Int32Array): Uint32Array =>
    new Uint32Array(buffer, byteOffset, length);
  const slots = files.map((file): SourceFile | undefined =>
    file
      ? {
          ...file,
          symbols: symbols(file.symbols),
          edges: edges(file.edges),
          surface: unsigned(surface(file.surface)),
          lookups: unsigned(lookups(file.lookups)),
        }
      : undefined,
  );
  const units = new Uint16Array(text.buffer, text.byteOffset, text.length / 2);
  const strings = new StringTable(units, ends, hashes, buckets, ends.length);
  return new Graph(strings, new SymbolTable(cells, firstWithName, Array.from(free)), slots);
}
