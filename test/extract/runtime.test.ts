import { expect, test } from 'vitest';
import { Language, Parser } from 'web-tree-sitter';
import { compileGrammar } from '../../server/src/extract/compile-grammar';
import { parseWithin, startRuntime } from '../../server/src/extract/runtime';

await startRuntime();
const parser = new Parser().setLanguage(Language.loadSync(compileGrammar('javascript')));

test('a text of many chunks is read whole, wherever a chunk ends in a surrogate pair', () => {
  for (const padding of ['', ' ']) {
    const name = '𐐀'.repeat(9000);
    const { rootNode } = parseWithin(60, parser, `${padding}${name}(last);`);
    expect(rootNode.hasError).toBe(false);
    expect(rootNode.descendantsOfType('identifier').map(({ text }) => text)).toEqual([name, 'last']);
  }
});

test('a parse is given up once its time is over', () => {
  const text = 'call(one, two);\n'.repeat(20_000);
  expect(parseWithin(0, parser, text)).toBeNull();
  parser.reset();
  expect(parseWithin(60, parser, text).rootNode.childCount).toBe(20_000);
});
