import { distance } from 'fastest-levenshtein';
import { Flag, isCallable, isClassLike, isInDatabase } from '../facts/facts';
import { compareText, type Graph } from '../graph/graph';
import type { SymbolRef } from '../graph/model';
import { columnsNamed, firstDeclarationOf, storageOf } from '../graph/tables';
import type { Codebase } from '../resolve/codebase';
import { isGeneratedPath, isTestPath } from '../workspace/file-roles';
import { packOf } from '../workspace/repositories';
import { findFiles } from './paths';

/** Counting uses costs a lookup each, so a very common name has only this many of its candidates ranked by them. */
const maxRankedCandidates = 300;
const maxNearestNames = 6;

export interface FoundSymbol {
  symbol: SymbolRef;
  /** `symbol`, then what shares its file and qualified name: overloads, a getter's setter, a type's companion value. */
  symbols: SymbolRef[];
}

/** Every symbol that the query may mean. One in a checkout hides those in packs, and a pack hides its older versions. */
export function matchSymbols(codebase: Codebase, query: string): SymbolRef[] {
  const matches = matchEverywhere(codebase, query);
  const distances = matches.map((symbol): number => {
    const pack = packOf(codebase.repositories, codebase.graph.fileOf(symbol).repo);
    return pack ? (pack.isNewest ? 1 : 2) : 0;
  });
  const nearest = [0, 1, 2].find((one) => distances.includes(one));
  return matches.filter((_, i) => distances[i] === nearest);
}

