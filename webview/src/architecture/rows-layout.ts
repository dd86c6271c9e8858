// Rows from users down to what they use. Unlike the layered layout, it wraps a row that would be wider than the view.
import { cached } from '../../../server/src/protocol/cached';
import { closingLinks } from '../../../server/src/protocol/cycles';
import { nodeHeight, widthOf as nodeWidth, type Box, type Layout, type Point } from '../layout';
import type { Scene, SceneEdge, SceneNode } from '../scene';
import { tighten, type Joint } from '../tighten';
import { heightsOf } from './arrows';

const margin = 20;
const gap = 22;
const widest = { node: 250, label: 0 };
/** A badge covers this much of a node's upper border. */
const badgeWidth = 52;
const sweeps = 6;

/** A node, or an edge on its way through a row. */
interface Slot {
  row: number;
  width: number;
  centre: number;
  hasBadge?: boolean;
}

const widthOf = (node: SceneNode): number => nodeWidth(node, widest);

/** Fills rows from the top with the nodes whose users are all placed, those with the longest way down first. */
function fillRows(nodes: SceneNode[], edges: SceneEdge[], room: number): SceneNode[][] {
  const heights = heightsOf(edges);
  const waiting = new Set(nodes.toSorted((a, b) => (heights.get(b.id) ?? 0) - (heights.get(a.id) ?? 0)));
  const placed = new Set<string>();
  const rows: SceneNode[][] = [];
  while (waiting.size > 0) {
    const ready = [...waiting].filter(({ id }) => edges.every(({ from, to }) => to !== id || placed.has(from)));
    let left = room;
    const row = ready.filter((node, i) => (left -= widthOf(node) + gap) >= 0 || i === 0);
    for (const node of row) if (waiting.delete(node)) placed.add(node.id);
    rows.push(row);
  }
  // A node then sinks towards what it uses, where there is room, which shortens its edges.
  const rowOf = (id: string): number => rows.findIndex((row) => row.some((node) => node.id === id));
  for (const node of rows.flat().reverse()) {
    const below = edges.filter(({ from }) => from === node.id).map(({ to }) => rowOf(to));
    if (below.length <= edges.filter(({ to }) => to === node.id).length) continue;
    const own = rowOf(node.id);
    const fits = (row: SceneNode[]): boolean =>
      [...row, node].reduce((sum, one) => sum + widthOf(one) + gap, 0) <= room;
    const lowest = rows.findLastIndex((row, i) => i > own && i < Math.min(...below) && fits(row));
    if (lowest >= 0) rows[lowest].push(...rows[own].splice(rows[own].indexOf(node), 1));
  }
  return rows.filter((row) => row.length > 0);
}

/** Orders each row by where its neighbours are, which removes most crossings, and then straightens the chains. */
function arrange(rows: Slot[][], chains: Slot[][]): void {
  const neighbours = new Map<Slot, Slot[]>();
  for (const chain of chains)
    chain.forEach((slot, i) =>
      cached(neighbours, slot, () => []).push(...[chain[i - 1], chain[i + 1]].filter(Boolean)),
    );
  const pack = (row: Slot[]): void => {
    const room = ({ width }: Slot): number => width + (width > 0 ? gap : gap / 2);
    let x = -row.reduce((sum, slot) => sum + room(slot), 0) / 2;
    for (const slot of row) slot.centre = (x += room(slot)) - room(slot) / 2;
  };
  rows.forEach(pack);
  for (let sweep = 0; sweep < sweeps; sweep++) {
    const side = sweep % 2 === 0 ? 1 : -1;
    for (const row of side > 0 ? rows.toReversed() : rows) {
      for (const slot of row) {
        const near = (neighbours.get(slot) ?? []).filter((other) => other.row === slot.row + side);
        if (near.length > 0) slot.centre = near.reduce((sum, { centre }) => sum + centre, 0) / near.length;
      }
      pack(row.sort((a, b) => a.centre - b.centre));
    }
  }
  // `tighten` works on columns, so the picture is turned for it.
  const joints = new Map(
    rows.flat().map((slot) => [slot, { x: slot.row, y: slot.centre, width: 0, height: slot.width }]),
  );
  const turned = chains.map((chain) => chain.map((slot) => joints.get(slot) as Joint));
  tighten([...joints.values()], turned, gap);
  for (const [slot, { y }] of joints) slot.centre = y;
}

function pathThrough([first, ...others]: Point[]): string {
  const steps = others.map(({ x, y }, i) => {
    const from = others[i - 1] ?? first;
    return `C${from.x},${(from.y + y) / 2} ${x},${(from.y + y) / 2} ${x},${y}`;
  });
  return `M${first.x},${first.y}${steps.join('')}`;
}

