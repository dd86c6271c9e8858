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

/** An edge's label, by its centre. */
export interface Label extends Point {
  width: number;
}

export interface Layout {
  /** An outline is as wide as the view and has its handles inside the nodes. */
  outline: boolean;
  nodes: Map<string, Box>;
  edges: Map<string, { path: string; label?: Label }>;
  groups: (Box & { name: string })[];
  width: number;
  height: number;
}

export const nodeHeight = 40;
export const textStart = 32;
export const labelHeight = 18;
/** Below this width, layers do not fit side by side. */
export const narrowWidth = 520;
const groupTitleHeight = 16;
const margin = 24;
const rowGap = 12;
const leadIn = 8;

/** Text that needs more is shortened. */
export interface Widest {
  node: number;
  label: number;
}

const widestIn = ({ rooted }: Scene): Widest => ({ node: 260, label: rooted ? 240 : 140 });

export const handleOverlap = 6;
export const handleWidth = (handle: Handle): number => Math.max(16, textWidth(handle.text, 'detail') + 9);
export const labelWidth = (label = ''): number => textWidth(label, 'detail') + 12;

export const remoteMark = 'remote · ';

export function widthOf({ label, detail, remote }: SceneNode, widest: Widest): number {
  const text = Math.max(textWidth(label, 'label'), textWidth(remote ? remoteMark + detail : detail, 'detail'));
  return Math.min(widest.node, Math.ceil(text) + textStart + 16);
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
export function layeredLayout(scene: Scene, across: boolean, widest = widestIn(scene)): Layout {
  const ends = new Set(scene.edges.flatMap(({ from, to }) => [from, to]));
  const loose = scene.rooted ? [] : scene.nodes.filter(({ id }) => !ends.has(id));
  if (loose.length === 0) return joinedLayout(scene, across, widest);
  const empty: Layout = { outline: false, nodes: new Map(), edges: new Map(), groups: [], width: 0, height: margin };
  const joined =
    ends.size > 0
      ? joinedLayout({ ...scene, nodes: scene.nodes.filter(({ id }) => ends.has(id)) }, across, widest)
      : empty;
  const width = Math.max(...loose.map((node) => widthOf(node, widest)));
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
function joinedLayout(scene: Scene, across: boolean, widest: Widest): Layout {
  const graph = new Graph({ compound: true, multigraph: true });
  // Many edges between two layers need room to be told apart.
  const ranksep = across ? Math.min(scene.rooted ? 130 : 76, 52 + 1.5 * scene.edges.length) : scene.rooted ? 36 : 56;
  const spacing = { nodesep: !across ? 20 : scene.rooted ? rowGap : 24, edgesep: scene.rooted ? 14 : 12, ranksep };
  graph.setGraph({ rankdir: across ? 'LR' : 'TB', marginx: margin, marginy: margin, ...spacing });
  // The library keeps ids as property names, which a symbol such as `constructor` would collide with.
  const keys = new Map(scene.nodes.map((node, i) => [node.id, `n${i}`]));
  const keyOf = (id: string): string => keys.get(id) ?? '';
  const groups = [...new Set(scene.nodes.flatMap((node) => node.group ?? []))];
  groups.forEach((_, i) => graph.setNode(`g${i}`, {}));
  const layerWidths = new Map<number | undefined, number>();
  for (const node of scene.nodes)
    layerWidths.set(node.layer, Math.max(layerWidths.get(node.layer) ?? 0, widthOf(node, widest)));
  for (const node of scene.nodes) {
    graph.setNode(keyOf(node.id), {
      width: across && node.layer !== undefined ? layerWidths.get(node.layer) : widthOf(node, widest),
      height: nodeHeight,
      group: node.group,
    });
    if (node.group !== undefined) graph.setParent(keyOf(node.id), `g${groups.indexOf(node.group)}`);
  }
  const roomFor = (label = ''): number => Math.min(widest.label, Math.ceil(labelWidth(label)));
  scene.edges.forEach(({ from, to, label }, i) => {
    const room = label ? { width: roomFor(label), height: labelHeight, labelpos: 'c' } : {};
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
  const [along, beside] = across ? (['x', 'y'] as const) : (['y', 'x'] as const);
  const port = (key: string, towards: Point): Point => {
    const { x, y, width, height } = graph.node(key) as Box;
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
  // How thick each layer of nodes or of labels is, by its middle.
  const thicknesses = new Map<number, number>();
  const thicknessAt = (point: Point): number => thicknesses.get(Math.round(point[along])) ?? 0;
  const boxes = [...[...keys.values()].map((key) => graph.node(key)), ...graph.edges().map((edge) => graph.edge(edge))];
  for (const box of (boxes as Box[]).filter(({ width }) => width > 0))
    thicknesses.set(Math.round(box[along]), Math.max(thicknessAt(box), across ? box.width : box.height));
  if (across) for (const box of [...keys.values()].map((key) => graph.node(key) as Box)) box.width = thicknessAt(box);
  const edges: Layout['edges'] = new Map();
  scene.edges.forEach((edge, i) => {
    const [from, to] = [keyOf(edge.from), keyOf(edge.to)];
    if (from === to) return void edges.set(edge.id, { path: loop(boxOf(from)) });
    const routed = graph.edge(from, to, `e${i}`) as Point & { points: Point[] };
    const bends = routed.points.slice(1, -1);
    const [start, end] = [port(from, bends[0]), port(to, bends[bends.length - 1])];
    const handle = scene.nodes
      .find(({ id }) => id === edge.to)
      ?.handles.find(({ side }) => side === (start.x < end.x ? 'before' : 'after'));
    if (across && handle) end.x -= Math.sign(end.x - start.x) * (handleWidth(handle) - handleOverlap);
    const labelled = bends.find((bend) => Math.round(bend[along]) === Math.round(routed[along]));
    const label = edge.label && labelled ? { x: labelled.x, y: labelled.y, width: roomFor(edge.label) } : undefined;
    const heading = Math.sign(end[along] - start[along]);
    // An edge runs level through every layer and turns only between them, so it crosses no node and no label.
    const border = (middle: Point, level: Point, side: number): Point => ({
      ...level,
      [along]: middle[along] + (side * heading * thicknessAt(middle)) / 2,
    });
    const passes = bends.flatMap((bend) =>
      thicknessAt(bend) > 0 ? [-1, 1].map((side) => border(bend, bend, side)) : [],
    );
    const [leaving, entering] = [border(graph.node(from) as Point, start, 1), border(graph.node(to) as Point, end, -1)];
    const hasLeadIn = (end[along] - entering[along]) * heading > leadIn;
    const points = [start, leaving, ...passes, ...(hasLeadIn ? [entering] : []), end];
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
  return [...points.slice(0, -1), back(leadIn), back(1)];
}

/** The box around a group's nodes with room for its name. */
function titledBox(members: Box[]): Box {
  const x = Math.min(...members.map((box) => box.x)) - 18;
  const y = Math.min(...members.map((box) => box.y)) - groupTitleHeight - 8;
  const right = Math.max(...members.map((box) => box.x + box.width)) + 18;
  const bottom = Math.max(...members.map((box) => box.y + box.height)) + 10;
  return { x, y, width: right - x, height: bottom - y };
}
