import { declKinds, Flag, has, type DeclKind } from '../facts/facts';
import type { Outline } from '../facts/outline';
import { EdgeIndex } from './edge-index';
import { EdgeColumn, edgeWidth, readEdge } from './edge-rows';
import type { Edge, SourceFile, SymbolInfo, SymbolRef } from './model';
import { RowIndex } from './row-index';
import { StringTable } from './string-table';
import { Column, SymbolTable } from './symbol-table';

export type FileHeader = Pick<SourceFile, 'repo' | 'path' | 'language' | 'hash' | 'status' | 'reason'>;

export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);
export const compareEdges = (a: Edge, b: Edge): number =>
  (a.file === b.file ? 0 : compareText(a.file.key, b.file.key)) || a.at - b.at;

/** The symbols and edges of a workspace. Every list it returns is in an order that does not depend on its history. */
export class Graph {
  /** Rises with every change; derived data is current while this stays the same. */
  version = 0;
  private readonly byKey = new Map<string, SourceFile>();
  private sortedKeys: string[] | undefined;
  private sortedFiles: SourceFile[] | undefined;
  private readonly byTarget: EdgeIndex;
  private readonly unprovedByName: EdgeIndex;
  private readonly bySource = new RowIndex(edgeWidth, (edges, offset) => edges[offset + EdgeColumn.From]);
  private readonly byParent = new RowIndex(1, (symbols, i) => this.parentOf(symbols[i]));
  private readonly byOffset = new RowIndex(1, (symbols, i) => this.symbols.get(symbols[i], Column.At));
  private readonly byLocalId = new RowIndex(1, (symbols, i) => (i > 0 ? this.localId(symbols[i]) : undefined));

  constructor(
    readonly strings = new StringTable(),
    readonly symbols = new SymbolTable(),
    readonly slots: (SourceFile | undefined)[] = [],
  ) {
    for (const file of slots) if (file) this.byKey.set(file.key, file);
    this.byTarget = new EdgeIndex(slots, false, () => symbols.limit);
    this.unprovedByName = new EdgeIndex(slots, true, () => strings.size);
  }

  /** Sorted by key. */
  files(): readonly SourceFile[] {
    this.sortedKeys ??= [...this.byKey.keys()].sort();
    return (this.sortedFiles ??= this.sortedKeys.map((key) => this.byKey.get(key) as SourceFile));
  }

  file(key: string): SourceFile | undefined {
    return this.byKey.get(key);
  }

  fileOf(symbol: SymbolRef): SourceFile {
    const file = this.slots[this.symbols.get(symbol, Column.File)];
    if (!file) throw new Error(`Symbol ${symbol} is no longer in the graph.`);
    return file;
  }

  nameOf(symbol: SymbolRef): string {
    return this.strings.text(this.symbols.get(symbol, Column.Name));
  }

  kindOf(symbol: SymbolRef): DeclKind {
    return declKinds[this.symbols.get(symbol, Column.Kind)];
  }

  hasFlag(symbol: SymbolRef, flag: number): boolean {
    return (this.symbols.get(symbol, Column.Flags) & flag) !== 0;
  }

  /** The enclosing symbol in the same file; -1 for a module. */
  parentOf(symbol: SymbolRef): SymbolRef {
    return this.symbols.get(symbol, Column.Parent);
  }

  childrenOf(symbol: SymbolRef): SymbolRef[] {
    const { symbols } = this.fileOf(symbol);
    return this.byParent.offsets(symbols, symbol).map((i) => symbols[i]);
  }

  /** The symbols whose name starts at an offset. */
  declaredAt({ symbols }: SourceFile, at: number): SymbolRef[] {
    return this.byOffset.offsets(symbols, at).map((i) => symbols[i]);
  }

  /** False for modules, extensions and registrations, which are not offered as search results. */
  isListed(symbol: SymbolRef): boolean {
    return !this.hasFlag(symbol, Flag.Hidden);
  }

  info(symbol: SymbolRef): SymbolInfo {
    const cell = (column: number): number => this.symbols.get(symbol, column);
    return {
      ref: symbol,
      name: this.nameOf(symbol),
      kind: this.kindOf(symbol),
      flags: cell(Column.Flags),
      file: this.fileOf(symbol),
      line: cell(Column.Line),
      at: cell(Column.At),
      startLine: cell(Column.StartLine),
      endLine: cell(Column.EndLine),
      docStart: cell(Column.DocStart),
      start: cell(Column.Start),
      bodyStart: cell(Column.BodyStart),
      end: cell(Column.End),
    };
  }