/** For an edge that has no part in the layout. */
function directPath(from: Box, to: Box): string {
  const [start, end] = [from, to].map(({ x, width }) => x + width / 2);
  if (from.y === to.y) return `M${start},${from.y}C${start},${from.y - 28} ${end},${to.y - 28} ${end},${to.y - 1}`;
  const [top, bottom] = from.y < to.y ? [from.y + nodeHeight, to.y - 1] : [from.y, to.y + nodeHeight + 1];
  return pathThrough([
    { x: start, y: top },
    { x: end, y: bottom },
  ]);
}

/** The scene's edges come strongest first; one that would close a cycle points upwards. */
export function rowsLayout(scene: Scene, view: { width: number; height: number }): Layout {
  const drawn = scene.edges.filter(({ isLatent }) => !isLatent);
  const closing = closingLinks(drawn);
  const downwards = drawn.map((edge) => (closing.has(edge) ? { ...edge, from: edge.to, to: edge.from } : edge));
  const ends = new Set(drawn.flatMap(({ from, to }) => [from, to]));
  const [joined, loose] = [true, false].map((has) => scene.nodes.filter(({ id }) => ends.has(id) === has));
  const rowsIn = (room: number): SceneNode[][] => [...fillRows(joined, downwards, room), ...fillRows(loose, [], room)];
  // A tall picture is shrunk to fit, which leaves room for wider rows.
  const room = view.width - 2 * margin;
  const nodeRows = rowsIn(room * Math.min(1.3, Math.max(1, (rowsIn(room).length * (nodeHeight + 30)) / view.height)));
  const pitch = nodeHeight + Math.max(30, Math.min(64, (view.height - 2 * margin) / nodeRows.length - nodeHeight));

  const slots = new Map<string, Slot>();
  nodeRows.forEach((nodes, row) =>
    nodes.forEach((node) => slots.set(node.id, { row, width: widthOf(node), centre: 0, hasBadge: !!node.badge })),
  );
  const rows = nodeRows.map((nodes) => nodes.map(({ id }) => slots.get(id) as Slot));
  const chains = drawn.map(({ from, to }) => {
    const [start, end] = [from, to].map((id) => slots.get(id) as Slot);
    const step = Math.sign(end.row - start.row);
    const between = Array.from({ length: Math.abs(end.row - start.row) - 1 }, (_, i) => {
      return { row: start.row + step * (i + 1), width: 0, centre: 0 };
    });
    for (const slot of between) rows[slot.row].push(slot);
    return [start, ...between, end];
  });
  arrange(rows, chains);

  const left = Math.min(...rows.flat().map(({ centre, width }) => centre - width / 2)) - margin;
  const boxOf = ({ row, centre, width }: Slot): Box => ({
    x: centre - width / 2 - left,
    y: margin + row * pitch,
    width,
    height: nodeHeight,
  });
  /** Each edge has its own place on a node's border, in the order of where they lead. */
  const portOf = (chain: Slot[], at: 0 | -1): Point => {
    const ending = (other: Slot[], end: number) => ({
      other,
      own: other.at(end) as Slot,
      next: other.at(end * 3 + 1) as Slot,
    });
    const { own, next } = ending(chain, at);
    const sharing = chains
      .flatMap((other) => [ending(other, 0), ending(other, -1)])
      .filter((one) => one.own === own && one.next.row === next.row)
      .sort((a, b) => a.next.centre - b.next.centre);
    const { x, y, width } = boxOf(own);
    const share = (sharing.findIndex(({ other }) => other === chain) + 1) / (sharing.length + 1);
    if (next.row > own.row) return { x: x + width * share, y: y + nodeHeight };
    return { x: x + (own.hasBadge ? width - badgeWidth : width) * share, y };
  };
  const nodes = new Map([...slots].map(([id, slot]) => [id, boxOf(slot)]));
  const edges: Layout['edges'] = new Map();
  for (const { id, from, to, isLatent } of scene.edges)
    if (isLatent) edges.set(id, { path: directPath(nodes.get(from) as Box, nodes.get(to) as Box) });
  chains.forEach((chain, i) => {
    const [start, end] = [portOf(chain, 0), portOf(chain, -1)];
    const step = Math.sign(end.y - start.y);
    const passes = chain.slice(1, -1).flatMap((slot) => {
      const { x, y } = boxOf(slot);
      return [-step, step].map((side) => ({ x, y: y + ((1 + side) * nodeHeight) / 2 }));
    });
    const leadIn = { x: end.x, y: end.y - step * 8 };
    edges.set(drawn[i].id, { path: `${pathThrough([start, ...passes, leadIn])}V${end.y - step}` });
  });
  const width = Math.max(...rows.flat().map(({ centre, width }) => centre + width / 2)) - left + margin;
  return {
    outline: false,
    nodes,
    edges,
    groups: [],
    width,
    height: (rows.length - 1) * pitch + nodeHeight + 3 * margin,
  };
}
