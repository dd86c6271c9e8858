import type { DeclKind } from '../facts/facts';

/** A row of the symbol table. It lasts while the symbol does, and is reused afterwards; `Graph.idOf` is the lasting name. */
export type SymbolRef = number;

export interface SourceFile {
  /** Position in the graph's file table. */
  slot: number;
  /** `repo/path`, which names a file across the workspace. */
  key: string;
  repo: string;
  path: string;
  language: string;
  /** The package or namespace that the file declares. */
  namespace: string;
  /** Identifies the content that was indexed. */
  hash: string;
  status: 'indexed' | 'partial' | 'skipped';
  reason: string;
  /** In source order, the file's module first. Empty for a skipped file. */
  symbols: Int32Array;
  /** Rows in the layout of `edge-rows.ts`. */
  edges: Int32Array;
  /** The frameworks that some of these edges name, by position. */
  frameworks: string[];
  surface: Uint32Array;
  /** A filter of the words in its text. Empty for a skipped file. */
  words: Uint32Array;
  /** Sorted hashes of the names and paths that resolving this file looked up, failures included. */
  lookups: Uint32Array;
  /** Caveats from resolving, such as a dependency's version that the checkout does not satisfy. */
  notes: ResolutionNote[];
  /** Chosen anew whenever the file is added or resolved, so that caches can compare it across processes. */
  revision: number;
}

export interface ResolutionNote {
  /** The note concerns edges into files whose key starts with this. */
  about: string;
  text: string;
}

export interface SymbolInfo {
  ref: SymbolRef;
  name: string;
  kind: DeclKind;
  flags: number;
  file: SourceFile;
  /** The line and the offset of the name. */
  line: number;
  at: number;
  startLine: number;
  endLine: number;
  /** UTF-16 offsets: the comment above starts at `docStart`, the signature runs from `start` to `bodyStart`. */
  docStart: number;
  start: number;
  bodyStart: number;
  end: number;
}

/** `belongs` ties an extension to the type it extends, and is never shown. */
export const edgeKinds = [
  'calls',
  'instantiates',
  'references',
  'imports',
  'extends',
  'implements',
  'overrides',
  'belongs',
] as const;
export type EdgeKind = (typeof edgeKinds)[number];

export const confidences = ['exact', 'inferred', 'possible'] as const;
export type Confidence = (typeof confidences)[number];

export interface Edge {
  kind: EdgeKind;
  /** The innermost symbol around the site. */
  from: SymbolRef;
  /** -1 when the target is unproved or outside the workspace. */
  to: SymbolRef;
  /** The name as written at the site. */
  name: string;
  file: SourceFile;
  line: number;
  /** The UTF-16 offset of the name. */
  at: number;
  confidence: Confidence;
  /** The site assigns to the target. */
  writes: boolean;
  /** The reference is a component's tag. */
  renders?: true;
  /** As a hop, the reference leads to a table or to a constant that holds SQL. */
  queries?: true;
  /** A call that no override can take, such as one through `super`. */
  direct: boolean;
  /** For a target outside the workspace: its module and the steps from there, such as `axios#create().get`. */
  external?: string;
  /**
   * `dispatch`: from a call of a base method to an implementation. `contract`: across an API.
   * `assignment`: from a field or variable to a function that it holds.
   */
  via?: 'dispatch' | 'contract' | 'assignment';
  /** The framework whose convention produced this edge. */
  framework?: string;
  /** The contract's id, with `via: 'contract'`. */
  contract?: string;
}

export const isCall = (edge: Edge): boolean => edge.kind === 'calls' || edge.kind === 'instantiates';
/** Rendering a component runs it, as a call does, and a query reaches its table. */
export const runsTarget = (edge: Edge): boolean => isCall(edge) || edge.renders === true || edge.queries === true;
