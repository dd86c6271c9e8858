// What the entries of the table of test runners share.
import type { SourceFile, SymbolRef } from '../../graph/model';
import { folderOf, foldersUp } from '../../languages/kit/paths';
import type { Codebase } from '../../resolve/codebase';
import { casesIn, type TestCase } from './conventions';

/** A file to run, or some cases of it. */
export interface Target {
  file: SourceFile;
  /** From the folder that the command runs in. It cannot be taken for an option. */
  path: string;
  only?: TestCase[];
}

export interface Runner {
  /** The folder to run a file's tests in; undefined if they are not this runner's. */
  folderFor(file: SourceFile, codebase: Codebase): string | undefined;
  /** Targets can share a command only if this gives the same for them. */
  groupOf?(target: Target, codebase: Codebase): string;
  /** The program and its arguments, unquoted. */
  command(targets: Target[], folder: string, codebase: Codebase): string[];
}

/** The files with a matching name in the folders above a file, the nearest first. */
export function filesAbove({ program }: Codebase, key: string, name: RegExp): string[] {
  return foldersUp(folderOf(key)).flatMap((folder) =>
    program.tree.filesIn(folder).filter((other) => name.test(other.slice(folder.length + 1))),
  );
}

export function folderWith(codebase: Codebase, key: string, name: RegExp): string | undefined {
  return filesAbove(codebase, key, name).map(folderOf).at(0);
}

/** For a runner of some languages that is run beside the nearest file with such a name. */
export const beside =
  (languages: string[], name: RegExp): Runner['folderFor'] =>
  (file, codebase) =>
    languages.includes(file.language) ? folderWith(codebase, file.key, name) : undefined;

export const functionsOf = ({ file, only }: Target, codebase: Codebase): SymbolRef[] =>
  only?.flatMap(({ symbol }) => symbol ?? []) ?? casesIn(codebase, file);

export const textOf = (codebase: Codebase, key: string): string =>
  codebase.files.has(key) ? (codebase.readText(key) ?? '') : '';

/** A regular expression that matches any one of the texts, in the syntax that JavaScript, Go and PHP share. */
export function anyOf(texts: string[]): string {
  return `(${[...new Set(texts)].map((text) => text.replace(/[$()*+./?[\\\]^{|}]/g, '\\$&')).join('|')})`;
}
