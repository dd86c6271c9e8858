import type { Engine } from '../../engine/engine';
import type { SymbolRef } from '../../graph/model';
import { Column } from '../../graph/symbol-table';
import { Tier, tierOf } from '../../lookup/file-order';
import { SourceText } from '../../lookup/source';
import { enclosingSymbols, type Found } from '../../lookup/text-matches';
import { largestPassing, plural } from '../shared/answer-writer';
import { shownPath } from '../shared/describe';
import { foldedRows, type Counted } from './fold';
import { readWhole } from './service';

/** Whether rows fit in a share of the answer. */
export type Room = (rows: string[], share?: number) => boolean;

export interface Context {
  before: number;
  after: number;
}

/** In a flood, the first files show this many lines each in this share of the answer, and the rest are counted. */
const linesPerFileInFlood = 3;
const shareOfLinesInFlood = 0.55;
const shareOfLinesBesideCounts = 0.8;

export const countsOf = (engine: Engine, found: Found[]): Counted[] =>
  found.map(({ file, count }) => ({ path: shownPath(engine, file), count }));

export const totalOf = (found: Found[]): number => found.reduce((sum, { count }) => sum + count, 0);

/** The symbol to name above a line; -1 at the top level. A line that declares a symbol names it, so its parent is meant. */
function holderOf({ graph }: Engine, symbol: SymbolRef | undefined, line: number): SymbolRef {
  let holder = symbol ?? -1;
  while (holder >= 0 && (!graph.isListed(holder) || graph.symbols.get(holder, Column.Line) === line))
    holder = graph.parentOf(holder);
  return holder;
}

/** A file's path, then its first `most` matches, each group under the symbol that holds it. */
function fileBlock(engine: Engine, found: Found, source: SourceText, most: number, context: Context): string[] {
  const hits = found.hits.slice(0, most);
  const lines = hits.map(({ line }) => line);
  const symbols = enclosingSymbols(engine.graph, found.file.key, lines);
  const rows = [shownPath(engine, found.file)];
  let [printed, lastHolder] = [0, -1];
  const around = (from: number, to: number): void => {
    for (let line = Math.max(from, printed + 1); line <= Math.min(to, source.lineCount); printed = line++) {
      const text = source.excerptOfLine(line);
      if (text !== '') rows.push(`${line}-${text}`);
    }
  };
  hits.forEach(({ line, at }, i) => {
    const holder = holderOf(engine, symbols[i], line);
    if (holder !== lastHolder) rows.push(holder < 0 ? '@' : `@${engine.graph.qualifiedName(holder)}`);
    lastHolder = holder;
    around(line - context.before, line - 1);
    rows.push(`${line}:${source.excerpt(at)}`);
    printed = line;
    around(line + 1, Math.min(line + context.after, (lines[i + 1] ?? Infinity) - 1));
  });
  return found.count > hits.length ? [...rows, `+${found.count - hits.length} more`] : rows;
}

/**
 * The matches in the most detail that fits. First tests and the like are folded to counts, then each file shows fewer
 * lines, and at last only the first files show any. `maxRows` is more than can fit.
 */
export function matchRows(engine: Engine, found: Found[], context: Context, fits: Room, maxRows: number): string[] {
  const sources = new Map<Found, SourceText>();
  const sourceOf = (one: Found): SourceText => {
    const text = sources.has(one) ? '' : readWhole(engine, one.file.key);
    const source = sources.get(one) ?? new SourceText(typeof text === 'string' ? text : '');
    sources.set(one, source);
    return source;
  };
  const blocks = (files: Found[], most: number): string[] =>
    files.flatMap((one) => fileBlock(engine, one, sourceOf(one), most, context));
  const blocksFit = (files: Found[], most: number, share: number): boolean =>
    files.reduce((sum, { count }) => sum + 1 + Math.min(count, most), 0) <= maxRows * share &&
    fits(blocks(files, most), share);
  const withRest = (shown: number, most: number): string[] => {
    const [rows, rest] = [blocks(found.slice(0, shown), most), found.slice(shown)];
    const advice = 'narrow with paths or globs, or raise budget';
    if (rest.length === 0) return [...rows, `… ${advice}`];
    rows.push(`… ${plural(totalOf(rest), 'line')} in ${plural(rest.length, 'more file')}; ${advice}:`);
    return [...rows, ...foldedRows(countsOf(engine, rest), (folded) => fits([...rows, ...folded]))];
  };

  if (blocksFit(found, Infinity, 1)) return blocks(found, Infinity);
  const main = found.filter(({ file }) => tierOf(file) <= Math.max(Tier.OtherText, tierOf(found[0].file)));
  const share = main.length < found.length ? shareOfLinesBesideCounts : 0.97;
  const most = largestPassing(maxRows, (count) => blocksFit(main, count, share));
  if (most > 0) return withRest(main.length, most);
  const shown = largestPassing(Math.min(main.length, maxRows / 4), (count) =>
    blocksFit(main.slice(0, count), linesPerFileInFlood, shareOfLinesInFlood),
  );
  return withRest(shown, linesPerFileInFlood);
}
