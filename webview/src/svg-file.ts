import type { Canvas } from './canvas';
import { svg } from './dom';

const painted = [
  'fill',
  'fill-opacity',
  'stroke',
  'stroke-width',
  'stroke-opacity',
  'stroke-dasharray',
  'stroke-linecap',
];
const lettered = ['font-family', 'font-size', 'font-weight', 'text-anchor'];

/** The whole picture as a file that needs no style sheet, theme or icon font. */
export function toSvgFile({ surface, layout }: Canvas): string {
  const { width = 0, height = 0 } = layout ?? {};
  const copy = surface.cloneNode(true) as SVGSVGElement;
  const originals = [...surface.querySelectorAll('*')];
  [...copy.querySelectorAll('*')].forEach((element, i) => {
    const style = getComputedStyle(originals[i]);
    if (element.matches('.reach, .handle')) return element.remove();
    if (element.matches('.glyph')) {
      const [x, y] = ['x', 'y'].map((name) => Number(element.getAttribute(name)));
      const size = parseFloat(style.fontSize);
      return element.replaceWith(svg('circle', { cx: x + size / 2, cy: y - size / 2, r: 4, fill: style.fill }));
    }
    const names = element.matches('text') ? [...painted, ...lettered] : element.matches('rect, path') ? painted : [];
    for (const name of names) element.setAttribute(name, style.getPropertyValue(name));
    for (const name of ['class', 'tabindex', 'role', 'data-id']) element.removeAttribute(name);
  });
  copy.lastElementChild?.removeAttribute('transform');
  const background = svg('rect', { width, height, fill: getComputedStyle(document.body).backgroundColor });
  const file = svg('svg', { width, height, viewBox: `0 0 ${width} ${height}` }, background, ...copy.children);
  return `${new XMLSerializer().serializeToString(file)}\n`;
}
