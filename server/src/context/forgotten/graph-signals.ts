// What the graph says: a change needs something of what it uses, and what uses it may have to follow.
import { isCallable, isClassLike } from '../../facts/facts';
import type { Edge, SourceFile, SymbolRef } from '../../graph/model';
import { cached } from '../../protocol/cached';
import type { Codebase } from '../../resolve/codebase';
import { usesOf } from '../dependants';
import { filesUsedBy } from '../related-files';
import { hasNewSignature, type SymbolChange } from '../symbol-changes';
import { symbolOf } from '../unfinished';
import type { Edit } from './edits';
import { without, wordsIn } from './fingerprints';
import type { Tally } from './signals';
import type { Holders } from './text-signals';

/** Each costs a look at all its uses. */
const maxSymbols = 150;
/** An argument or an attribute is rarely further than this below the name that it is passed to. */
const argumentReach = 8;
const neighbourReach = 2;
const maxImplementations = 4;

const keysOf = (edges: Edge[]): string[] => edges.map(({ file }) => file.key);

/** The files that use the changed symbols, implement them, or are across a contract from them. */
export function addUsers(tally: Tally, codebase: Codebase, changes: SymbolChange[]): void {
  const { graph, calls } = codebase;
  const keyOf = (symbol: SymbolRef): string => graph.fileOf(symbol).key;
  const holders = new Set<SymbolRef>();
  for (const change of changes.slice(0, maxSymbols)) {
    const symbol = change.after ? symbolOf(codebase, change.after) : -1;
    if (symbol < 0) continue;
    const [kind, owner] = [graph.kindOf(symbol), calls.dispatch.ownerOf(symbol)];
    const name = kind === 'module' ? keyOf(symbol) : graph.qualifiedName(symbol);
    const uses = usesOf(codebase, symbol);
    if (isCallable(kind) && hasNewSignature(change))
      tally.spread(keysOf(uses), 'usesSignature', 1, () => `uses ${name}, whose signature changed`);
    else tally.spread(keysOf(uses), 'usesSymbol', 1, () => `uses ${name}, which changed`);
    if (owner >= 0 && !holders.has(owner)) {
      holders.add(owner);
      tally.spread(keysOf(graph.edgesTo(owner)), 'usesHolder', 1, () => `uses ${graph.nameOf(owner)}, which changed`);
    }
    // Nothing is meant to use a new test.
    const isNewCode = change.type === 'added' && kind !== 'module' && tally.isCode(keyOf(symbol));
    if (isNewCode && uses.every(({ file }) => !tally.isCode(file.key))) {
      const all = graph.childrenOf(graph.parentOf(symbol));
      const place = all.indexOf(symbol);
      const nearest = all
        .slice(Math.max(0, place - neighbourReach), place + neighbourReach + 1)
        .filter((one) => one !== symbol);
      for (const other of [...nearest, ...(owner < 0 ? [] : [owner])]) {
        const why = (): string => `uses ${graph.qualifiedName(other)}, and nothing uses the new ${name} yet`;
        tally.spread(keysOf(graph.edgesTo(other)), 'mayUseNew', 1 / (nearest.length + 1), why);
      }
    }

    const used = graph.edgesFrom(symbol).filter(({ to, kind: how }) => to >= 0 && how !== 'imports');
    tally.spread(
      used.map(({ to }) => keyOf(to)),
      'usedBySymbol',
      1,
      () => `is used by ${name}, which changed`,
    );
    const bases = isCallable(kind) ? calls.dispatch.overriddenBy(symbol) : [];
    const type = isClassLike(kind) ? symbol : change.type === 'added' ? owner : -1;
    const isInheritance = (edge: Edge): boolean => edge.to >= 0 && /^(extends|implements)$/.test(edge.kind);
    const family = [
      ...bases,
      ...(isCallable(kind) ? [symbol, ...bases].flatMap((base) => calls.dispatch.implementationsOf(base)) : []),
      ...(type < 0
        ? []
        : graph
            .edgesTo(type)
            .filter(isInheritance)
            .map(({ from }) => from)),
      ...(type < 0
        ? []
        : graph
            .edgesFrom(type)
            .filter(isInheritance)
            .map(({ to }) => to)),
    ];
    tally.spread(family.map(keyOf), 'counterpart', 1, () => `shares an interface with ${name}`);
    const links = [...uses, ...calls.calleesOf(symbol)].filter(({ via }) => via === 'contract');
    const ends = links.map(({ from, to }) => keyOf(to === symbol ? from : to));
    tally.spread(ends, 'acrossContract', 1, () => `is across ${links[0].contract ?? 'a contract'} from ${name}`);
  }
}

