import iconv from 'iconv-lite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { decode, encode } from '../../server/src/workspace/decode';
import { openWorkspace, type TestWorkspace } from '../support/workspace';

const text = '// Über\nexport function größe() {}\n\nexport function run() {\n  größe();\n}\n';
const utf16 = (source: string) => Buffer.from(source, 'utf16le');
const readable = {
  crlf: text.replaceAll('\n', '\r\n'),
  cr: text.replaceAll('\n', '\r'),
  'mixed-line-ends': text.replace('\n', '\r\n'),
  'no-last-line-end': text.trimEnd(),
  bom: `\ufeff${text}`,
  'utf16-le': utf16(`\ufeff${text}`),
  'utf16-be': utf16(`\ufeff${text}`).swap16(),
  'utf16-unmarked': utf16(text),
  latin1: Buffer.from(text, 'latin1'),
  'stray-byte': Buffer.concat([Buffer.from('// \xff', 'latin1'), Buffer.from(text)]),
  'nul-in-a-string': `${text}const nul = '\0';\n`,
  shebang: text.replace('// Über', '#!/usr/bin/env node'),
  'long-string': `${text}const image = '${'A'.repeat(50_000)}';\n`,
  'syntax-error': `${text}class { ) (\n`,
};
const skipped = {
  'binary.ts': [Buffer.from(Array.from({ length: 4000 }, (_, i) => (i * i) % 251)), 'binary'],
  'packed.js': ['f(a);'.repeat(2000), 'minified'],
  'lib.min.js': [text, 'minified'],
  'huge.ts': [Buffer.alloc(40 * 2 ** 20, 'f();\n'), 'too large: over 1024 KB'],
} as const;

let workspace: TestWorkspace;
beforeAll(async () => {
  workspace = await openWorkspace({
    ...Object.fromEntries(Object.entries(readable).map(([name, content]) => [`app/${name}.ts`, content])),
    ...Object.fromEntries(Object.entries(skipped).map(([name, [content]]) => [`app/${name}`, content])),
    'app/empty.ts': '',
  });
});
afterAll(() => workspace.close());

test.each(Object.keys(readable))('%s has the same names on the same lines', (name) => {
  const { engine } = workspace;
  const symbol = engine.graph.byId(`app/${name}.ts#größe`)!;
  const [call] = engine.graph.edgesTo(symbol);
  const source = engine.readText(`app/${name}.ts`)!;
  expect([engine.graph.info(symbol).line, call.line]).toEqual([2, 5]);
  expect([source.slice(call.at, call.at + 5), source.split('\n')[4].trim()]).toEqual(['größe', 'größe();']);
});

test.each(Object.entries(skipped))('%s is skipped, with the reason', (name, [, reason]) => {
  const file = workspace.engine.graph.file(`app/${name}`);
  expect(file).toMatchObject({ status: 'skipped', reason: expect.stringContaining(reason) });
});

test('an empty file is indexed, and a broken one is marked partial', () => {
  const { graph } = workspace.engine;
  expect(graph.file('app/empty.ts')?.status).toBe('indexed');
  expect(graph.file('app/syntax-error.ts')).toMatchObject({ status: 'partial', reason: 'syntax error at line 7' });
});

test.each([
  ['Shift_JIS', '合計金額を計算して、画面に表示する。エラーの場合は何もしない'],
  ['GB18030', '计算所有商品的总价，并返回给用户。如果没有商品就是零'],
  ['windows-1252', 'the “total” of the café, in €'],
])('%s is read as it was written, and written back the same', (encoding, words) => {
  const bytes = iconv.encode(`export const note = '${words}';\n`, encoding);
  const decoded = decode(bytes);
  expect(decoded.text).toContain(words);
  expect(encode(decoded)).toEqual(bytes);
});
