import fs from 'node:fs';
import { expect, test } from 'vitest';
import { frameworksOf } from '../../server/src/frameworks';
import { orms } from '../../server/src/frameworks/database/orms';
import { languages } from '../../server/src/languages';

/** So that `get_it` is "GetIt", and `mvvm-toolkit` is "MVVM Toolkit". */
const plain = (name: string) => name.toLowerCase().replace(/[^a-z\d]/g, '');

/** The names in the first column of a page's tables, and the marks that it shows, such as `[inline]`. */
function namesIn(page: string): string[] {
  const text = fs.readFileSync(`docs/${page}.md`, 'utf8');
  const cells = Array.from(text.matchAll(/^\|([^|]+)\||`\[(\w+)\]`/gm), ([, cell, mark]) => cell ?? mark);
  return cells.flatMap((cell) => [cell, ...cell.split(/[,:()]/)]).map(plain);
}

const missing = (rows: readonly { name: string }[], pages: string[]) => {
  const documented = new Set(pages.flatMap(namesIn));
  return rows.map(({ name }) => name).filter((name) => !documented.has(plain(name)));
};

test('the docs have a row for every framework', () => {
  expect(missing(languages.flatMap(frameworksOf), ['frameworks', 'templates', 'database'])).toEqual([]);
});

test('the docs have a row for every ORM', () => {
  expect(missing(orms, ['database'])).toEqual([]);
});
