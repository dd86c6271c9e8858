import { svg } from './dom';
import {
  handleOverlap,
  handleWidth,
  labelHeight,
  nodeHeight,
  remoteMark,
  textStart,
  type Box,
  type Layout,
} from './layout';
import { legendTexts, type EdgeStyle, type Handle, type Scene, type SceneEdge, type SceneNode } from './scene';
import { glyphOf, shortened, textWidth } from './text-metrics';

export function arrowheads(): SVGElement {
  const size = { viewBox: '0 0 8 8', markerWidth: 8, markerHeight: 8, markerUnits: 'userSpaceOnUse' };
  const markers = Object.keys(legendTexts).map((style) =>
    svg(
      'marker',
      { id: `arrow-${style}`, refX: 7, refY: 4, orient: 'auto', ...size },
      svg('path', { class: `arrow ${style}`, d: 'M0.7,0.7L7.3,4L0.7,7.3Z' }),
    ),
  );
  return svg('defs', {}, ...markers);
}

export const edgeLine = (style: EdgeStyle, path: string): SVGElement =>
  svg('path', { class: `line ${style}`, d: path, 'marker-end': `url(#arrow-${style})` });

function drawHandle(handle: Handle, x: number): SVGElement {
  const width = handleWidth(handle);
  const drawn = svg(
    'g',
    { class: `handle ${handle.side}`, transform: `translate(${x},${nodeHeight / 2})` },
    svg('title', {}, handle.title),
    svg('rect', { x: -width / 2, y: -8, width, height: 16, rx: 8 }),
    svg('text', { y: 4 }, handle.text),
  );
  drawn.addEventListener('dblclick', (event) => event.stopPropagation());
  drawn.addEventListener('click', (event) => {
    event.stopPropagation();
    handle.toggle();
  });
  return drawn;
}

function drawBadge({ severity, text }: NonNullable<SceneNode['badge']>, right: number): SVGElement {
  const width = textWidth(text, 'detail') + 26;
  return svg(
    'g',
    { class: `badge ${severity}`, transform: `translate(${right - width - 8},-13)` },
    svg('rect', { width, height: 18, rx: 9 }),
    svg('text', { class: 'glyph', x: 4, y: 15 }, glyphOf(severity)),
    svg('text', { x: 19, y: 13 }, text),
  );
}

function fittedLabel({ label, shortLabel }: SceneNode, room: number): string {
  if (shortLabel === undefined || textWidth(label, 'label') <= room) return shortened(label, 'label', room);
  return shortened(shortLabel, 'label', room, 'end');
}

function drawNode(node: SceneNode, { x, y, width, height }: Box, outline: boolean): SVGElement {
  let textEnd = width - (outline ? 6 : 14);
  const handles = [...node.handles].reverse().map((handle) => {
    const size = handleWidth(handle);
    if (!outline)
      return drawHandle(handle, handle.side === 'before' ? handleOverlap - size / 2 : width - handleOverlap + size / 2);
    textEnd -= size + 3;
    const text = handle.text.replace(/^[+−]/, (sign) =>
      node.handles.length > 1 ? (handle.side === 'before' ? '↑' : '↓') : sign,
    );
    return drawHandle({ ...handle, text }, textEnd + 3 + size / 2);
  });
  const room = textEnd - textStart;
  const mark = node.remote ? remoteMark : '';
  return svg(
    'g',
    {
      class: `node ${node.tone ?? ''}${node.remote ? ' remote' : ''}`,
      transform: `translate(${x},${y})`,
      role: 'button',
      tabindex: -1,
      'aria-label': node.description,
      'data-id': node.id,
    },
    svg('title', {}, node.description),
    svg('rect', { class: 'card', width, height, rx: 4 }),
    svg('text', { class: `glyph icon-${node.icon}`, x: 10, y: 28, 'aria-hidden': true }, glyphOf(node.icon)),
    svg('text', { class: 'label', x: textStart, y: 17 }, fittedLabel(node, room)),
    svg(
      'text',
      { class: 'detail', x: textStart, y: 32 },
      mark + shortened(node.detail, 'detail', room - textWidth(mark, 'detail'), node.detailCut),
    ),
    ...handles,
    node.badge && drawBadge(node.badge, width),
  );
}

function drawEdge(edge: SceneEdge, layout: Layout): SVGElement {
  const { path, label } = layout.edges.get(edge.id) ?? { path: '' };
  return svg(
    'g',
    {
      class: `edge ${edge.style}${edge.isLatent ? ' latent' : ''}`,
      role: 'button',
      tabindex: -1,
      'aria-label': edge.description,
      'data-id': edge.id,
    },
    svg('title', {}, edge.description),
    svg('path', { class: 'reach', d: path }),
    edgeLine(edge.style, path),
    label &&
      svg(
        'g',
        { class: 'tag', transform: `translate(${label.x},${label.y})` },
        svg('rect', { x: -label.width / 2, y: -labelHeight / 2, width: label.width, height: labelHeight, rx: 9 }),
        svg('text', { y: 4 }, shortened(edge.label ?? '', 'detail', label.width - 11, 'end')),
      ),
  );
}

export function drawScene(scene: Scene, layout: Layout): SVGElement[] {
  const groups = layout.groups.map(({ name, x, y, width, height }) =>
    svg(
      'g',
      { class: 'group', transform: `translate(${x},${y})`, 'aria-hidden': true },
      svg('rect', { width, height, rx: 6 }),
      layout.outline
        ? svg('text', { class: 'trailing', x: width - 8, y: 15 }, shortened(name, 'detail', width - 60))
        : svg('text', { x: 10, y: 15 }, shortened(name, 'detail', width - 20)),
    ),
  );
  const length = ({ from, to }: SceneEdge): number =>
    Math.abs((layout.nodes.get(from)?.y ?? 0) - (layout.nodes.get(to)?.y ?? 0));
  // Where edges share a stretch, the shortest lies on top and takes the click.
  const edges = scene.edges.toSorted((a, b) => length(b) - length(a)).map((edge) => drawEdge(edge, layout));
  const nodes = scene.nodes.flatMap((node) => {
    const box = layout.nodes.get(node.id);
    return box ? [drawNode(node, box, layout.outline)] : [];
  });
  return [...groups, ...edges, ...nodes];
}
