import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { labelHeight, layeredLayout, type Box, type Point } from '../../webview/src/layout';
import type { Scene } from '../../webview/src/scene';

// Text is measured by a browser.
vi.mock('../../webview/src/text-metrics', () => ({ textWidth: (text: string) => 7 * text.length }));

/** Points along a path of cubic curves. */
function pointsOn(path: string): Point[] {
  const corners = [...path.matchAll(/(-?[\d.]+),(-?[\d.]+)/g)].map(([, x, y]) => ({ x: Number(x), y: Number(y) }));
  const points: Point[] = [];
  for (let i = 0; i + 3 < corners.length; i += 3)
    for (let t = 0; t <= 1; t += 0.05) {
      const weights = [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t ** 2 * (1 - t), t ** 3];
      const mix = (axis: 'x' | 'y') => weights.reduce((sum, weight, j) => sum + weight * corners[i + j][axis], 0);
      points.push({ x: mix('x'), y: mix('y') });
    }
  return points;
}

const holds = (box: Box, { x, y }: Point): boolean =>
  x > box.x + 1 && x < box.x + box.width - 1 && y > box.y + 1 && y < box.y + box.height - 1;

test("on a map every edge has its label, and no line crosses a node or another edge's label", () => {
  const service = fc.integer({ min: 0, max: 9 });
  const link = fc.tuple(service, service, fc.integer({ min: 3, max: 30 })).filter(([from, to]) => from !== to);
  const isClear = fc.property(
    fc.array(link, { minLength: 1, maxLength: 20, size: 'max' }),
    fc.boolean(),
    (links, across) => {
      const common = { description: '', activate() {} };
      const scene: Scene = {
        title: '',
        rooted: false,
        nodes: Array.from({ length: 10 }, (_, i) => ({
          ...common,
          id: `${i}`,
          label: 'n'.repeat(2 * i),
          detail: '',
          icon: '',
          handles: [],
        })),
        edges: links.map(([from, to, length], i) => ({
          ...common,
          id: `e${i}`,
          from: `${from}`,
          to: `${to}`,
          style: 'http',
          label: 'x'.repeat(length),
        })),
      };
      const { nodes, edges } = layeredLayout(scene, across);
      const labels = [...edges].flatMap(([id, { label }]): [string, Box][] =>
        label
          ? [
              [
                id,
                { x: label.x - label.width / 2, y: label.y - labelHeight / 2, width: label.width, height: labelHeight },
              ],
            ]
          : [],
      );
      expect(labels).toHaveLength(links.length);
      const crossings = [...edges].flatMap(([id, { path }]) => {
        const points = pointsOn(path);
        return [...nodes, ...labels]
          .filter(([other, box]) => other !== id && points.some((point) => holds(box, point)))
          .map(([other]) => `${id} crosses ${other}`);
      });
      expect(crossings).toEqual([]);
    },
  );
  fc.assert(isClear, { seed: 1, numRuns: 40 });
});
