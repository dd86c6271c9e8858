// The links between the items of a picture, and which of them are drawn when there are too many.
import { cached } from '../../../server/src/protocol/cached';
import { closingLinks } from '../../../server/src/protocol/cycles';
import type { ArchitectureLevel, BrokenRule, PartLink } from '../../../server/src/protocol/messages-architecture';
import { restId, type Item } from './folding';

/** So few arrows are all drawn. */
const fewArrows = 24;
const mostArrows = 56;
const mostMarked = 8;
/** A longer chain of arrows would not fit a tab at a size that can be read. */
const mostRows = 10;

/** The links of one kind from one item to another. */
export interface Arrow extends Omit<PartLink, 'cycle'> {
  id: string;
  links: PartLink[];
  cycles: string[][];
  broken: BrokenRule[];
}

/** A link within one item makes no arrow. */
export function arrowsBetween(items: Item[], { links, broken }: ArchitectureLevel): Arrow[] {
  const owners = new Map(items.flatMap(({ id, parts }) => parts.map((part) => [part.id, id])));
  const arrows = new Map<string, Arrow>();
  const idOf = (from: string, to: string, kind: string): string =>
    JSON.stringify([owners.get(from), owners.get(to), kind]);
  for (const link of links) {
    const [from, to, { kind }] = [owners.get(link.from), owners.get(link.to), link];
    if (from === undefined || to === undefined || from === to) continue;
    const id = idOf(link.from, link.to, kind);
    const arrow = cached(arrows, id, () => ({
      id,
      from,
      to,
      kind,
      count: 0,
      exact: 0,
      links: [],
      cycles: [],
      broken: [],
    }));
    arrow.count += link.count;
    arrow.exact += link.exact;
    arrow.links.push(link);
    if (link.cycle) arrow.cycles.push(link.cycle);
  }
  for (const one of broken) if (one.to !== undefined) arrows.get(idOf(one.from, one.to, 'code'))?.broken.push(one);
  return [...arrows.values()];
}

export const isInferred = ({ kind, exact }: Pick<PartLink, 'kind' | 'exact'>): boolean =>
  kind === 'code' && exact === 0;
const isSent = ({ kind }: Arrow): boolean => kind === 'request' || kind === 'message';
const isMarked = ({ cycles, broken }: Arrow): boolean => cycles.length + broken.length > 0;

/** Requests and messages are few and say more than imports do. What is marked comes last, so that it points upwards. */
function strongestFirst(arrows: Arrow[]): Arrow[] {
  const rank = (arrow: Arrow): number => (isMarked(arrow) ? 0 : isSent(arrow) ? 3 : isInferred(arrow) ? 1 : 2);
  return arrows.toSorted((a, b) => rank(b) - rank(a) || b.count - a.count);
}

/** For each end of these arrows, which have no cycle, the number of arrows on the longest way down from it. */
export function heightsOf(arrows: readonly { from: string; to: string }[]): Map<string, number> {
  const next = new Map<string, string[]>();
  for (const { from, to } of arrows) cached(next, from, () => []).push(to);
  const heights = new Map<string, number>();
  const heightOf = (id: string): number =>
    cached(heights, id, () => 1 + Math.max(-1, ...(next.get(id) ?? []).map(heightOf)));
  for (const { from } of arrows) heightOf(from);
  return heights;
}

function hasDetour(arrow: Arrow, arrows: Arrow[]): boolean {
  const reached = new Set([arrow.from]);
  for (const at of reached)
    for (const other of arrows)
      if (other.from === at && other !== arrow && (other.kind === arrow.kind || other.kind === 'code'))
        reached.add(other.to);
  return reached.has(arrow.to);
}

/** In a dense picture: the marked arrows, and the strongest of those that no chain of others implies. */
export function chooseDrawn(arrows: Arrow[]): Arrow[] {
  const sorted = strongestFirst(arrows);
  if (arrows.length <= fewArrows) return sorted;
  const marked = sorted.filter(isMarked).sort((a, b) => b.broken.length - a.broken.length);
  // The fold of all the rest touches nearly everything, which says nothing.
  const unmarked = sorted.filter((arrow) => !isMarked(arrow) && arrow.from !== restId && arrow.to !== restId);
  // An inferred link often runs against the layers, as from an interface's user to what a container binds to it.
  const firm = new Set(unmarked.flatMap((arrow) => (isInferred(arrow) ? [] : [arrow.from, arrow.to])));
  const plain = unmarked.filter((arrow) => !isInferred(arrow) || !firm.has(arrow.from) || !firm.has(arrow.to));
  const closing = closingLinks(plain);
  const kept: Arrow[] = [];
  for (const arrow of plain)
    if (!closing.has(arrow) && Math.max(...heightsOf([...kept, arrow]).values()) < mostRows) kept.push(arrow);
  // A request is worth drawing even where other requests lead the same way.
  const direct = plain.filter((arrow) => isSent(arrow) || (kept.includes(arrow) && !hasDetour(arrow, kept)));
  const touched = new Set<string>();
  const needed = direct.filter(({ from, to }) => touched.size < touched.add(from).add(to).size);
  const chosen = new Set([...marked.slice(0, mostMarked), ...needed]);
  for (const arrow of direct) if (chosen.size < mostArrows) chosen.add(arrow);
  return sorted.filter((arrow) => chosen.has(arrow));
}
