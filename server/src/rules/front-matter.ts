/** The header of a rule file. Editors write headers that are not YAML, such as `globs: *.ts`, so it is read by line. */

export interface FrontMatter {
  /** By lower-case key: the value on its line, then the list items or further lines below it. */
  fields: Map<string, string[]>;
  /** The text with the header's lines blanked, so that line numbers hold. */
  body: string;
}

const fieldLine = /^\s{0,3}["']?([A-Za-z][\w-]*)["']?\s*:\s*(.*)$/;
const knownKey = /^(?:description|globs?|applyto|alwaysapply|paths|repos|format|name|title|trigger)$/i;

export function readFrontMatter(source: string): FrontMatter {
  const lines = source.replace(/^\uFEFF/, '').split(/\r\n?|\n/);
  const fields = new Map<string, string[]>();
  const first = lines.findIndex((line) => line.trim() !== '');
  if (!/^\s*-{3,}\s*$/.test(lines[first] ?? '')) return { fields, body: lines.join('\n') };
  const closing = lines.findIndex((line, i) => i > first && /^\s*(?:-{3,}|\.{3})\s*$/.test(line));
  const isHeaderLine = (line: string): boolean => fieldLine.test(line) || /^\s|^$|^- |^#(?!#)|^\]/.test(line);
  const isClosed = closing > 0 && lines.slice(first + 1, closing).every(isHeaderLine);
  // A header that is never closed ends where its fields do.
  const end = isClosed
    ? closing
    : lines.findIndex((line, i) => i > first && !fieldLine.test(line) && !/^\s+\S/.test(line));
  let values: string[] | undefined;
  for (const line of lines.slice(first + 1, end < 0 ? undefined : end)) {
    const field = fieldLine.exec(line);
    if (field && (knownKey.test(field[1]) || !/^\s/.test(line)))
      fields.set(field[1].toLowerCase(), (values = [field[2]]));
    else if (!/^\s*#/.test(line)) values?.push(line.trim().replace(/^-\s+/, ''));
  }
  // With no field, the dashes were a horizontal line.
  if (fields.size === 0) return { fields, body: lines.join('\n') };
  const bodyStart = end < 0 ? lines.length : isClosed ? end + 1 : end;
  return { fields, body: lines.map((line, i) => (i < bodyStart ? '' : line)).join('\n') };
}

export const textField = ({ fields }: FrontMatter, key: string): string =>
  (fields.get(key) ?? [])
    .join(' ')
    .trim()
    .replace(/^[|>]-?\s*|^["']|["']$/g, '');

/** The items of a YAML list, a JSON array or a comma-separated string. Commas inside braces belong to a glob. */
export function listField({ fields }: FrontMatter, ...keys: string[]): string[] {
  const text = keys
    .flatMap((key) => fields.get(key) ?? [])
    .map((value) => value.replace(/(?:^|\s)#.*|^[|>]-?$/, ''))
    .join(',')
    .replace(/^[\s,]*\[(.*)\][\s,]*$/, '$1');
  return (text.match(/(?:\{[^}]*\}|[^,])+/g) ?? [])
    .map((item) =>
      item
        .replace(/["'“”‘’`]/g, '')
        .replace(/,\s+/g, ',')
        .trim(),
    )
    .filter((item) => item !== '' && item !== 'null');
}
