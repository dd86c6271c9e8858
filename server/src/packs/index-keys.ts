// The keys under which a catalogue finds packs. Catalogues hold them, so their spelling is part of both formats.
import { isParameter, segmentsOf } from '../contracts/addresses';
import { kindOfId, type Role } from '../contracts/model';
import { Flag, has } from '../facts/facts';
import type { Replica } from '../resolve/codebase';
import { foldName, termsOf } from '../search/words';

/** How a pack has a key. The bits above these count the symbols with a search term, up to 31. */
export const Mark = {
  /** A symbol or a file has this name. */
  Declared: 1,
  /** A site of this name may mean something in another repository. */
  Open: 2,
  /** It is a word of some text. */
  Written: 4,
  Provided: 8,
  Consumed: 16,
} as const;
const countShift = 5;
export const countOf = (marks: number): number => marks >> countShift;

/** Longer words are hashes and data. */
const words = /\b[A-Za-z_]\w{1,59}\b/g;
export const wordsOf = (text: string): string[] => text.match(words) ?? [];

export const termKey = (term: string): string => `~${term}`;

/** The name that an external path ends in. A module that is used whole, as in `lib()`, is `default`. */
export const nameOfExternal = (path: string): string =>
  /#.*?([\p{L}\p{N}_$]+)[^\p{L}\p{N}_$]*$/u.exec(path)?.[1] ?? 'default';

export const rootKey = 'http:/';

/**
 * A route's key is its last fixed segment and the number after it, since the two sides may disagree on all before it.
 * A request may fill a parameter with a fixed segment, so it has a key for each of its last few.
 */
export function contractKeys(id: string, role: Role): string[] {
  const [kind, last] = [kindOfId(id), id.slice(id.lastIndexOf('::') + 2)];
  if (kind !== 'http') return [`${kind}:${foldName(last)}`];
  const segments = segmentsOf(last).reverse();
  const keys = segments.flatMap((segment, i) => (isParameter(segment) ? [] : `http:${foldName(segment)}/${i}`));
  if (segments.every((segment) => segment === '')) return [rootKey];
  return keys.slice(0, role === 'provider' ? 1 : 3);
}

/** `Provided` by a pack with the service's proto, and `Consumed` by one whose code may serve or call it. */
export const serviceKey = (name: string): string => `grpc-service:${foldName(name)}`;
/** A pack's manifests deploy or address a service of this name. With no name, under any. */
export const unitKey = (name = ''): string => `unit:${foldName(name)}`;
export const serviceOfId = (id: string): string | undefined => /^grpc::(?:[\w.]*\.)?(\w+)::/.exec(id)?.[1];

/** Of a codebase that is one repository. */
export function keysOf(
  { graph, program }: Replica,
  texts: Iterable<string>,
  contracts: readonly { id: string; role: Role }[],
  { services, units }: Record<'services' | 'units', readonly string[]>,
): [string, number][] {
  const keys = new Map<string, number>();
  const mark = (key: string, bit: number): void => void keys.set(key, (keys.get(key) ?? 0) | bit);
  for (const text of texts) for (const word of new Set(wordsOf(text))) mark(word, Mark.Written);
  for (const file of graph.files()) {
    for (const symbol of file.symbols) {
      if (symbol !== file.symbols[0] && !graph.isListed(symbol)) continue;
      const name = graph.nameOf(symbol);
      mark(name, Mark.Declared);
      for (const key of termsOf(name).map(termKey))
        keys.set(key, Math.min(countOf(keys.get(key) ?? 0) + 1, 31) << countShift);
    }
    const settled = new Set<number>();
    for (const { to, at, name, external } of graph.edgesIn(file)) {
      if (to >= 0 && !graph.hasFlag(to, Flag.Prototype)) settled.add(at);
      else for (const one of external === undefined ? [name] : [name, nameOfExternal(external)]) mark(one, Mark.Open);
    }
    // A reference to something outside the workspace leaves no edge.
    for (const { use, kind, at, name, decl } of program.factsOnce(file)?.exprs ?? []) {
      const isLocal = decl && decl.kind !== 'import' && has(decl, Flag.Hidden);
      if (use !== 'none' && kind !== 'module' && !isLocal && !settled.has(at)) mark(name, Mark.Open);
    }
  }
  for (const { id, role } of contracts)
    for (const key of contractKeys(id, role)) mark(key, role === 'provider' ? Mark.Provided : Mark.Consumed);
  for (const name of contracts.flatMap(({ id }) => serviceOfId(id) ?? [])) mark(serviceKey(name), Mark.Provided);
  for (const name of units) for (const key of [unitKey(), unitKey(name)]) mark(key, Mark.Provided);
  for (const name of services) mark(serviceKey(name), Mark.Consumed);
  return [...keys].sort(([a], [b]) => (a < b ? -1 : 1));
}
