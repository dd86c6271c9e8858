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

/** Cuts the start of the text, since a qualified name or a path ends with what matters most. */
export function shortened(text: string, font: Font, width: number): string {
  if (textWidth(text, font) <= width) return text;
  let kept = [...text].slice(-120);
  while (kept.length > 1 && textWidth(`…${kept.join('')}`, font) > width) kept = kept.slice(1);
  return `…${kept.join('')}`;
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
