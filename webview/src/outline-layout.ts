import { nodeHeight, type Box, type Layout } from './layout';
import type { Scene, SceneNode } from './scene';

const rowGap = 6;
const groupTitleHeight = 22;
const padding = 6;
const narrowestNode = 150;
/** Room on the right for the edges that do not follow the tree. */
const arcRoom = 14;

/** Callers above the root and callees below it, each indented under the node that it was reached from. */
function rowsOf(scene: Scene): SceneNode[] {
  const below = (node: SceneNode, sign: number): SceneNode[] =>
    scene.nodes
      .filter((child) => child.parent === node.id && Math.sign(child.layer ?? 0) === sign)
      .flatMap((child) => (sign > 0 ? [child, ...below(child, sign)] : [...below(child, sign), child]));
  return scene.nodes
    .filter((node) => node.parent === undefined)
    .flatMap((root) => [...below(root, -1), root, ...below(root, 1)]);
}

function elbow(parent: Box, child: Box, indent: number, intoChild: boolean): string {
  const x = parent.x + Math.min(9, indent / 3);
  const y = child.y + nodeHeight / 2;
  const down = child.y > parent.y;
  const border = down ? parent.y + nodeHeight : parent.y;
  const bend = y + (down ? -5 : 5);
  return intoChild
    ? `M${x},${border}V${bend}Q${x},${y} ${x + 5},${y}H${child.x}`
    : `M${child.x},${y}H${x + 5}Q${x},${y} ${x},${bend}V${border}`;
}

function arc(from: Box, to: Box): string {
  const right = from.x + from.width;
  const [start, end] = [from.y + nodeHeight / 2 - 7, to.y + nodeHeight / 2 + 7];
  return `M${right},${start}C${right + arcRoom + 4},${start} ${right + arcRoom + 4},${end} ${right},${end}`;
}

/** One node a row, for a view too narrow for layers side by side. */
export function outlineLayout(scene: Scene, viewWidth: number): Layout {
  const rows = rowsOf(scene);
  const parents = new Map(rows.map((node) => [node.id, node.parent]));
  const followsTree = (from: string, to: string): boolean => parents.get(to) === from || parents.get(from) === to;
  const rightRoom = scene.edges.every(({ from, to }) => followsTree(from, to)) ? 0 : arcRoom;
  const deepest = Math.max(1, ...rows.map((node) => Math.abs(node.layer ?? 0)));
  const spare = viewWidth - 4 * padding - rightRoom - narrowestNode;
  const indent = Math.max(18, Math.min(28, spare / deepest));
  const width = Math.max(viewWidth, viewWidth - spare + deepest * indent);

  const nodes = new Map<string, Box>();
  const groups: Layout['groups'] = [];
  let y = padding;
  rows.forEach((node, i) => {
    if (node.group !== undefined && node.group !== rows[i - 1]?.group) {
      y += i > 0 ? padding : 0;
      groups.push({ name: node.group, x: padding, y, width: width - 2 * padding, height: 0 });
      y += groupTitleHeight;
    } else if (i > 0 && (node.group !== rows[i - 1].group || node.parent === undefined)) y += padding;
    const x = 2 * padding + Math.abs(node.layer ?? 0) * indent;
    nodes.set(node.id, { x, y, width: width - 2 * padding - rightRoom - x, height: nodeHeight });
    y += nodeHeight + rowGap;
    const group = groups.at(-1);
    if (group && node.group !== undefined) group.height = y - group.y;
  });

  const edges: Layout['edges'] = new Map();
  for (const edge of scene.edges) {
    const [from, to] = [nodes.get(edge.from), nodes.get(edge.to)];
    if (!from || !to) continue;
    // Calls run down the page; one that runs back up is drawn at the side, even between a parent and its child.
    const path =
      !followsTree(edge.from, edge.to) || from.y > to.y
        ? arc(from, to)
        : parents.get(edge.to) === edge.from
          ? elbow(from, to, indent, true)
          : elbow(to, from, indent, false);
    edges.set(edge.id, { path });
  }
  return { outline: true, nodes, edges, groups, width, height: y + padding };
}
