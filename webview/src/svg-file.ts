import { html, svg } from './dom';
import { arrowheads, drawScene, edgeLine } from './draw';
import { layeredLayout } from './layout';
import { legendTexts, stylesIn, type Scene } from './scene';
import { textWidth } from './text-metrics';

const stroked = ['stroke-width', 'stroke-dasharray', 'stroke-linecap'];
const lettered = ['font-family', 'font-size', 'font-weight', 'text-anchor'];
const margin = 24;
const legendHeight = 28;

const swatch = html('canvas', { width: 1, height: 1 }).getContext('2d', { willReadFrequently: true });

/** A browser reports a mixed colour as `color(srgb …)`, which other programs cannot read, so the colour is painted and read back. */
function paint(element: Element, name: 'fill' | 'stroke', colour: string, opacity = 1): void {
  if (colour === 'none' || !swatch) return element.setAttribute(name, colour);
  swatch.clearRect(0, 0, 1, 1);
  swatch.fillStyle = colour;
  swatch.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = swatch.getImageData(0, 0, 1, 1).data;
  element.setAttribute(name, `#${[red, green, blue].map((part) => part.toString(16).padStart(2, '0')).join('')}`);
  if (alpha * opacity < 255) element.setAttribute(`${name}-opacity`, ((alpha / 255) * opacity).toFixed(3));
}

/** Writes what the style sheet says of an element into its attributes. An icon becomes a dot. */
function bake(element: Element): void {
  const style = getComputedStyle(element);
  if (element.matches('.glyph')) {
    const [x, y] = ['x', 'y'].map((name) => Number(element.getAttribute(name)));
    const size = parseFloat(style.fontSize);
    const dot = svg('circle', { cx: x + size / 2, cy: y - size / 2, r: 4 });
    paint(dot, 'fill', style.fill);
    return element.replaceWith(dot);
  }
  paint(element, 'fill', style.fill, Number(style.fillOpacity));
  paint(element, 'stroke', style.stroke, Number(style.strokeOpacity));
  for (const name of element.matches('text') ? lettered : stroked)
    element.setAttribute(name, style.getPropertyValue(name));
}

function legendOf(scene: Scene, y: number): { parts: SVGElement[]; width: number } {
  let x = margin;
  const parts = stylesIn(scene).flatMap((style) => {
    const [start, [text]] = [x, legendTexts[style]];
    x += 50 + Math.ceil(textWidth(text, 'detail'));
    return [edgeLine(style, `M${start},${y}h26`), svg('text', { x: start + 32, y: y + 4 }, text)];
  });
  return { parts, width: x };
}

/** A scene with whole names and a legend, as a file that needs no style sheet, theme or icon font. */
export function toSvgFile(given: Scene): string {
  const scene = { ...given, nodes: given.nodes.map((node) => ({ ...node, handles: [] })) };
  const layout = layeredLayout(scene, !scene.isPath, { node: Infinity, label: Infinity });
  const legend = legendOf(scene, layout.height + 8);
  const [width, height] = [Math.max(layout.width, legend.width), layout.height + legendHeight].map(Math.ceil);
  const file = svg(
    'svg',
    { width, height, viewBox: `0 0 ${width} ${height}` },
    arrowheads(),
    ...drawScene(scene, layout),
    ...legend.parts,
  );
  for (const element of file.querySelectorAll('.reach')) element.remove();
  // Only what is in the page has styles.
  document.body.append(file);
  for (const element of file.querySelectorAll('text, rect, path')) bake(element);
  file.remove();
  for (const element of file.querySelectorAll('*'))
    for (const name of ['class', 'tabindex', 'role', 'data-id']) element.removeAttribute(name);
  const background = svg('rect', { width, height });
  paint(background, 'fill', getComputedStyle(document.body).backgroundColor);
  file.prepend(svg('title', {}, scene.title), background);
  return `${new XMLSerializer().serializeToString(file)}\n`;
}
