import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Node, TreeCursor } from 'web-tree-sitter';
import { maxDepth } from '../../server/src/extract/copy-tree';
import { parse, withTree } from '../../server/src/extract/parse';
import type { SyntaxNode } from '../../server/src/languages/kit/syntax-node';
import { brokenSources, fuzzing } from './broken-sources';
import { samples } from './samples';

const folder = path.join(__dirname, '../../grammars');
const grammars = fs.readdirSync(folder).flatMap((language) => {
  const names = Object.keys(JSON.parse(fs.readFileSync(path.join(folder, language, 'grammar.json'), 'utf8')));
  return names.map((name) => [name, samples[language]]);
});
/** The cursor calls a token without a name ERROR. */
const punctuation = /^([(){},;"']|ERROR)$/;

const copied = (node: SyntaxNode) =>
  `${node.field}:${node.type} ${node.start}-${node.end} lines ${node.line}-${node.endLine}`;
const copiedBelow = (node: SyntaxNode, indent = ''): string[] => [
  ...node.children.flatMap((child) => [indent + copied(child), ...copiedBelow(child, `${indent} `)]),
  `${indent}tokens ${node.tokens.join(' ')}`,
];

/** The same lines as `copiedBelow`, from the public interface. */
function seenBelow(cursor: TreeCursor, comments: string[], indent = ''): string[] {
  const lines: string[] = [];
  const tokens: string[] = [];
  if (cursor.gotoFirstChild()) {
    do {
      const { nodeType, startIndex, endIndex, startPosition, endPosition } = cursor;
      const field = cursor.currentFieldName ?? '';
      const line = `${field}:${nodeType} ${startIndex}-${endIndex} lines ${startPosition.row + 1}-${endPosition.row + 1}`;
      if (!cursor.nodeIsNamed && field === '') tokens.push(nodeType);
      else if (cursor.currentNode.isExtra && nodeType.includes('comment')) comments.push(line);
      else lines.push(indent + line, ...seenBelow(cursor, comments, `${indent} `));
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
  }
  return [...lines, `${indent}tokens ${tokens.filter((token) => !punctuation.test(token)).join(' ')}`];
}

/** A missing token that the grammar hides, such as a statement's end, costs nothing and is no problem. */
const showsError = (node: Node): boolean => node.isError || node.isMissing || node.children.some(showsError);

const check = (grammar: string, text: string) =>
  withTree(grammar, text, (tree, copy) => {
    const { root, comments, problem } = copy();
    const cursor = tree.walk();
    const seenComments: string[] = [];
    const seen = seenBelow(cursor, seenComments);
    cursor.delete();
    expect([root.type, ...copiedBelow(root)].join('\n')).toBe([tree.rootNode.type, ...seen].join('\n'));
    expect(comments.map(copied)).toEqual(seenComments);
    expect(problem !== '').toBe(showsError(tree.rootNode));
  });

describe.each(grammars)('the copy of a %s tree equals what the cursor sees', (grammar, sample) => {
  test('for sound text', async () => {
    for (const text of [sample, sample.replaceAll('\n', '\r\n'), '', '\n\n']) await check(grammar, text);
  });

  test('for broken text', () =>
    fc.assert(
      fc.asyncProperty(brokenSources(sample), (text) => check(grammar, text)),
      fuzzing(12),
    ));
});

test('the copy stops at a stated depth', async () => {
  const { root, problem } = await parse('javascript', `x = ${'['.repeat(2000)}${']'.repeat(2000)}`);
  let depth = 0;
  for (let node = root.last; node; node = node.last) depth++;
  expect([depth, problem]).toEqual([maxDepth, expect.stringContaining(`deeper than ${maxDepth} levels at line 1`)]);
});
