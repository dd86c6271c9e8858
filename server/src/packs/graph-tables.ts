// The rows behind a pack's views of packages, files, symbols and edges. They are for people's SQL; Clew never reads them.
import type { SqlValue } from 'sql.js';
import { Flag } from '../facts/facts';
import type { SymbolRef } from '../graph/model';
import { cached } from '../protocol/cached';
import type { Replica } from '../resolve/codebase';
import type { Package } from '../resolve/packages';
import type { PackWriter } from './pack-writer';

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
    const edges = graph
      .edgesFrom(symbol)
      .filter(({ to, external, kind }) => (to >= 0 || external) && kind !== 'belongs');
    const sites = edges.map(({ to, external = '', kind, confidence, framework, line }) => ({
      target: to < 0 ? word(external) : (numbers.get(to) as number) - number,
      type: edgeType(JSON.stringify([Number(to < 0), kind, confidence, framework])) - 1,
      line: line - graph.info(symbol).line,
    }));
    if (sites.length > 0) out.insert('_edges', [number, ...foldedSites(sites)]);
  }
}

/** A row for each site would double the pack, so each is one number in a list, in as few digits as its row allows. */
function foldedSites(sites: readonly { target: number; type: number; line: number }[]): SqlValue[] {
  const top = sites.reduce((least, { line }) => Math.min(least, line), Infinity);
  const lines = sites.reduce((most, { line }) => Math.max(most, line - top + 1), 0);
  const types = sites.reduce((most, { type }) => Math.max(most, type + 1), 0);
  const numbers = sites.map(
    ({ target, type, line }) => (target < 0 ? -1 : 1) * ((Math.abs(target) * lines + line - top) * types + type),
  );
  return [top, lines, types, JSON.stringify(numbers)];
}
