import { Graph, layout } from '@dagrejs/dagre';
import type { Handle, Scene, SceneNode } from './scene';
import { textWidth } from './text-metrics';
import { tighten, type Joint } from './tighten';

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export interface Layout {
  /** An outline is as wide as the view and has its handles inside the nodes. */
  outline: boolean;
  nodes: Map<string, Box>;
  edges: Map<string, { path: string; label?: Point }>;
  groups: (Box & { name: string })[];
  width: number;
  height: number;
}

export const nodeHeight = 40;
export const textStart = 32;
const widestNode = 260;
const groupTitleHeight = 16;
const margin = 24;
const rowGap = 12;

export const handleOverlap = 6;
export const handleWidth = (handle: Handle): number => Math.max(16, textWidth(handle.text, 'detail') + 9);
export const labelWidth = (label = ''): number => textWidth(label, 'detail') + 12;

function widthOf(node: SceneNode): number {
  const text = Math.max(textWidth(node.label, 'label'), textWidth(node.detail, 'detail'));
  return Math.min(widestNode, Math.ceil(text) + textStart + 20);
}

/** Passes through the points, level with the direction of the layers at each. */
function curve(points: Point[], across: boolean): string {
  const steps = points.slice(1).map((to, i) => {
    const from = points[i];
    const middle = across ? (from.x + to.x) / 2 : (from.y + to.y) / 2;
    const controls = across ? `${middle},${from.y} ${middle},${to.y}` : `${from.x},${middle} ${to.x},${middle}`;
    return `C${controls} ${to.x},${to.y}`;
  });
  return `M${points[0].x},${points[0].y}${steps.join('')}`;
}

function loop({ x, y, width }: Box): string {
  const start = x + width - 44;
  return `M${start},${y}C${start},${y - 16} ${start + 24},${y - 16} ${start + 24},${y}`;
}

/** Puts siblings in their order of calls from the top, where the library mirrored it, and closes the gaps. */
function arrange(graph: Graph, scene: Scene, keyOf: (id: string) => string): void {
  const jointOf = (key: string): Joint => graph.node(key) as Joint;
  const chains = graph.edges().map((edge) => {
    const { points, height = 0 } = graph.edge(edge) as { points: Point[]; height?: number };
    const bends = points.slice(1, -1).map((point) => Object.assign(point, { width: 0, height }));
    return [jointOf(edge.v), ...bends, jointOf(edge.w)];
  });
  const joints = [...new Set([...scene.nodes.map(({ id }) => jointOf(keyOf(id))), ...chains.flat()])];
  const downwards = scene.nodes.slice(1).reduce((sum, node, i) => {
    const isSibling = node.parent === scene.nodes[i].parent && node.layer === scene.nodes[i].layer;
    return isSibling ? sum + Math.sign(jointOf(keyOf(node.id)).y - jointOf(keyOf(scene.nodes[i].id)).y) : sum;
  }, 0);
  const { height = 0 } = graph.graph() as Partial<Box>;
  if (downwards < 0) for (const joint of joints) joint.y = height - joint.y;
  tighten(joints, chains, rowGap);
  const top = Math.min(...joints.map(({ y }) => y)) - nodeHeight / 2 - groupTitleHeight - margin;
  for (const joint of joints) joint.y -= top;
  Object.assign(graph.graph() as Box, { height: Math.max(...joints.map(({ y }) => y)) + nodeHeight / 2 + margin });
}

/** Layers from left to right, or from top to bottom. On the map, nodes without edges go in rows below. */
export function layeredLayout(scene: Scene, across: boolean): Layout {
  const ends = new Set(scene.edges.flatMap(({ from, to }) => [from, to]));
  const loose = scene.rooted ? [] : scene.nodes.filter(({ id }) => !ends.has(id));
  if (loose.length === 0) return joinedLayout(scene, across);
  const empty: Layout = { outline: false, nodes: new Map(), edges: new Map(), groups: [], width: 0, height: margin };
  const joined =
    ends.size > 0 ? joinedLayout({ ...scene, nodes: scene.nodes.filter(({ id }) => ends.has(id)) }, across) : empty;
  const width = Math.max(...loose.map(widthOf));
  const columns = across ? Math.min(loose.length, Math.max(3, Math.floor(joined.width / (width + margin)))) : 1;
  const rowStart = (row: number): number => joined.height + row * (nodeHeight + margin);
  loose.forEach(({ id }, i) => {
    const [x, y] = [margin + (i % columns) * (width + margin), rowStart(Math.floor(i / columns))];
    joined.nodes.set(id, { x, y, width, height: nodeHeight });
  });
  const rowsWidth = margin + columns * (width + margin);
  return { ...joined, width: Math.max(joined.width, rowsWidth), height: rowStart(Math.ceil(loose.length / columns)) };
}

