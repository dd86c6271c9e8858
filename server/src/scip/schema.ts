// The part of SCIP's messages that Clew reads or writes.
import { parse } from 'protobufjs';
import type { DeclKind } from '../facts/facts';

const { root } = parse(`syntax = "proto3";
message Index { Metadata metadata = 1; repeated Document documents = 2; repeated Information externalSymbols = 3; }
message Metadata { Tool toolInfo = 2; string projectRoot = 3; int32 textEncoding = 4; }
message Tool { string name = 1; string version = 2; }
message Document {
  string relativePath = 1; repeated Occurrence occurrences = 2; repeated Information symbols = 3; string language = 4;
  string text = 5; int32 positionEncoding = 6;
}
message Occurrence {
  repeated int32 range = 1; string symbol = 2; int32 roles = 3; repeated int32 enclosingRange = 7;
  OnLine onLine = 8; OverLines overLines = 9; OnLine enclosingOnLine = 10; OverLines enclosingOverLines = 11;
}
message OnLine { int32 line = 1; int32 start = 2; int32 end = 3; }
message OverLines { int32 line = 1; int32 start = 2; int32 endLine = 3; int32 end = 4; }
message Information {
  string symbol = 1; repeated string documentation = 3; repeated Relationship relationships = 4; int32 kind = 5;
  string displayName = 6; Document signature = 7;
}
message Relationship { string symbol = 1; bool isReference = 2; bool isImplementation = 3; }`);

export const indexMessage = root.lookupType('Index');

export interface Index {
  metadata: { toolInfo: { name: string; version: string } | null; projectRoot: string; textEncoding: number } | null;
  documents: Document[];
  externalSymbols: Information[];
}

export interface Document {
  relativePath: string;
  occurrences: Occurrence[];
  symbols: Information[];
  language: string;
  text?: string;
  positionEncoding: number;
}

/** Lines and columns count from 0. Without `endLine` it ends on its line. */
export interface Span {
  line: number;
  start: number;
  endLine?: number;
  end: number;
}

export interface Occurrence {
  range: number[];
  symbol: string;
  roles: number;
  enclosingRange?: number[];
  /** Newer indexers write these in place of the lists. */
  onLine?: Span | null;
  overLines?: Span | null;
  enclosingOnLine?: Span | null;
  enclosingOverLines?: Span | null;
}

export interface Information {
  symbol: string;
  documentation?: string[];
  relationships?: { symbol: string; isReference: boolean; isImplementation: boolean }[];
  kind?: number;
  displayName: string;
  signature?: Pick<Document, 'language' | 'text'> | null;
}

export const Role = { Definition: 1, Import: 2, Write: 4, Forward: 64 } as const;
export const Encoding = { Utf8: 1, Utf16: 2, Utf32: 3 } as const;

/** SCIP's kinds for each of Clew's. The first is the one that is written. */
export const kindCodes: Partial<Record<DeclKind, number[]>> = {
  module: [16],
  namespace: [30, 29, 35, 36, 64],
  class: [7, 62, 75, 85],
  interface: [21, 42, 86],
  struct: [49, 28, 59],
  enum: [11],
  trait: [53, 56],
  type: [55, 54, 3, 10, 57, 73],
  function: [17, 34, 40, 65],
  method: [26, 18, 45, 47, 66, 67, 68, 69, 70, 71, 74, 76, 80],
  constructor: [9],
  field: [15, 41, 13, 72, 77, 78, 79, 81],
  variable: [61, 60, 82],
  constant: [8, 12],
  macro: [25],
  object: [33],
};
