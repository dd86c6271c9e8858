// The rows behind a pack's views of packages, files, symbols and edges. They are for people's SQL; Clew never reads them.
import type { SqlValue } from 'sql.js';
import { Flag } from '../facts/facts';
import type { SymbolRef } from '../graph/model';
import { cached } from '../protocol/cached';
import type { Replica } from '../resolve/codebase';
import type { Package } from '../resolve/packages';
import type { PackWriter } from './pack-writer';

/** A site is one number: its target times this, and its type in the last digits. A symbol is counted from the source. */
const edgeTypes = 100;

export const withoutRepo = (key: string): string => (key.includes('/') ? key.slice(key.indexOf('/') + 1) : '');

export function writeGraphTables(out: PackWriter, { graph, program }: Replica): void {
  const numbering = <Key>(table: string, rowOf: (key: Key) => SqlValue[]): ((key: Key) => number) => {
    const numbers = new Map<Key, number>();
    return (key) =>
      cached(numbers, key, () => {
        out.insert(table, [numbers.size + 1, ...rowOf(key)]);
        return numbers.size + 1;
      });
  };
  const word = numbering<string>('_words', (text) => [text]);
  const edgeType = numbering<string>('_edge_types', (text) => JSON.parse(text) as SqlValue[]);
  const packageNumber = numbering<Package>('_packages', (one) => [
    one.ecosystem,
    one.name,
    one.version,
    withoutRepo(one.folder),
  ]);
  for (const one of program.packages.all) {
    packageNumber(one);
    for (const name of new Set(one.dependencies)) out.insert('dependencies', [one.name, one.ecosystem, name]);
  }
  const numbers = new Map<SymbolRef, number>();
  graph.files().forEach(({ key, path, language, status, symbols }, i) => {
    const lines = symbols.length > 0 ? graph.info(symbols[0]).endLine : null;
    const owner = program.packages.packageOf(key);
    out.insert('_files', [i + 1, path, language, status, lines, owner.ecosystem ? packageNumber(owner) : null]);
    for (const symbol of symbols) {
      const { name, kind, line, endLine } = graph.info(symbol);
      const qualified = graph.qualifiedName(symbol);
      const outer = qualified.length > name.length ? word(qualified.slice(0, -name.length - 1)) : null;
      const suffix = symbol === symbols[0] ? null : graph.idOf(symbol).slice(key.length + 1 + qualified.length);
      const exported = Number(graph.hasFlag(symbol, Flag.Exported));
      numbers.set(symbol, numbers.size + 1);
      out.insert('_symbols', [
        numbers.size,
        i + 1,
        outer,
        word(name),
        suffix,
        word(kind),
        line,
        endLine - line,
        exported,
      ]);
    }
  });
  for (const [symbol, number] of numbers) {
    // A list for each line, which comes first and is counted from the symbol's own. A row for each site would double the pack.
    const sites = new Map<number, number[]>();
    const first = graph.info(symbol).line;
    for (const { to, external, kind, confidence, framework, line } of graph.edgesFrom(symbol)) {
      if ((to < 0 && external === undefined) || kind === 'belongs') continue;
      const target = external === undefined ? (numbers.get(to) as number) - number : word(external);
      const type = edgeType(JSON.stringify([Number(to < 0), kind, confidence, framework]));
      if (type >= edgeTypes) throw new Error('The pack has more types of edge than its format allows.');
      cached(sites, line, () => [line - first]).push(target * edgeTypes + (target < 0 ? -type : type));
    }
    if (sites.size > 0) out.insert('_edges', [number, JSON.stringify([...sites.values()])]);
  }
}
