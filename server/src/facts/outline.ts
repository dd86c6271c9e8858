import { Flag, has, type Decl, type DeclKind } from './facts';

/** One row of the symbol table. The first is the file's module. */
export interface OutlineSymbol {
  name: string;
  kind: DeclKind;
  flags: number;
  /** Position of the enclosing symbol in the outline, or -1. */
  parent: number;
  /** Position in the file's `decls`. */
  decl: number;
  line: number;
  at: number;
  docStart: number;
  start: number;
  bodyStart: number;
  end: number;
  startLine: number;
  endLine: number;
  /** A hash of a function's parameter and result types as written, for structural matching. */
  shape: number;
}

/** The part of a file's facts that the graph needs, readable without unpacking the rest. */
export interface Outline {
  dialect: string;
  namespace: string;
  problem: string;
  symbols: OutlineSymbol[];
  /** Pairs of a lookup and a hash of all that other files can learn from it, sorted by lookup. See `surfaceOf`. */
  surface: Uint32Array;
  /** See `wordFilterOf`. */
  words: Uint32Array;
}

/** Whether a declaration has a row in the symbol table. */
export const isSymbol = (decl: Decl): boolean =>
  !has(decl, Flag.Hidden) || decl.kind === 'module' || decl.kind === 'extension' || decl.kind === 'registration';