  /** Such as `Cart.total`; a module's is its file's name. */
  qualifiedName(symbol: SymbolRef): string {
    let name = this.nameOf(symbol);
    for (let outer = this.parentOf(symbol); outer >= 0 && this.parentOf(outer) >= 0; outer = this.parentOf(outer)) {
      if (!this.hasFlag(outer, Flag.Handler)) name = `${this.nameOf(outer)}.${name}`;
    }
    return name;
  }

  /** Such as `shop/src/cart.ts#Cart.total`, which survives edits that move lines. A module's id is its file's key. */
  idOf(symbol: SymbolRef): string {
    const { key } = this.fileOf(symbol);
    return this.parentOf(symbol) < 0 ? key : `${key}#${this.localId(symbol)}`;
  }

  byId(id: string): SymbolRef | undefined {
    const whole = this.byKey.get(id);
    if (whole) return whole.symbols.at(0);
    // Both a path and a name may contain a '#', so each one is tried as the separator.
    for (let cut = id.indexOf('#'); cut >= 0; cut = id.indexOf('#', cut + 1)) {
      const symbols = this.byKey.get(id.slice(0, cut))?.symbols;
      const position = symbols && this.byLocalId.offsets(symbols, id.slice(cut + 1)).at(0);
      if (position !== undefined) return symbols?.[position];
    }
    return undefined;
  }

  /** The listed symbols with exactly this name. */
  named(name: string): SymbolRef[] {
    return this.sorted(this.symbols.withName(this.strings.find(name)).filter((symbol) => this.isListed(symbol)));
  }

  /** Whether more listed symbols than this have the name. It stops counting there. */
  hasMoreNamed(name: string, count: number): boolean {
    return this.symbols.someWithName(this.strings.find(name), (symbol) => this.isListed(symbol) && count-- === 0);
  }

  hasNamed(name: string): boolean {
    return this.symbols.hasName(this.strings.find(name));
  }

  sorted(symbols: SymbolRef[]): SymbolRef[] {
    const position = (symbol: SymbolRef): number => this.symbols.get(symbol, Column.Decl);
    return symbols.sort((a, b) => compareText(this.fileOf(a).key, this.fileOf(b).key) || position(a) - position(b));
  }

  /** The innermost listed symbol whose lines include this one, or else the module. */
  symbolAt(file: SourceFile, line: number): SymbolRef | undefined {
    const cell = (symbol: SymbolRef, column: number): number => this.symbols.get(symbol, column);
    const listed = file.symbols.filter((symbol) => this.isListed(symbol));
    return (
      listed.find((symbol) => cell(symbol, Column.Line) === line) ??
      listed.findLast((symbol) => cell(symbol, Column.StartLine) <= line && line <= cell(symbol, Column.EndLine)) ??
      file.symbols.at(0)
    );
  }

  /** Every site in a file, the unproved and external ones included, in source order. */
  edgesIn(file: SourceFile): Edge[] {
    const edges: Edge[] = [];
    for (let offset = 0; offset < file.edges.length; offset += edgeWidth)
      edges.push(readEdge(file, offset, this.strings));
    return edges;
  }

