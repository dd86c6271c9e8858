import { grown, shared } from './growable';
import type { SymbolRef } from './model';

export const Column = {
  Name: 0,
  Kind: 1,
  Flags: 2,
  /** The file's slot; -1 marks a free row. */
  File: 3,
  Parent: 4,
  Decl: 5,
  /** The string that other files look the symbol up under, such as its package; -1 if there is none. */
  Container: 6,
  Line: 7,
  At: 8,
  DocStart: 9,
  Start: 10,
  BodyStart: 11,
  End: 12,
  StartLine: 13,
  EndLine: 14,
  Shape: 15,
  /** Counts the symbols of the same qualified name in the file, from 1. */
  Ordinal: 16,
  NextWithName: 17,
} as const;
const width = 18;

/** Symbols as rows of one typed array, chained by name. */
export class SymbolTable {
  constructor(
    private cells: Int32Array = new Int32Array(0),
    /** By a name's id: its first symbol plus one. */
    private firstWithName: Int32Array = new Int32Array(0),
    private readonly free: SymbolRef[] = [],
    /** Every symbol is below this. */
    public limit = cells.length / width,
  ) {}

  get(symbol: SymbolRef, column: number): number {
    return this.cells[symbol * width + column];
  }

  set(symbol: SymbolRef, column: number, value: number): void {
    this.cells[symbol * width + column] = value;
  }

  add(nameId: number): SymbolRef {
    const symbol = this.free.pop() ?? this.limit++;
    this.cells = grown(this.cells, this.limit * width);
    this.firstWithName = grown(this.firstWithName, nameId + 1);
    this.set(symbol, Column.Name, nameId);
    this.set(symbol, Column.NextWithName, this.firstWithName[nameId] - 1);
    this.firstWithName[nameId] = symbol + 1;
    return symbol;
  }

  remove(symbol: SymbolRef): void {
    const nameId = this.get(symbol, Column.Name);
    const next = this.get(symbol, Column.NextWithName);
    let previous = this.firstWithName[nameId] - 1;
    if (previous === symbol) this.firstWithName[nameId] = next + 1;
    else {
      while (this.get(previous, Column.NextWithName) !== symbol) previous = this.get(previous, Column.NextWithName);
      this.set(previous, Column.NextWithName, next);
    }
    this.set(symbol, Column.File, -1);
    this.free.push(symbol);
  }

  hasName(nameId: number): boolean {
    return this.firstWithName[nameId] > 0;
  }

  someWithName(nameId: number, test: (symbol: SymbolRef) => boolean): boolean {
    if (!this.hasName(nameId)) return false;
    for (let symbol = this.firstWithName[nameId] - 1; symbol >= 0; symbol = this.get(symbol, Column.NextWithName))
      if (test(symbol)) return true;
    return false;
  }

  /** In no particular order. With `containerId`, only the symbols of that container. */
  withName(nameId: number, containerId?: number): SymbolRef[] {
    const found: SymbolRef[] = [];
    if (nameId < 0 || nameId >= this.firstWithName.length) return found;
    for (let symbol = this.firstWithName[nameId] - 1; symbol >= 0; symbol = this.get(symbol, Column.NextWithName)) {
      if (containerId === undefined || this.get(symbol, Column.Container) === containerId) found.push(symbol);
    }
    return found;
  }

  /** Moves the table to memory that threads can read. */
  share(): void {
    [this.cells, this.firstWithName] = [shared(this.cells.subarray(0, this.limit * width)), shared(this.firstWithName)];
  }

  /** The constructor's arrays, cut to what is in use. */
  arrays(): [Int32Array, Int32Array, Int32Array] {
    return [this.cells.subarray(0, this.limit * width), this.firstWithName, Int32Array.from(this.free)];
  }
}
