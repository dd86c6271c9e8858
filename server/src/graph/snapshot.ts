import { Graph } from './graph';
import type { SourceFile } from './model';
import { StringTable } from './string-table';
import { SymbolTable } from './symbol-table';

const arrayFields = ['symbols', 'edges', 'surface', 'words', 'lookups'] as const;
type ArrayField = (typeof arrayFields)[number];

/** By slot: a file's plain fields, and the lengths of its arrays. */
export type SnapshotFiles = ((Omit<SourceFile, ArrayField> & Record<ArrayField, number>) | null)[];

/** The graph as JSON and sections of raw numbers. The sections are views, valid until the graph next changes. */
export function snapshotOf(
  graph: Graph,
  fields: readonly ArrayField[] = arrayFields,
): { files: SnapshotFiles; sections: ArrayBufferView[][] } {
  const lengthOf = (file: SourceFile, field: ArrayField): number => (fields.includes(field) ? file[field].length : 0);
  const files = Array.from(graph.slots, (file) =>
    file
      ? {
          ...file,
          symbols: lengthOf(file, 'symbols'),
          edges: lengthOf(file, 'edges'),
          surface: lengthOf(file, 'surface'),
          words: lengthOf(file, 'words'),
          lookups: lengthOf(file, 'lookups'),
        }
      : null,
  );
  const present = graph.slots.filter((file) => file !== undefined);
  const tables = [...graph.strings.arrays(), ...graph.symbols.arrays()].map((array) => [array]);
  return {
    files,
    sections: [
      ...tables,
      ...arrayFields.map((field) => (fields.includes(field) ? present.map((file) => file[field]) : [])),
    ],
  };
}

/** A snapshot whose sections are each in one piece. */
export interface GraphImage {
  files: SnapshotFiles;
  sections: Uint8Array[];
}

function joined(parts: ArrayBufferView[], Memory: new (length: number) => ArrayBufferLike): Uint8Array {
  const whole = new Uint8Array(new Memory(parts.reduce((sum, part) => sum + part.byteLength, 0)));
  let offset = 0;
  for (const { buffer, byteOffset, byteLength } of parts) {
    whole.set(new Uint8Array(buffer, byteOffset, byteLength), offset);
    offset += byteLength;
  }
  return whole;
}

export function copyGraph(graph: Graph): Graph {
  const { files, sections } = snapshotOf(graph);
  return restoreGraph({ files: structuredClone(files), sections: sections.map((parts) => joined(parts, ArrayBuffer)) });
}

/** An image for other threads. It shares the tables with the graph, so it is valid only until a symbol changes. */
export function shareGraph(graph: Graph, withEdges: boolean): GraphImage {
  graph.strings.share();
  graph.symbols.share();
  const { files, sections } = snapshotOf(graph, withEdges ? ['symbols', 'edges'] : ['symbols']);
  const inSharedMemory = ([first, ...rest]: ArrayBufferView[]): Uint8Array =>
    rest.length === 0 && first?.buffer instanceof SharedArrayBuffer
      ? new Uint8Array(first.buffer, first.byteOffset, first.byteLength)
      : joined(first ? [first, ...rest] : [], SharedArrayBuffer);
  return { files, sections: sections.map(inSharedMemory) };
}

/** Adopts the sections without copying them; each must be aligned to four bytes. */
export function restoreGraph({ files, sections }: GraphImage): Graph {
  const [text, ...numbers] = sections;
  const [ends, hashes, buckets, cells, firstWithName, free, ...perFile] = numbers.map(
    ({ buffer, byteOffset, length }) => new Int32Array(buffer, byteOffset, length / 4),
  );
  const [symbols, edges, surface, words, lookups] = perFile.map((whole) => {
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
          words: unsigned(words(file.words)),
          lookups: unsigned(lookups(file.lookups)),
        }
      : undefined,
  );
  const units = new Uint16Array(text.buffer, text.byteOffset, text.length / 2);
  const strings = new StringTable(units, ends, hashes, buckets, ends.length);
  return new Graph(strings, new SymbolTable(cells, firstWithName, Array.from(free)), slots);
}
