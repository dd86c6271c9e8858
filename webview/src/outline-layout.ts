import { labelHeight, labelWidth, nodeHeight, type Box, type Label, type Layout } from './layout';
import type { Scene, SceneEdge, SceneNode } from './scene';

const rowGap = 6;
const groupTitleHeight = 22;
const padding = 6;
const badgeRoom = 9;
const narrowestNode = 150;
/** Room on the right for the edges that do not follow the tree. */
const arcRoom = 14;
/** Between two steps of a path: room for the arrow, and where it runs. */
const stepGap = 14;
const stepInset = 18;

/** Callers above the root and callees below it, each indented under the node that it was reached from. */
function rowsOf(scene: Scene): SceneNode[] {
  const below = (node: SceneNode, sign: number): SceneNode[] =>
    scene.nodes
      .filter((child) => child.parent === node.id && Math.sign(child.layer ?? 0) === sign)
      .sort((a, b) => sign * (Number(a.isMinor ?? false) - Number(b.isMinor ?? false)))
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
  const indent = scene.isPath ? 0 : Math.max(18, Math.min(28, spare / deepest));
  const width = Math.max(viewWidth, viewWidth - spare + deepest * indent);

  const nodes = new Map<string, Box>();
  const groups: Layout['groups'] = [];
  const labels = new Map<SceneEdge, Label>();
  let y = padding;
  rows.forEach((node, i) => {
    const x = 2 * padding + Math.abs(node.layer ?? 0) * indent;
    const box = { x, y, width: width - 2 * padding - rightRoom - x, height: nodeHeight };
    const isCaller = (node.layer ?? 0) < 0;
    const [from, to] = isCaller ? [node.id, node.parent] : [node.parent, node.id];
    const edge = scene.edges.find((one) => one.from === from && one.to === to);
    // A label has a line of its own beside the node, on the side of its parent.
    function addLabel(inset: number): void {
      if (!edge?.label) return;
      const room = Math.min(box.width - inset, Math.ceil(labelWidth(edge.label)));
      labels.set(edge, { x: x + inset + room / 2, y: y + labelHeight / 2, width: room });
      y += labelHeight + 2;
    }
    const entersGroup = node.group !== undefined && node.group !== rows[i - 1]?.group;
    if (i > 0 && (node.group !== rows[i - 1].group || node.parent === undefined)) y += padding;
    if (scene.isPath) addLabel(stepInset + 10);
    if (scene.isPath && edge) y += edge.label ? padding - 2 : entersGroup ? 0 : stepGap;
    if (entersGroup) {
      groups.push({ name: node.group ?? '', x: padding, y, width: width - 2 * padding, height: 0 });
      y += groupTitleHeight;
    }
    if (!isCaller && !scene.isPath) addLabel(0);
    if (node.badge) y += badgeRoom;
    nodes.set(node.id, { ...box, y });
    y += nodeHeight + 2;
    if (isCaller) addLabel(0);
    y += rowGap - 2;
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
        : scene.isPath
          ? `M${from.x + stepInset},${from.y + nodeHeight}V${to.y - 1}`
          : parents.get(edge.to) === edge.from
            ? elbow(from, to, indent, true)
            : elbow(to, from, indent, false);
    edges.set(edge.id, { path, label: labels.get(edge) });
  }
  return { outline: true, nodes, edges, groups, width, height: y + padding };
}