/** The files that declare what the added lines use. */
export function addUsed(tally: Tally, { graph, calls }: Codebase, edits: Edit[], holders: Holders): void {
  const popularity = new Map<SymbolRef, number>();
  const rarityOf = (symbol: SymbolRef): number =>
    1 / Math.sqrt(cached(popularity, symbol, () => new Set(keysOf(graph.edgesTo(symbol))).size || 1));
  for (const { key, before, hunks } of edits) {
    const file = graph.file(key);
    if (!file) continue;
    const oldWords = wordsIn(before);
    const edgesByLine = new Map<number, Edge[]>();
    for (const edge of graph.edgesIn(file)) {
      if (edge.to < 0) continue;
      const targets = [edge, ...calls.dispatchedFrom(edge).slice(0, maxImplementations)];
      cached(edgesByLine, edge.line, () => []).push(...targets.filter(({ to }) => tally.accepts(graph.fileOf(to).key)));
    }
    const counted = new Set<string>();
    const isFirst = (...parts: unknown[]): boolean => counted.size < counted.add(parts.join()).size;
    for (const [line, text] of hunks.flatMap((hunk) => hunk.added.map((one, i) => [hunk.line + i, one] as const))) {
      for (const { to, name } of edgesByLine.get(line) ?? []) {
        if (!isFirst(to)) continue;
        const isNew = without(wordsIn(name), oldWords).size > 0;
        const why = (): string =>
          `declares ${graph.qualifiedName(to) || name}, which ${key}:${line} ${isNew ? 'now ' : ''}uses`;
        tally.add(graph.fileOf(to).key, isNew ? 'newlyUsed' : 'usedOnLine', rarityOf(to), why);
      }
      for (const [hash, word] of without(wordsIn(text), oldWords)) {
        const known = holders.get(hash) ?? [];
        if (known.length > 2 || /^(\/\/|\/?\*|#\s)/.test(text)) continue;
        for (let above = 0; above <= argumentReach; above++) {
          for (const { to } of edgesByLine.get(line - above) ?? []) {
            const target = graph.fileOf(to).key;
            if (known.some((one) => one.key === target) || !isFirst(target, hash)) continue;
            const why = (): string =>
              `lacks ${word}, which ${key}:${line} writes near its ${graph.nameOf(to) || 'name'}`;
            tally.add(target, 'lacksWord', Math.sqrt(rarityOf(to)) / (1 + above / 2) / (1 + known.length), why);
          }
        }
      }
    }
  }
}

/** The files that use an edited one anywhere, and that it uses. */
export function addFileUses(tally: Tally, { graph }: Codebase, edits: Edit[], files: SourceFile[]): void {
  const edited = new Map(edits.flatMap(({ key }) => graph.file(key) ?? []).map((file) => [file.slot, file]));
  const users = new Map<number, string[]>();
  for (const file of files)
    for (const slot of filesUsedBy(graph, file).keys()) cached(users, slot, () => []).push(file.key);
  const bySlot = new Map(files.map((file) => [file.slot, file]));
  for (const [slot, file] of edited) {
    tally.spread(users.get(slot) ?? [], 'usesFile', 1, () => `uses ${file.key}`);
    for (const used of filesUsedBy(graph, file).keys()) {
      const strength = 1 / Math.sqrt(1 + (users.get(used)?.length ?? 0));
      tally.add(bySlot.get(used)?.key ?? '', 'usedByFile', strength, () => `is used by ${file.key}`);
    }
  }
}
