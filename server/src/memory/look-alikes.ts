/** Finds where anchored code may have gone, by its fingerprint. */
import path from 'node:path';
import type { SourceFile, SymbolRef } from '../graph/model';
import type { Codebase } from '../resolve/codebase';
import { fingerprint, likeness, type Fingerprint } from './fingerprint';
import type { Anchor } from './memory-file';

/** Each of these bounds the files read for one lost anchor; past them it counts as gone. */
const maxNamesakes = 200;
const maxFilesRead = 300;
const maxFilesScanned = 20_000;

export interface LookAlike<Target> {
  target: Target;
  /** Its fingerprint is equal, not just similar. */
  exact: boolean;
  likeness: number;
  keepsName: boolean;
}

const indented = (file: string): boolean => /\.(pyi?|ya?ml)$/.test(file);

/** The graph makes a new `SourceFile` whenever a file's text changes. */
const symbolPrints = new WeakMap<SourceFile, { text: string; prints: Map<SymbolRef, Fingerprint> }>();

export function symbolPrint(codebase: Codebase, symbol: SymbolRef): Fingerprint {
  const { file, name, start, end } = codebase.graph.info(symbol);
  const known = symbolPrints.get(file) ?? { text: codebase.readText(file.key) ?? '', prints: new Map() };
  symbolPrints.set(file, known);
  const print =
    known.prints.get(symbol) ?? fingerprint(known.text.slice(start, end), { name, indented: indented(file.path) });
  known.prints.set(symbol, print);
  return print;
}

const filePrints = new WeakMap<Codebase, Map<string, { stamp?: string; print?: Fingerprint }>>();

/** Undefined for a file that is not text. */
export function filePrint(codebase: Codebase, key: string): Fingerprint | undefined {
  const prints = filePrints.get(codebase) ?? new Map<string, { stamp?: string; print?: Fingerprint }>();
  filePrints.set(codebase, prints);
  const stamp = codebase.files.get(key)?.stamp;
  const known = prints.get(key);
  if (known && known.stamp === stamp) return known.print;
  const text = codebase.readText(key);
  const print = text === undefined ? undefined : fingerprint(text, { indented: indented(key) });
  prints.set(key, { stamp, print });
  return print;
}

export const heightOf = (codebase: Codebase, symbol: SymbolRef): number => {
  const { startLine, endLine } = codebase.graph.info(symbol);
  return endLine - startLine + 1;
};

/** The files of one type in `key`'s repository, those that share most of its folders first. */
function neighbours(codebase: Codebase, key: string): string[] {
  const folders = key.split('/').slice(0, -1);
  const extension = path.posix.extname(key);
  const byDepth: string[][] = folders.map(() => []);
  const prefixes = folders.map((_, i) => `${folders.slice(0, i + 1).join('/')}/`);
  for (const other of codebase.files.keys()) {
    if (other.endsWith(extension)) byDepth[prefixes.findLastIndex((prefix) => other.startsWith(prefix))]?.push(other);
  }
  return byDepth.reverse().flatMap((keys) => keys.sort());
}

/** Symbols of its name anywhere, all of its file, and those of its kind and height nearby. */
export function symbolsLike(codebase: Codebase, anchor: Anchor, key: string, name: string): LookAlike<SymbolRef>[] {
  const { graph } = codebase;
  const nearest = new Set(graph.named(name).slice(0, maxNamesakes));
  for (const symbol of graph.file(key)?.symbols ?? []) if (graph.isListed(symbol)) nearest.add(symbol);
  const candidates = new Set(nearest);
  let filesRead = 0;
  for (const other of anchor.sketch ? neighbours(codebase, key).slice(0, maxFilesScanned) : []) {
    const sameBuild = [...(graph.file(other)?.symbols ?? [])].filter(
      (symbol) => graph.kindOf(symbol) === anchor.kind && heightOf(codebase, symbol) === anchor.lines,
    );
    for (const symbol of sameBuild) candidates.add(symbol);
    if (sameBuild.length > 0 && ++filesRead >= maxFilesRead) break;
  }
  return [...candidates].map((target) => {
    const print = symbolPrint(codebase, target);
    return {
      target,
      exact: print.hash === anchor.hash,
      likeness: nearest.has(target) ? likeness(anchor.sketch, print.sketch) : 0,
      keepsName: graph.nameOf(target) === name,
    };
  });
}

export function filesLike(codebase: Codebase, anchor: Anchor, key: string): LookAlike<string>[] {
  const stemOf = (file: string): string => path.posix.parse(file).name;
  const repo = key.slice(0, key.indexOf('/') + 1);
  const namesakes = [...codebase.files.keys()].filter(
    (other) => other.startsWith(repo) && other.includes(stemOf(key)) && stemOf(other) === stemOf(key),
  );
  const others = anchor.sketch ? neighbours(codebase, key).slice(0, maxFilesRead) : [];
  return [...new Set([...namesakes.slice(0, maxNamesakes), ...others])].map((target) => {
    const print = filePrint(codebase, target);
    const keepsName = stemOf(target) === stemOf(key);
    return {
      target,
      exact: print !== undefined && print.hash === anchor.hash,
      likeness: keepsName ? likeness(anchor.sketch, print?.sketch) : 0,
      keepsName,
    };
  });
}

/** The likeness from which changed code counts as the same code: under its own name, and under another. */
const sameNameLikeness = 0.35;
const newNameLikeness = 0.6;

/** Whether a look-alike could be taken for the anchored code. */
export const isPlausible = (anchor: Anchor, { exact, likeness, keepsName }: LookAlike<unknown>): boolean =>
  exact ? keepsName || anchor.sketch !== undefined : likeness >= (keepsName ? sameNameLikeness : newNameLikeness);

/** The one best look-alike. A tie is no answer: a note on the wrong code is worse than a stale one. */
export function successor<Target>(anchor: Anchor, candidates: LookAlike<Target>[]): LookAlike<Target> | undefined {
  const score = ({ exact, likeness, keepsName }: LookAlike<Target>): number =>
    (exact ? 4 : likeness) + (keepsName ? 1 : 0);
  const [best, second] = candidates.filter((one) => isPlausible(anchor, one)).sort((a, b) => score(b) - score(a));
  return second && score(best) - score(second) < 0.1 ? undefined : best;
}
