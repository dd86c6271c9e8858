// The keys under which a catalogue finds packs. Catalogues hold them, so their spelling is part of both formats.
import { isParameter, segmentsOf } from '../contracts/addresses';
import { kindOfId, type Role } from '../contracts/model';
import { Flag, has } from '../facts/facts';
import { hashText } from '../facts/hash';
import { familyOfDialect } from '../languages';
import { cached } from '../protocol/cached';
import type { Replica } from '../resolve/codebase';
import { foldName, termsOf } from '../search/words';
import { moduleOfExternal, overlap, placesEveryCall } from './modules';

/**
 * How a pack has a key. A search term has none of these from `Unproved` on, and counts its symbols there, up to 31. A name's
 * higher bits are those of `moduleBit`.
 */
export const Mark = {
  /** A symbol or a file has this name. */
  Declared: 1,
  /** A site of this name may mean something in another repository. */
  Open: 2,
  /** It is a word of some text. */
  Written: 4,
  Provided: 8,
  Consumed: 16,
  /** Of the open sites, one has a receiver of unknown type. */
  Unproved: 32,
  /** Of the open sites, one names no module: a type, a value that is not called, or a global. */
  Unplaced: 64,
} as const;
/** An open site leads into the module at this position of the pack's `uses`. */
export const moduleBit = (position: number): number => 128 << (position % 23);
const countShift = 5;
export const countOf = (marks: number): number => marks >> countShift;

/** Longer words are hashes and data. */
const words = /\b[A-Za-z_]\w{1,59}\b/g;
export const wordsOf = (text: string): string[] => text.match(words) ?? [];

/** An interface that types satisfy without naming it has this method. Its marks are the `methodBits` that all such have. */
export const interfaceKey = (method: string): string => `interface:${method}`;
export const methodBits = (names: readonly string[]): number =>
  names.reduce((bits, name) => bits | (1 << (hashText(name) % 30)), 0);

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
  { services, units, uses }: Record<'services' | 'units' | 'uses', readonly string[]>,
): [string, number][] {
  const keys = new Map<string, number>();
  const mark = (key: string, bit: number): void => void keys.set(key, (keys.get(key) ?? 0) | bit);
  const bitsByModule = new Map<string, number>();
  const bitsOf = (module: string): number =>
    cached(bitsByModule, module, () =>
      uses.reduce((bits, used, i) => (overlap(used, module) ? bits | moduleBit(i) : bits), 0),
    );
  for (const text of texts) for (const word of new Set(wordsOf(text))) mark(word, Mark.Written);
  for (const file of graph.files()) {
    for (const symbol of file.symbols) {
      if (symbol !== file.symbols[0] && !graph.isListed(symbol)) continue;
      const name = graph.nameOf(symbol);
      mark(name, Mark.Declared);
      const methods = graph.hasFlag(symbol, Flag.Structural)
        ? graph.childrenOf(symbol).map((one) => graph.nameOf(one))
        : [];
      for (const key of methods.map(interfaceKey)) keys.set(key, (keys.get(key) ?? ~0) & methodBits(methods));
      for (const key of termsOf(name).map(termKey))
        keys.set(key, Math.min(countOf(keys.get(key) ?? 0) + 1, 31) << countShift);
    }
    const settled = new Set<number>();
    for (const { to, at, name, external, confidence } of graph.edgesIn(file)) {
      settled.add(at);
      if (external === undefined) {
        if (to < 0 || graph.hasFlag(to, Flag.Prototype)) mark(name, Mark.Open | Mark.Unproved);
        continue;
      }
      const isGlobal = confidence === 'possible' || !placesEveryCall(familyOfDialect(file.language));
      const bits = bitsOf(moduleOfExternal(external, file)) || (isGlobal ? Mark.Unplaced : 0);
      for (const one of [name, nameOfExternal(external)]) mark(one, Mark.Open | bits);
    }
    // A reference to something outside the workspace leaves no edge.
    for (const { use, kind, at, name, decl } of program.factsOnce(file)?.exprs ?? []) {
      const isLocal = decl && decl.kind !== 'import' && has(decl, Flag.Hidden);
      if (use !== 'none' && kind !== 'module' && !isLocal && !settled.has(at))
        mark(name, Mark.Open | (use === 'call' ? 0 : Mark.Unplaced));
    }
  }
  for (const { id, role } of contracts)
    for (const key of contractKeys(id, role)) mark(key, role === 'provider' ? Mark.Provided : Mark.Consumed);
  for (const name of contracts.flatMap(({ id }) => serviceOfId(id) ?? [])) mark(serviceKey(name), Mark.Provided);
  for (const name of units) for (const key of [unitKey(), unitKey(name)]) mark(key, Mark.Provided);
  for (const name of services) mark(serviceKey(name), Mark.Consumed);
  return [...keys].sort(([a], [b]) => (a < b ? -1 : 1));
}