  /** The edges of the name that starts at an offset. */
  edgesAt(file: SourceFile, at: number): Edge[] {
    const { edges } = file;
    let [low, high] = [0, edges.length / edgeWidth];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (edges[middle * edgeWidth + EdgeColumn.At] < at) low = middle + 1;
      else high = middle;
    }
    const found: Edge[] = [];
    for (let offset = low * edgeWidth; edges[offset + EdgeColumn.At] === at; offset += edgeWidth)
      found.push(readEdge(file, offset, this.strings));
    return found;
  }

  /** The sites directly inside a symbol, the unproved and external ones included. */
  edgesFrom(symbol: SymbolRef): Edge[] {
    const file = this.fileOf(symbol);
    return this.bySource.offsets(file.edges, symbol).map((offset) => readEdge(file, offset, this.strings));
  }

  /** The proved uses of a symbol. `calls.ts` adds dispatch and contracts. */
  edgesTo(symbol: SymbolRef): Edge[] {
    return this.collect(this.byTarget, symbol);
  }

  /** Sites of this name that were neither proved nor ruled out. */
  unprovedSites(name: string): Edge[] {
    return this.possibleUses(name).filter(({ external }) => external === undefined);
  }

  /** The unproved sites, and the calls that were taken for a global's only because nothing declares the name. */
  possibleUses(name: string): Edge[] {
    const nameId = this.strings.find(name);
    return nameId < 0 ? [] : this.collect(this.unprovedByName, nameId);
  }

  /** Adds or replaces a file, without edges. Symbols that keep their id keep their row, and so the edges to them. */
  setFile(header: FileHeader, outline?: Outline, containers: (string | undefined)[] = []): SourceFile {
    const key = `${header.repo}/${header.path}`;
    const old = this.byKey.get(key);
    const kept = new Map<string, SymbolRef>();
    old?.symbols.forEach((symbol, i) => kept.set(i === 0 ? '' : this.localId(symbol), symbol));
    const rows = outline?.symbols ?? [];
    const file: SourceFile = {
      ...header,
      key,
      namespace: outline?.namespace ?? '',
      slot: old?.slot ?? this.slots.length,
      symbols: new Int32Array(rows.length),
      edges: new Int32Array(0),
      frameworks: [],
      surface: outline?.surface ?? new Uint32Array(0),
      words: outline?.words ?? new Uint32Array(0),
      lookups: new Uint32Array(0),
      notes: [],
      revision: Math.random(),
    };
    const prefixes: string[] = [];
    const counts = new Map<string, number>();
    rows.forEach((row, i) => {
      const prefix = row.parent > 0 ? prefixes[row.parent] : '';
      const qualified = prefix + row.name;
      prefixes[i] = has(row, Flag.Handler) ? prefix : `${qualified}.`;
      const counted = row.kind === 'extension' ? `${qualified}+` : qualified;
      const ordinal = (counts.get(counted) ?? 0) + 1;
      counts.set(counted, ordinal);
      const localId = i === 0 ? '' : withOrdinal(counted, ordinal);
      const nameId = this.strings.intern(i === 0 ? key.slice(key.lastIndexOf('/') + 1) : row.name);
      const previous = kept.get(localId);
      const keepsRow = previous !== undefined && this.symbols.get(previous, Column.Name) === nameId;
      if (keepsRow) kept.delete(localId);
      const symbol = (file.symbols[i] = keepsRow ? previous : this.symbols.add(nameId));
      const container = containers[i];
      const set = (column: number, value: number): void => this.symbols.set(symbol, column, value);
      set(Column.Kind, declKinds.indexOf(row.kind));
      set(Column.Flags, row.flags);
      set(Column.File, file.slot);
      set(Column.Parent, row.parent < 0 ? -1 : file.symbols[row.parent]);
      set(Column.Decl, row.decl);
      set(Column.Container, container === undefined ? -1 : this.strings.intern(container));
      set(Column.Line, row.line);
      set(Column.At, row.at);
      set(Column.DocStart, row.docStart);
      set(Column.Start, row.start);
      set(Column.BodyStart, row.bodyStart);
      set(Column.End, row.end);
      set(Column.StartLine, row.startLine);
      set(Column.EndLine, row.endLine);
      set(Column.Shape, row.shape);
      set(Column.Ordinal, ordinal);
    });
    for (const symbol of kept.values()) this.symbols.remove(symbol);
    this.slots[file.slot] = file;
    this.byKey.set(key, file);
    if (!old) this.sortedKeys = undefined;
    this.sortedFiles = undefined;
    this.version++;
    return file;
  }

  removeFile(key: string): void {
    const file = this.byKey.get(key);
    if (!file) return;
    for (const symbol of file.symbols) this.symbols.remove(symbol);
    this.slots[file.slot] = undefined;
    this.byKey.delete(key);
    this.sortedKeys = this.sortedFiles = undefined;
    this.version++;
  }

  setEdges(file: SourceFile, resolved: Pick<SourceFile, 'edges' | 'frameworks' | 'lookups' | 'notes'>): void {
    Object.assign(file, resolved, { revision: Math.random() });
    this.byTarget.markChanged(file);
    this.unprovedByName.markChanged(file);
    this.version++;
  }

  private localId(symbol: SymbolRef): string {
    const name = this.qualifiedName(symbol) + (this.kindOf(symbol) === 'extension' ? '+' : '');
    return withOrdinal(name, this.symbols.get(symbol, Column.Ordinal));
  }

  private collect(index: EdgeIndex, key: number): Edge[] {
    const edges: Edge[] = [];
    index.forEach(key, (file, offset) => edges.push(readEdge(file, offset, this.strings)));
    return edges.sort(compareEdges);
  }
}

const withOrdinal = (name: string, ordinal: number): string => (ordinal > 1 ? `${name}~${ordinal}` : name);
