// Makes a level small enough to read: parts are gathered into folds, which can be zoomed into like any other.
import { cached } from '../../../server/src/protocol/cached';
import { groupBy } from '../../../server/src/protocol/group-by';
import type { ArchitectureLevel, Part } from '../../../server/src/protocol/messages-architecture';

export const mostNodes = 30;
const leastInFamily = 3;
/** More tables or topics than this are one node of a full picture. */
const mostShared = 6;
export const restId = 'fold::';

/** A node of the picture: one part, or a fold of several. */
export interface Item {
  id: string;
  name: string;
  parts: Part[];
  isFold: boolean;
}

export const itemOf = (part: Part): Item => ({ id: part.id, name: part.name, parts: [part], isFold: false });
const foldOf = (key: string, name: string, parts: Part[]): Item => ({ id: restId + key, name, parts, isFold: true });

/** What needs attention comes first, then one's own code and the packs that it uses, then what has many links. */
export function importanceIn({ parts, links, broken }: ArchitectureLevel): (part: Part) => number {
  const scores = new Map<string, number>();
  const add = (id: string, score: number): void => void scores.set(id, (scores.get(id) ?? 0) + score);
  const own = new Set(parts.flatMap(({ id, kind }) => (kind === 'repository' ? id : [])));
  for (const id of new Set(broken.map(({ from }) => from))) add(id, 1e9);
  for (const id of own) add(id, 1e8);
  for (const { from, to, kind, exact, cycle } of links) {
    const score = cycle ? 3 : kind === 'code' && exact === 0 ? 0.1 : 1;
    add(from, own.has(to) ? 1e4 : score);
    add(to, own.has(from) ? 1e4 : score);
  }
  return ({ id, kind, size }) =>
    (scores.get(id) ?? 0) + (kind === 'service' ? 2 : 0) + (kind === 'file' ? 0 : Math.log2(size + 1));
}

/** `ai-chat` is `ai-` and `chat`; `OrderList` is `Order` and `List`. */
const wordsOf = (name: string): string[] => name.split(/(?<=[^-_./][-_./])|(?<=[a-z])(?=[A-Z])/);

/** By the first word in which the names differ, the largest first. */
function familiesOf(parts: Part[], all: Part[]): Item[] {
  const words = new Map<Part, string[]>();
  const at = (part: Part, i: number): string | undefined => cached(words, part, () => wordsOf(part.name)).at(i);
  let shared = 0;
  while (at(all[0], shared) !== undefined && all.every((part) => at(part, shared) === at(all[0], shared))) shared++;
  const families = groupBy(parts, (part) =>
    wordsOf(part.name)
      .slice(0, shared + 1)
      .join(''),
  );
  return [...families]
    .filter(([, members]) => members.length >= leastInFamily && members.length < all.length)
    .map(([start, members]) => foldOf(`${start}*`, `${start}*`, members))
    .sort((a, b) => b.parts.length - a.parts.length);
}

/** At most `mostNodes` items, which together hold each part once. */
export function foldParts(parts: Part[], importance: (part: Part) => number): Item[] {
  if (parts.length <= mostNodes) return parts.map(itemOf);
  const single = new Set(parts);
  const folds: Item[] = [];
  const take = (fold: Item): void => {
    folds.push(fold);
    for (const part of fold.parts) single.delete(part);
  };
  for (const [kind, name] of Object.entries({ table: 'Tables', topic: 'Topics' })) {
    const some = parts.filter((part) => part.kind === kind);
    if (some.length > mostShared && some.length < parts.length) take(foldOf(kind, name, some));
  }
  const shared = folds.length;
  const foldable = [...single].filter(({ kind }) => kind !== 'repository');
  for (const family of familiesOf(foldable, parts)) if (single.size + folds.length > mostNodes) take(family);
  const others = [...folds.slice(shared), ...[...single].map(itemOf)];
  const room = mostNodes - shared;
  if (others.length <= room) return [...others, ...folds.slice(0, shared)];
  // A family counts for more than its best member, but many slight parts do not outweigh a central one.
  const weights = new Map(
    others.map((item) => [
      item,
      Math.hypot(
        ...item.parts
          .map(importance)
          .sort((a, b) => b - a)
          .slice(0, 100),
      ),
    ]),
  );
  others.sort((a, b) => (weights.get(b) ?? 0) - (weights.get(a) ?? 0));
  const rest = others.slice(room - 1).flatMap((item) => item.parts);
  return [...others.slice(0, room - 1), ...folds.slice(0, shared), foldOf('', 'Others', rest)];
}

export const matching = (parts: Part[], filter: string): Part[] =>
  parts.filter(({ name }) => name.toLowerCase().includes(filter.trim().toLowerCase()));

/** A fold that was zoomed into, with the filter under which it was made. */
export interface OpenFold {
  id: string;
  filter: string;
}

/** The parts that are left after zooming into these folds in turn, and those folds as far as they still exist. */
export function openFolds(level: ArchitectureLevel, folds: readonly OpenFold[]): { parts: Part[]; opened: Item[] } {
  const importance = importanceIn(level);
  let parts = level.parts.filter(({ outside }) => !outside);
  const opened: Item[] = [];
  for (const { id, filter } of folds) {
    const fold = foldParts(matching(parts, filter), importance).find((item) => item.id === id);
    if (!fold) break;
    opened.push(fold);
    ({ parts } = fold);
  }
  return { parts, opened };
}