/** Each group has its own box. */
function joinedLayout(scene: Scene, across: boolean): Layout {
  const graph = new Graph({ compound: true, multigraph: true });
  // Many edges between two layers need room to be told apart.
  const ranksep = across ? Math.min(130, (scene.rooted ? 52 : 90) + 1.5 * scene.edges.length) : scene.rooted ? 36 : 48;
  const spacing = { nodesep: !across ? 20 : scene.rooted ? rowGap : 40, edgesep: scene.rooted ? 14 : 24, ranksep };
  graph.setGraph({ rankdir: across ? 'LR' : 'TB', marginx: margin, marginy: margin, ...spacing });
  // The library keeps ids as property names, which a symbol such as `constructor` would collide with.
  const keys = new Map(scene.nodes.map((node, i) => [node.id, `n${i}`]));
  const keyOf = (id: string): string => keys.get(id) ?? '';
  const groups = [...new Set(scene.nodes.flatMap((node) => node.group ?? []))];
  groups.forEach((_, i) => graph.setNode(`g${i}`, {}));
  const layerWidths = new Map<number | undefined, number>();
  for (const node of scene.nodes)
    layerWidths.set(node.layer, Math.max(layerWidths.get(node.layer) ?? 0, widthOf(node)));
  for (const node of scene.nodes) {
    graph.setNode(keyOf(node.id), {
      width: across ? layerWidths.get(node.layer) : widthOf(node),
      height: nodeHeight,
      group: node.group,
    });
    if (node.group !== undefined) graph.setParent(keyOf(node.id), `g${groups.indexOf(node.group)}`);
  }
  scene.edges.forEach(({ from, to, label }, i) => {
    const room = label ? { width: labelWidth(label), height: 18, labelpos: 'c' } : {};
    if (from !== to) graph.setEdge(keyOf(from), keyOf(to), room, `e${i}`);
  });
  layout(graph);
  if (across && scene.rooted) arrange(graph, scene, keyOf);

  const boxOf = (key: string): Box => {
    const { x, y, width, height } = graph.node(key) as Box;
    return { x: x - width / 2, y: y - height / 2, width, height };
  };
  const nearestBends = new Map(graph.nodes().map((key) => [key, [] as Point[]]));
  for (const edge of graph.edges()) {
    const { points } = graph.edge(edge) as { points: Point[] };
    nearestBends.get(edge.v)?.push(points[1]);
    nearestBends.get(edge.w)?.push(points[points.length - 2]);
  }
  const port = (key: string, towards: Point): Point => {
    const { x, y, width, height } = graph.node(key) as Box;
    const [along, beside] = across ? (['x', 'y'] as const) : (['y', 'x'] as const);
    const side = Math.sign(towards[along] - { x, y }[along]);
    // Calls meet at a node's handle. On the map each edge has its own place, or one coming in would seem to go out too.
    const sharing = (scene.rooted ? [towards] : (nearestBends.get(key) ?? []))
      .filter((bend) => Math.sign(bend[along] - { x, y }[along]) === side)
      .sort((a, b) => a[beside] - b[beside]);
    const share = (sharing.indexOf(towards) + 1) / (sharing.length + 1) - 0.5;
    return across
      ? { x: x + (side * width) / 2, y: y + share * height }
      : { x: x + share * width, y: y + (side * height) / 2 };
  };
  const columnWidths = new Map<number, number>();
  for (const { x, width } of scene.nodes.map(({ id }) => graph.node(keyOf(id)) as Box))
    columnWidths.set(Math.round(x), Math.max(width, columnWidths.get(Math.round(x)) ?? 0));
  const edges: Layout['edges'] = new Map();
  scene.edges.forEach((edge, i) => {
    const [from, to] = [keyOf(edge.from), keyOf(edge.to)];
    if (from === to) return void edges.set(edge.id, { path: loop(boxOf(from)) });
    const routed = graph.edge(from, to, `e${i}`) as { points: Point[] };
    const bends = routed.points.slice(1, -1);
    const [start, end] = [port(from, bends[0]), port(to, bends[bends.length - 1])];
    const handle = scene.nodes
      .find(({ id }) => id === edge.to)
      ?.handles.find(({ side }) => side === (start.x < end.x ? 'before' : 'after'));
    if (across && handle) end.x -= Math.sign(end.x - start.x) * (handleWidth(handle) - handleOverlap);
    const label = edge.label ? bends[Math.floor(bends.length / 2)] : undefined;
    const heading = Math.sign(end.x - start.x);
    // An edge runs level past a column of nodes and under its label, and needs no other bend.
    const passes = bends.flatMap((bend) => {
      const width = columnWidths.get(Math.round(bend.x)) ?? (bend === label ? labelWidth(edge.label) : undefined);
      if (!across) return bends.length > 1 || label ? [bend] : [];
      return width === undefined
        ? []
        : [-1, 1].map((side) => ({ x: bend.x + (side * heading * width) / 2, y: bend.y }));
    });
    const points = [start, ...passes, end];
    edges.set(edge.id, { path: curve(withLeadIn(points, across), across), label });
  });
  const { width = 0, height = 0 } = graph.graph() as Partial<Box>;
  return {
    outline: false,
    nodes: new Map(scene.nodes.map((node) => [node.id, boxOf(keyOf(node.id))])),
    edges,
    groups: groups.map((name) => {
      const members = scene.nodes.filter((node) => node.group === name).map((node) => boxOf(keyOf(node.id)));
      return { name, ...titledBox(members) };
    }),
    width,
    height,
  };
}

/** Ends the edge with a straight piece for the arrowhead. */
function withLeadIn(points: Point[], across: boolean): Point[] {
  const [before, end] = points.slice(-2);
  const back = (distance: number): Point =>
    across
      ? { x: end.x - Math.sign(end.x - before.x) * distance, y: end.y }
      : { x: end.x, y: end.y - Math.sign(end.y - before.y) * distance };
  return [...points.slice(0, -1), back(8), back(1)];
}

/** The box around a group's nodes with room for its name. */
function titledBox(members: Box[]): Box {
  const x = Math.min(...members.map((box) => box.x)) - 18;
  const y = Math.min(...members.map((box) => box.y)) - groupTitleHeight - 8;
  const right = Math.max(...members.map((box) => box.x + box.width)) + 18;
  const bottom = Math.max(...members.map((box) => box.y + box.height)) + 10;
  return { x, y, width: right - x, height: bottom - y };
}
