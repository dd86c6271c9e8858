import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { codeSpan, plainMarkdown } from '../../server/src/protocol/messages-markdown';

const markdown = new MarkdownIt({ html: true });
const pieces = [
  '[a](b)',
  '![a](b)',
  '<b>',
  '`',
  '``',
  '*',
  '_',
  '# ',
  '\n',
  '    ',
  '- ',
  '1. ',
  '\\',
  '&lt;',
  '|',
  'x',
  '---',
];
const texts = fc.array(fc.constantFrom(...pieces), { minLength: 1 }).map((some) => `${some.join('')}x`);
const inlineOf = (source: string) => markdown.parse(source, {}).flatMap((token) => token.children ?? []);
const squeezed = (text: string) => text.replace(/\s/g, '');

test('any text stays text', () => {
  const holds = fc.property(texts, (text) => {
    const tokens = inlineOf(plainMarkdown(text));
    expect(tokens.filter(({ type }) => type !== 'text' && type !== 'hardbreak')).toEqual([]);
    expect(squeezed(tokens.map(({ content }) => content).join(''))).toBe(squeezed(text));
  });
  fc.assert(holds, { seed: 1 });
});

test('any code stays one span', () => {
  const holds = fc.property(texts, (text) => {
    const spans = inlineOf(`in ${codeSpan(text)}`).slice(1);
    expect(spans.map(({ type, content }) => [type, squeezed(content)])).toEqual([['code_inline', squeezed(text)]]);
  });
  fc.assert(holds, { seed: 1 });
});
