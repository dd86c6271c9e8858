import type { Box } from './layout';

/** A node, or a bend of an edge, by its centre. */
export interface Joint extends Box {
  group?: string;
}

const rounds = 24;

/**
 * Pulls each joint level with those that it is joined to, keeping the order within each column. With groups, the
 * layout library leaves nodes at the far edges of their box.
 */
export function tighten(joints: Joint[], chains: Joint[][], gap: number): void {
  const neighbours = new Map(joints.map((joint) => [joint, [] as Joint[]]));
  for (const chain of chains)
    chain.forEach((joint, i) => neighbours.get(joint)?.push(...[chain[i - 1], chain[i + 1]].filter(Boolean)));
  // No joint leaves its group's first extent, so the boxes cannot come to overlap.
  const extents = new Map<string | undefined, { top: number; bottom: number }>();
  for (const { group, y } of joints) {
    const { top = y, bottom = y } = extents.get(group) ?? {};
    extents.set(group, { top: Math.min(top, y), bottom: Math.max(bottom, y) });
  }
  const columns = [...new Set(joints.map(({ x }) => Math.round(x)))].map((x) =>
    joints.filter((joint) => Math.round(joint.x) === x).sort((a, b) => a.y - b.y),
  );
  const wishOf = (joint: Joint): number => {
    const others = neighbours.get(joint) ?? [];
    return others.length > 0 ? others.reduce((sum, { y }) => sum + y, 0) / others.length : joint.y;
  };
  for (let round = 0; round < rounds; round++)
    for (const column of columns) {
      const spaced = spacedOut(column, column.map(wishOf), gap);
      const moves = column.map((joint, i) => ({ joint, i, shift: spaced[i] - joint.y }));
      // Those in front move first, to make way.
      for (const { joint, i } of [
        ...moves.filter(({ shift }) => shift < 0),
        ...moves.filter(({ shift }) => shift > 0).reverse(),
      ]) {
        const [above, below] = [column[i - 1], column[i + 1]] as (Joint | undefined)[];
        const { top = joint.y, bottom = joint.y } = extents.get(joint.group) ?? {};
        const highest = Math.min(joint.y, Math.max(top, above ? above.y + distance(above, joint, gap) : top));
        const lowest = Math.max(joint.y, Math.min(bottom, below ? below.y - distance(joint, below, gap) : bottom));
        joint.y = Math.max(highest, Math.min(lowest, spaced[i]));
      }
    }
}

const distance = (a: Joint, b: Joint, gap: number): number =>
  (a.height + b.height) / 2 + (a.height + b.height > 0 ? gap : gap / 3);

/** The positions nearest to the wishes that keep the order and the distances: joints that collide move as one block. */
function spacedOut(column: Joint[], wishes: number[], gap: number): number[] {
  const offsets: number[] = [];
  const blocks: { sum: number; count: number }[] = [];
  column.forEach((joint, i) => {
    offsets[i] = i === 0 ? 0 : offsets[i - 1] + distance(column[i - 1], joint, gap);
    const block = { sum: wishes[i] - offsets[i], count: 1 };
    for (let last = blocks.at(-1); last && last.sum / last.count > block.sum / block.count; last = blocks.at(-1)) {
      block.sum += last.sum;
      block.count += last.count;
      blocks.pop();
    }
    blocks.push(block);
  });
  return blocks.flatMap(({ sum, count }) => Array<number>(count).fill(sum / count)).map((y, i) => y + offsets[i]);
}
