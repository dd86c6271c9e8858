import fs from 'node:fs';
import path from 'node:path';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';

const manual = fs
  .readdirSync('docs')
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);
const tokensOf = (file: string) => new MarkdownIt().parse(fs.readFileSync(file, 'utf8'), {});

const linksIn = (file: string): string[] =>
  tokensOf(file)
    .flatMap(({ children }) => children ?? [])
    .flatMap((token) => token.attrGet('href') ?? token.attrGet('src') ?? [])
    .map(String)
    .filter((link) => !URL.canParse(link));

/** As GitHub and VS Code name them: a repeated heading gets a number. */
function anchorsOf(file: string): string[] {
  const slugs = tokensOf(file)
    .filter((_, i, all) => all[i - 1]?.type === 'heading_open')
    .map(({ content }) =>
      content
        .toLowerCase()
        .replaceAll(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  return slugs.map((slug, i) => {
    const earlier = slugs.slice(0, i).filter((other) => other === slug).length;
    return earlier > 0 ? `${slug}-${earlier}` : slug;
  });
}

test.each(['README.md', 'EXTENSION.md', ...manual])('the links of %s lead somewhere', (file) => {
  const dead = linksIn(file).filter((link) => {
    const [name, anchor] = link.split('#');
    const target = name ? path.posix.join(path.posix.dirname(file), name) : file;
    // The package holds only these two folders beside the manual.
    if (manual.includes(file) && !/^(docs|media)\//.test(target)) return true;
    return !fs.existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  });
  expect(dead).toEqual([]);
});

test('the README lists every page', () => {
  expect(linksIn('README.md')).toEqual(expect.arrayContaining(manual));
});
