import { Graph, layout } from '@dagrejs/dagre';
import type { Scene, SceneNode } from './scene';
import { textWidth } from './text-metrics';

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
const widestNode = 280;
const groupTitleHeight = 16;
const margin = 24;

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

/** Layers from left to right, or from top to bottom, with each group in its own box. */
export function layeredLayout(scene: Scene, across: boolean): Layout {
  const graph = new Graph({ compound: true, multigraph: true });
  const spacing = { nodesep: across ? 12 : 20, edgesep: 14, ranksep: across ? 44 : 40 };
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
    graph.setNode(keyOf(node.id), { width: across ? layerWidths.get(node.layer) : widthOf(node), height: nodeHeight });
    if (node.group !== undefined) graph.setParent(keyOf(node.id), `g${groups.indexOf(node.group)}`);
  }
  scene.edges.forEach(({ from, to, label }, i) => {
    const room = label ? { width: textWidth(label, 'detail') + 12, height: 18, labelpos: 'c' } : {};
    if (from !== to) graph.setEdge(keyOf(from), keyOf(to), room, `e${i}`);
  });
  layout(graph);

  const boxOf = (key: string): Box => {
    const { x, y, width, height } = graph.node(key) as Box;
    return { x: x - width / 2, y: y - height / 2, width, height };
  };
  const port = (key: string, towards: Point): Point => {
    const { x, y, width, height } = graph.node(key) as Box;
    if (across) return { x: x + (Math.sign(towards.x - x) * width) / 2, y };
    const spread = Math.max(-width / 3, Math.min(width / 3, (towards.x - x) / 3));
    return { x: x + spread, y: y + (Math.sign(towards.y - y) * height) / 2 };
  };
  const edges: Layout['edges'] = new Map();
  scene.edges.forEach((edge, i) => {
    const [from, to] = [keyOf(edge.from), keyOf(edge.to)];
    if (from === to) return void edges.set(edge.id, { path: loop(boxOf(from)) });
    const routed = graph.edge(from, to, `e${i}`) as Point & { points: Point[] };
    const bends = routed.points.slice(1, -1);
    const [start, end] = [port(from, bends[0]), port(to, bends[bends.length - 1])];
    const points = [start, ...(bends.length === 1 && !edge.label ? [] : bends), end];
    const label = edge.label ? { x: routed.x, y: routed.y } : undefined;
    edges.set(edge.id, { path: curve(withLeadIn(points, across), across), label });
  });
  const { width = 0, height = 0 } = graph.graph() as Partial<Box>;
  return {
    outline: false,
    nodes: new Map(scene.nodes.map((node) => [node.id, boxOf(keyOf(node.id))])),
    edges,
    groups: groups.map((name, i) => {
      const members = scene.nodes.filter((node) => node.group === name).map((node) => boxOf(keyOf(node.id)));
      return { name, ...titledBox(members, boxOf(`g${i}`)) };
    }),
    width,
    height,
  };
}

/** Ends the edge with a straight piece that stops short of the node's handle, so the arrowhead shows. */
function withLeadIn(points: Point[], across: boolean): Point[] {
  const [before, end] = points.slice(-2);
  const back = (distance: number): Point =>
    across
      ? { x: end.x - Math.sign(end.x - before.x) * distance, y: end.y }
      : { x: end.x, y: end.y - Math.sign(end.y - before.y) * distance };
  return [...points.slice(0, -1), back(8), back(1)];
}

/** The box around a group's nodes with room for its name, kept close to the space that the layout reserved. */
function titledBox(members: Box[], reserved: Box): Box {
  const x = Math.min(...members.map((box) => box.x)) - 18;
  const y = Math.max(reserved.y - 6, Math.min(...members.map((box) => box.y)) - groupTitleHeight - 10);
  const right = Math.max(...members.map((box) => box.x + box.width)) + 18;
  const bottom = Math.max(...members.map((box) => box.y + box.height)) + 10;
  return { x, y, width: right - x, height: bottom - y };
}
