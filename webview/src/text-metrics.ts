import { icon } from './dom';

export const fonts = { label: '600 12px', detail: '11px' } as const;
type Font = keyof typeof fonts;

const context = document.createElement('canvas').getContext('2d');
const glyphs = new Map<string, string>();
let family: string | undefined;

export function textWidth(text: string, font: Font): number {
  if (!context) return text.length * 7;
  family ??= getComputedStyle(document.body).fontFamily;
  context.font = `${fonts[font]} ${family}`;
  return context.measureText(text).width;
}

/** A path ends with what matters most, so its start is cut; a name loses its end. */
export function shortened(text: string, font: Font, width: number, cut: 'start' | 'end' = 'start'): string {
  if (textWidth(text, font) <= width) return text;
  const signs = [...text];
  const keeping = (count: number): string =>
    cut === 'start' ? `…${signs.slice(-count).join('')}` : `${signs.slice(0, count).join('')}…`;
  let count = Math.min(signs.length, 80);
  while (count > 1 && textWidth(keeping(count), font) > width) count--;
  return keeping(count);
}

/** The character of a codicon, for use in SVG text. */
export function glyphOf(name: string): string {
  let glyph = glyphs.get(name);
  if (glyph === undefined) {
    const probe = document.body.appendChild(icon(name));
    glyph = /^"(.)"$/u.exec(getComputedStyle(probe, '::before').content)?.[1] ?? '';
    probe.remove();
    glyphs.set(name, glyph);
  }
  return glyph;
}