function matchEverywhere(codebase: Codebase, query: string): SymbolRef[] {
  const { graph } = codebase;
  const text = query.trim();
  const byId = graph.byId(text);
  if (byId !== undefined) return [byId];
  const named = graph.named(text);
  if (named.length > 0) return named;

  const filesAt = (path: string) => findFiles(codebase, path).flatMap((key) => graph.file(key) ?? []);
  const place = /^(.+?):(\d+)(?:[:-]\d+)?$/.exec(text);
  if (place) {
    const line = Number(place[2]);
    return filesAt(place[1])
      .filter((file) => file.symbols.length > 0 && line >= 1 && line <= graph.info(file.symbols[0]).endLine)
      .flatMap((file) => graph.symbolAt(file, line) ?? []);
  }
  const inFile = /^(.+?\.\w+)(?:#|::?)(.+)$/.exec(text);
  const files = inFile ? filesAt(inFile[1]) : [];
  if (inFile && files.length > 0) {
    const exact = files.flatMap((file) => graph.byId(`${file.key}#${inFile[2]}`) ?? []);
    if (exact.length > 0) return exact;
    return matchQualified(graph, inFile[2]).filter((symbol) => files.includes(graph.fileOf(symbol)));
  }
  const qualified = matchQualified(graph, text);
  return qualified.length > 0 ? qualified : filesAt(text).flatMap((file) => file.symbols.at(0) ?? []);
}

/** Takes each language's way of writing a member: `Cart::total`, `Cart#total`, `(*Cart).Total`, `Cart.total()`. */
export function stepsOf(name: string): string[] {
  // A handler's name, such as `GET /books.json`, is one step whatever follows its first word.
  const handler = /^((?:[\w$]+\.)*)([A-Za-z]+ [^\s(].*)$/.exec(name);
  if (handler) return [...stepsOf(handler[1]), handler[2]];
  return name
    .replace(/^\(\*?([^()]+)\)|\(.*\)$/g, '$1')
    .split(/::|->|\.(?:prototype\.)?|(?<=[^.])#|[\\/]/)
    .filter(Boolean);
}

function matchQualified(graph: Graph, name: string): SymbolRef[] {
  const steps = stepsOf(name);
  const named = graph.named(steps.at(-1) ?? '');
  const wanted = steps.join('.');
  if (steps.length < 2) return named;
  const exact = named.filter((symbol) => graph.qualifiedName(symbol) === wanted);
  const columns = columnsNamed(graph, steps[steps.length - 2], steps[steps.length - 1]);
  if (exact.length + columns.length > 0) return [...new Set([...exact, ...columns])];
  // The qualifier may also be a module, or a package named after its folder.
  const matches = named.filter((symbol) => {
    const folders = graph.fileOf(symbol).key.split('/');
    const module = folders.pop()?.replace(/\.\w+$/, '');
    const own = graph.qualifiedName(symbol);
    return [`.${folders.join('.')}.${own}`, `.${folders.join('.')}.${module}.${own}`].some((full) =>
      full.endsWith(`.${wanted}`),
    );
  });
  return matches.length > 0 ? matches : inheritedMembers(graph, steps);
}

/** `Child.save` where only a base of `Child` declares `save`. */
function inheritedMembers(graph: Graph, steps: string[]): SymbolRef[] {
  const owners = graph.named(steps[steps.length - 2]).filter((owner) => isClassLike(graph.kindOf(owner)));
  const members = graph.named(steps[steps.length - 1]);
  return owners.flatMap((owner) => {
    const types = new Set([owner]);
    for (const type of types) {
      const edges = graph.edgesTo(type).filter((edge) => edge.kind === 'belongs');
      const parts = [type, ...edges.map((edge) => edge.from)];
      const found = members.filter((member) => parts.includes(graph.parentOf(member)));
      if (found.length > 0) return found;
      for (const edge of graph.edgesFrom(type)) if (edge.kind === 'extends' && edge.to >= 0) types.add(edge.to);
    }
    return [];
  });
}

/** `const Page = lazy(() => import('./Page'))` only stands for the `Page` in that file. */
function loadsNamesake(graph: Graph, symbol: SymbolRef, matches: SymbolRef[]): boolean {
  if (graph.kindOf(symbol) !== 'constant' || matches.length > maxRankedCandidates) return false;
  const loaded = graph
    .edgesFrom(symbol)
    .flatMap(({ kind, to }) => (kind === 'imports' && to >= 0 ? [graph.fileOf(to)] : []));
  return matches.some((other) => other !== symbol && loaded.includes(graph.fileOf(other)));
}

/** A table or a column is its first declaration, and a name that it shares with its model or field means that. */
function withoutStorage(graph: Graph, matches: SymbolRef[]): SymbolRef[] {
  if (!matches.some((symbol) => isInDatabase(graph.kindOf(symbol)))) return matches;
  const mapped = new Set(matches.filter((one) => !isInDatabase(graph.kindOf(one))).map((one) => storageOf(graph, one)));
  return matches.map((symbol) => firstDeclarationOf(graph, symbol)).filter((symbol) => !mapped.has(symbol));
}

export function groupNamesakes(graph: Graph, all: SymbolRef[]): SymbolRef[][] {
  const matches = withoutStorage(graph, all);
  const defined = matches.filter(
    (symbol) =>
      (!graph.hasFlag(symbol, Flag.Prototype) || isInDatabase(graph.kindOf(symbol))) &&
      !loadsNamesake(graph, symbol, matches),
  );
  const symbols = new Set(defined.length > 0 ? defined : matches);
  const groups = new Map<string, SymbolRef[]>();
  for (const symbol of symbols) {
    // Where a constructor bears its class's name, the name means the class.
    if (graph.kindOf(symbol) === 'constructor' && symbols.has(graph.parentOf(symbol))) continue;
    const key = `${graph.fileOf(symbol).key}#${graph.qualifiedName(symbol)}`;
    groups.set(key, [...(groups.get(key) ?? []), symbol]);
  }
  const weight = (symbol: SymbolRef): number => {
    const kind = graph.kindOf(symbol);
    return (isCallable(kind) || isClassLike(kind) ? 2 : 0) + (graph.hasFlag(symbol, Flag.Abstract) ? 0 : 1);
  };
  return [...groups.values()].map((group) => group.sort((a, b) => weight(b) - weight(a)));
}

/** Hand-written product code before tests and generated code, then the most used first. */
export function rankSymbols(graph: Graph, symbols: SymbolRef[]): SymbolRef[] {
  const scored = symbols.map((symbol) => {
    const { path } = graph.fileOf(symbol);
    return { symbol, aside: isTestPath(path) || isGeneratedPath(path) ? 1 : 0, uses: 0 };
  });
  scored.sort((a, b) => a.aside - b.aside);
  for (const entry of scored.slice(0, maxRankedCandidates)) entry.uses = graph.edgesTo(entry.symbol).length;
  return scored.sort((a, b) => a.aside - b.aside || b.uses - a.uses).map(({ symbol }) => symbol);
}

export function nearestSymbols(graph: Graph, query: string): SymbolRef[] {
  const steps = stepsOf(query.trim());
  const wanted = (steps.at(-1) ?? '').toLowerCase();
  const allowed = Math.max(1, Math.floor(wanted.length / 3));
  const near: { name: string; edits: number }[] = [];
  for (let id = 0; id < graph.strings.size; id++) {
    const name = graph.strings.text(id);
    const lower = name.toLowerCase();
    const edits = Math.abs(lower.length - wanted.length) <= allowed ? distance(lower, wanted) : Infinity;
    if (edits <= allowed) near.push({ name, edits });
    else if (wanted.length > 3 && lower.includes(wanted)) near.push({ name, edits: allowed + name.length });
  }
  near.sort((a, b) => a.edits - b.edits || compareText(a.name, b.name));
  const whole = steps.join('.').toLowerCase();
  const found: { symbol: SymbolRef; edits: number }[] = [];
  for (const { name, edits } of near) {
    if (found.length >= maxRankedCandidates) break;
    for (const symbol of rankSymbols(graph, graph.named(name))) {
      const qualifiedEdits = steps.length > 1 ? distance(graph.qualifiedName(symbol).toLowerCase(), whole) : 0;
      found.push({ symbol, edits: edits + qualifiedEdits });
    }
    if (steps.length === 1 && found.length >= maxNearestNames) break;
  }
  return found
    .sort((a, b) => a.edits - b.edits)
    .slice(0, maxNearestNames)
    .map(({ symbol }) => symbol);
}
