import type { Review } from '../../review/model';
import { annotatedOf, pathInCheckout, plainText } from './annotated';
import { renderSarif } from './sarif';
import { clipped, placeText, sectionsOf, summaryOf, type Part } from './sections';
import { codeSpan, inert, inertJson, markdownProse } from './text';

/** GitHub takes 65,536 characters in a comment. This leaves room for a workflow to add some. */
export const maxCommentBytes = 60_000;
/** By this a workflow finds its earlier comment. */
const marker = '<!-- clew-review -->';
const cutNote = '--json lists all';

function renderText(review: Review): string {
  const line = (parts: Part[]): string => inert(plainText(parts.map(clipped)));
  const sections = sectionsOf(review).map(({ title, rows, limit }) => {
    const cut = rows.length > limit ? [`  … ${rows.length - limit} more; ${cutNote}`] : [];
    return [title, ...rows.slice(0, limit).map((row) => `- ${line(row)}`), ...cut].join('\n');
  });
  return [`${line(summaryOf(review))}.`, ...sections].join('\n\n');
}

function renderMarkdown(review: Review): string {
  const line = (parts: Part[]): string =>
    parts
      .map(clipped)
      .map((part) => (typeof part === 'string' ? markdownProse(part) : codeSpan(part.code)))
      .join(' ')
      .trim();
  const sections = sectionsOf(review).map(({ title, rows, limit }) => ({
    title,
    total: rows.length,
    lines: rows.slice(0, limit).map((row) => `- ${line(row)}`),
  }));
  const render = (): string =>
    [
      `${marker}\n## Clew review`,
      `${line(summaryOf(review))}.`,
      ...sections.map(({ title, total, lines }) => {
        const cut =
          total > lines.length ? [`- … ${total - lines.length} more left out; \`clew review --json\` lists all`] : [];
        return [`### ${title}\n`, ...lines, ...cut].join('\n');
      }),
    ].join('\n\n');
  // The longest section gives way, so that each keeps its first rows.
  const sizeOf = ({ lines }: (typeof sections)[number]): number => lines.join('').length;
  while (Buffer.byteLength(render()) > maxCommentBytes)
    sections.reduce((a, b) => (sizeOf(b) >= sizeOf(a) ? b : a)).lines.pop();
  return render();
}

const escapeData = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapeProperty = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);

/** Workflow commands, which GitHub shows beside the lines of a pull request. */
function renderAnnotations(review: Review): string {
  const lines = annotatedOf(review).map((one) => {
    const path = pathInCheckout(review, one);
    // A line break has an escape, so a path keeps it.
    const file = path?.replace(/[^\r\n]+/g, inert);
    const place = file === undefined ? '' : `file=${escapeProperty(file)},line=${one.line},`;
    const message = file === undefined ? `${placeText(review, one)} ${one.message}` : one.message;
    return `::${one.level === 'note' ? 'notice' : one.level} ${place}title=Clew ${one.check}::${escapeData(inert(message))}`;
  });
  const gaps = (review.packGaps ?? []).map((gap) => `::warning title=Clew packs::${escapeData(inert(gap))}`);
  return [...lines, ...gaps, `${inert(plainText(summaryOf(review)))}.`].join('\n');
}

export const formats = {
  text: renderText,
  markdown: renderMarkdown,
  sarif: renderSarif,
  github: renderAnnotations,
  json: (review: Review): string => inertJson(review),
};
export type Format = keyof typeof formats;
