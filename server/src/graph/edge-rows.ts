import { confidences, edgeKinds, type Confidence, type Edge, type EdgeKind, type SourceFile } from './model';
import type { StringTable } from './string-table';

/**
 * A file's edges are rows of these 32-bit columns. `Packed` holds the line, a flag (see `packEdge`), the basis and the
 * kind.
 */
export const EdgeColumn = { From: 0, To: 1, Name: 2, At: 3, Packed: 4 } as const;
export const edgeWidth = 5;

/** `To` is a symbol, this value, or `externalTarget` of a string's id. */
export const unprovedTarget = -1;
export const externalTarget = (pathId: number): number => -2 - pathId;

/** An edge's basis is a confidence, or a position in its file's `frameworks`, which makes it inferred. */
export type Basis = Confidence | number;
/** How many frameworks the edges of one file can name. */
export const maxFrameworks = 16 - confidences.length;

/** The three bits of the kind are all used, so a render is stored as a marked instantiation. */
const renderBits = 128 | edgeKinds.indexOf('instantiates');
const isRender = (packed: number): boolean => (packed & (128 | 7)) === renderBits;

/** `marked` means a write for a reference, and a direct call for a call. */
export function packEdge(line: number, kind: EdgeKind | 'renders', basis: Basis, marked: boolean): number {
  const code = typeof basis === 'number' ? confidences.length + basis : confidences.indexOf(basis);
  return (line << 8) | (code << 3) | (kind === 'renders' ? renderBits : (marked ? 128 : 0) | edgeKinds.indexOf(kind));
}

/** Makes the proved calls at these offsets direct. */
export function markDirect(rows: number[], offsets: ReadonlySet<number>): void {
  for (let row = 0; row < rows.length; row += edgeWidth) {
    const isCall = edgeKinds[rows[row + EdgeColumn.Packed] & 7] === 'calls';
    if (isCall && rows[row + EdgeColumn.To] >= 0 && offsets.has(rows[row + EdgeColumn.At]))
      rows[row + EdgeColumn.Packed] |= 128;
  }
}

/** Sorts rows by position and keeps their order within one. A token that is read twice, as in `a ||= b`, is one site. */
export function inSourceOrder(rows: readonly number[]): Int32Array {
  const count = rows.length / edgeWidth;
  // Sorting plain numbers needs no callback.
  const order = new Float64Array(count);
  for (let row = 0; row < count; row++) order[row] = rows[row * edgeWidth + EdgeColumn.At] * count + row;
  order.sort();
  const sorted = new Int32Array(rows.length);
  let size = 0;
  for (let i = 0, previous = -1; i < count; i++) {
    const start = (order[i] - Math.floor(order[i] / count) * count) * edgeWidth;
    const repeats =
      previous >= 0 &&
      rows[start + EdgeColumn.At] === rows[previous + EdgeColumn.At] &&
      rows[start + EdgeColumn.To] === rows[previous + EdgeColumn.To] &&
      // An unproved site stands for each name that it may mean.
      (rows[start + EdgeColumn.To] !== unprovedTarget ||
        rows[start + EdgeColumn.Name] === rows[previous + EdgeColumn.Name]) &&
      rows[start + EdgeColumn.Packed] === rows[previous + EdgeColumn.Packed];
    if (!repeats) for (let column = 0; column < edgeWidth; column++) sorted[size++] = rows[start + column];
    previous = start;
  }
  return size === sorted.length ? sorted : sorted.slice(0, size);
}

/**
 * A file's rows as the resolver produces them. The resolver may run on a thread that cannot write the string table, so
 * strings that are not in the table yet are listed here.
 */
export interface EdgeRows {
  cells: Int32Array;
  /** In the cells, their ids count up from `firstNewId`. */
  newStrings: string[];
  firstNewId: number;
  frameworks: string[];
}

export function withStringsInterned({ cells, newStrings, firstNewId }: EdgeRows, strings: StringTable): Int32Array {
  const ids = newStrings.map((text) => strings.intern(text));
  for (let offset = 0; ids.length > 0 && offset < cells.length; offset += edgeWidth) {
    const [name, path] = [cells[offset + EdgeColumn.Name], -2 - cells[offset + EdgeColumn.To]];
    if (name >= firstNewId) cells[offset + EdgeColumn.Name] = ids[name - firstNewId];
    if (path >= firstNewId) cells[offset + EdgeColumn.To] = externalTarget(ids[path - firstNewId]);
  }
  return cells;
}

export const kindOfPacked = (packed: number): EdgeKind => (isRender(packed) ? 'references' : edgeKinds[packed & 7]);
export const confidenceOfPacked = (packed: number): Confidence => confidences.at((packed >> 3) & 15) ?? 'inferred';

/** The edge whose row starts at `offset` in `file.edges`. */
export function readEdge(file: SourceFile, offset: number, strings: StringTable): Edge {
  const { edges } = file;
  const to = edges[offset + EdgeColumn.To];
  const packed = edges[offset + EdgeColumn.Packed];
  const kind = kindOfPacked(packed);
  const framework = ((packed >> 3) & 15) - confidences.length;
  const marked = (packed & 128) !== 0;
  return {
    kind,
    from: edges[offset + EdgeColumn.From],
    to: Math.max(to, -1),
    name: strings.text(edges[offset + EdgeColumn.Name]),
    file,
    line: packed >>> 8,
    at: edges[offset + EdgeColumn.At],
    confidence: confidenceOfPacked(packed),
    writes: marked && kind === 'references' && !isRender(packed),
    renders: isRender(packed) || undefined,
    direct: marked && kind === 'calls',
    external: to < unprovedTarget ? strings.text(-2 - to) : undefined,
    via: undefined,
    framework: framework < 0 ? undefined : file.frameworks[framework],
  };
}
