/** Columns that nothing names, in tables whose every query spells its columns out. */
import { schemaOf } from '../frameworks/database/replay';
import { symbolOfName } from '../frameworks/database/schema';
import type { Edge, SymbolRef } from '../graph/model';
import { cached } from '../protocol/cached';
import type { Codebase } from '../resolve/codebase';
import type { WordCounts } from './word-counts';

/** `*`, an insert by position, a whole row as a value, or a statement that is put together at run time. */
const hidesColumns =
  /(select|distinct|returning|,)\s*(\w+\.)?\*|\binto\s+\S+\s+(values|select)\b|json\w*\(|\bcopy\b|[$#]\{|\{\w*\}|%[sv]|["'`]\s*(\+|\.\s|\.\$)|\+=?\s*["'`]/i;
/** The database itself uses such a column. */
const constrained = /\b(primary|references|unique|check|generated|serial|identity)\b/i;

export interface KnownTable {
  symbol: SymbolRef;
  name: string;
  hasModel: boolean;
  columns: SymbolRef[];
}

export function tablesOf({ program }: Codebase): KnownTable[] {
  const ev = program.evaluator();
  const live = [...new Set([...schemaOf(ev).tables.values()].flat())].filter(({ droppedIn }) => !droppedIn);
  return live.flatMap((table) => {
    const [symbol, ...columns] = [table, ...table.columns.values()]
      .filter(({ droppedIn }) => !droppedIn)
      .map((named) => symbolOfName(named, ev))
      .map((decl) => (decl ? program.symbolOf(decl) : -1));
    const hasModel = table.models.length > 0;
    return symbol < 0 ? [] : [{ symbol, name: table.name, hasModel, columns: columns.filter((one) => one >= 0) }];
  });
}

export function unusedColumns(codebase: Codebase, tables: KnownTable[], counts: WordCounts) {
  const { graph } = codebase;
  const verdicts = new Map<SymbolRef, boolean>();
  const isPlain = ({ from, file }: Edge): boolean =>
    cached(verdicts, from, () => {
      const { start, end } = graph.info(from);
      const code = codebase.readText(file.key)?.slice(start, end) ?? '';
      return /\b(select|insert|update|delete|create|alter)\s/i.test(code) && !hidesColumns.test(code);
    });
  const judged = tables.filter(({ symbol, name, hasModel }) => {
    const sites = graph.edgesTo(symbol);
    const isQueried = sites.some(({ file }) => file.language !== 'sql' && file !== graph.fileOf(symbol));
    // A use of the table's name that has no edge may be a query that was not read.
    return !hasModel && isQueried && counts.anywhere(name) <= sites.length + 1 && sites.every(isPlain);
  });
  const unused = judged
    .flatMap(({ columns }) => columns)
    .filter((column) => {
      const { name, file, at } = graph.info(column);
      if (counts.anywhere(name) > 1 || graph.edgesTo(column).length > 0) return false;
      const [definition] = (codebase.readText(file.key) ?? '').slice(at, at + 300).split(/,(?!\s*\d)|;/, 1);
      return !constrained.test(definition);
    });
  return { unused, unjudged: tables.length - judged.length };
}
