import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { indexMessage } from '../../server/src/scip/schema';
import { maxIndexBytes } from '../../server/src/scip/source';
import { npm, organisation } from '../packs/support';
import { callersIn } from './support';

const zig = 'fn half(x: u8) u8 {\n    return x / 2;\n}\npub fn quarter(x: u8) u8 {\n    return half(half(x));\n}\n';
const symbol = (descriptors: string) => `zig-indexer npm maths 1.0.0 ${descriptors}`;
/** It has neither kinds nor enclosing ranges, and writes its ranges in the newer form. */
const zigDocument = (relativePath = 'maths.zig', text?: string) => ({
  relativePath,
  text,
  occurrences: [
    { onLine: { line: 0, start: 3, end: 7 }, symbol: symbol('half().'), roles: 1 },
    { onLine: { line: 3, start: 7, end: 14 }, symbol: symbol('quarter().'), roles: 1 },
    { onLine: { line: 4, start: 11, end: 15 }, symbol: symbol('half().') },
  ],
});
const encode = (...documents: object[]) =>
  indexMessage.encode({ metadata: { projectRoot: 'file:///' }, documents }).finish();

async function setUp(files = {}) {
  const org = organisation({ 'home/README.md': '', 'maths/maths.zig': zig, ...files });
  const file = path.join(org.rootOf('maths'), 'index.scip');
  return { org, file, ...(await org.open(['home'])) };
}

test('brings in a language that Clew cannot read, and follows a new index', async () => {
  const { ask, file } = await setUp();
  fs.writeFileSync(file, encode(zigDocument()));
  expect((await ask('track_repository', { path: file })).text).toContain('SCIP index');
  expect((await ask('get_callers', { symbol: 'half' })).text).toContain(
    'maths/maths.zig:5 quarter: return half(half(x));',
  );
  fs.writeFileSync(file, encode(zigDocument('inline.zig', zig)));
  expect(callersIn(await ask('get_callers', { symbol: 'half' }))).toEqual(['maths/inline.zig:5']);
  await ask('track_repository', { path: file, remove: true });
  expect((await ask('get_callers', { symbol: 'half' })).text).not.toContain('quarter');
});

test("adds to a checkout only the files that Clew cannot read, linked to the checkout's own", async () => {
  const { org, file } = await setUp({
    'maths/log.ts': 'export function log() {}\n',
  });
  const log = symbol('`log.ts`/log().');
  const own = zigDocument();
  own.occurrences.push({ onLine: { line: 4, start: 16, end: 20 }, symbol: log });
  const read = {
    relativePath: 'log.ts',
    symbols: [{ symbol: log }],
    occurrences: [{ range: [0, 16, 19], symbol: log, roles: 1 }],
  };
  fs.writeFileSync(file, encode(own, read));
  const { ask, engine } = await org.open(['maths']);
  await ask('track_repository', { path: file });
  expect(callersIn(await ask('get_callers', { symbol: 'log' }))).toEqual(['maths.scip/maths.zig:5']);
  expect(engine.graph.files().map(({ key }) => key)).toEqual(['maths.scip/maths.zig', 'maths/log.ts']);
});

test('does not link to a namesake in another package', async () => {
  const { org, file } = await setUp({
    'other/package.json': npm('other'),
    'other/index.ts': 'export function half() {}\n',
  });
  const document = zigDocument();
  document.occurrences[2].symbol = 'zig-indexer npm unknown 1.0.0 `index.ts`/half().';
  document.occurrences.push({
    onLine: { line: 4, start: 16, end: 20 },
    symbol: 'zig-indexer npm other 1.0.0 `index.ts`/half().',
  });
  fs.writeFileSync(file, encode(document));
  const { ask } = await org.open(['other']);
  await ask('track_repository', { path: file });
  expect(callersIn(await ask('get_callers', { symbol: 'other/index.ts#half' }))).toEqual(['maths/maths.zig:5']);
});

test('refuses what is no whole index, with the cause', async () => {
  const { ask, file, engine } = await setUp();
  const whole = encode(zigDocument());
  const cases: [Uint8Array | string, RegExp][] = [
    ['{"documents":[]}', /is not a SCIP index/],
    ['', /is not a SCIP index/],
    [whole.subarray(0, whole.length - 9), /is damaged/],
    [encode(), /has no documents/],
    [encode(zigDocument('../up.zig', zig)), /outside its folder, such as "..\/up.zig"/],
  ];
  for (const [bytes, cause] of cases) {
    fs.writeFileSync(file, bytes);
    await expect(ask('track_repository', { path: file })).rejects.toThrow(cause);
  }
  fs.truncateSync(file, maxIndexBytes + 1);
  await expect(ask('track_repository', { path: file })).rejects.toThrow(/larger than 256 MB/);
  expect(engine.packSources).toEqual([]);
});

test('reads no source outside the folder of the index', async () => {
  const { org, ask, file, engine } = await setUp({ 'outside/private.zig': zig });
  const outside = path.join(org.rootOf('outside'), 'private.zig');
  fs.symlinkSync(outside, path.join(org.rootOf('maths'), 'link.zig'));
  fs.symlinkSync(org.rootOf('outside'), path.join(org.rootOf('maths'), 'linked'));
  const paths = ['link.zig', 'linked/private.zig', '../outside/private.zig', outside];
  fs.writeFileSync(file, encode(...paths.map((one) => zigDocument(one))));
  expect((await ask('track_repository', { path: file })).text).toContain('outside its folder');
  await ask('search_symbols', { query: 'half' });
  expect(engine.graph.files().map(({ key }) => [key, engine.readText(key)])).toEqual([
    ['maths/link.zig', undefined],
    ['maths/linked/private.zig', undefined],
  ]);
});

test("links Java that Clew reads to an index, and does not choose among the index's overloads", async () => {
  const org = organisation({
    'sums/Sum.java':
      'package acme.sums;\npublic class Sum {\n  public static int of(int a) {}\n  public static int of(int a, int b) {}\n  public static int half(int a) {}\n}\n',
    'user/Use.java':
      'import acme.sums.Sum;\nclass Use {\n  void run() {\n    Sum.half(2);\n    Sum.of(1, 2);\n  }\n}\n',
  });
  const definitions: [number[], string][] = [
    [[1, 13, 16], ''],
    [[2, 20, 22], 'of().'],
    [[3, 20, 22], 'of(+1).'],
    [[4, 20, 24], 'half().'],
  ];
  const occurrences = definitions.map(([range, member]) => ({
    range,
    roles: 1,
    symbol: `semanticdb maven maven/acme/sums 1.0 acme/sums/Sum#${member}`,
  }));
  const file = path.join(org.rootOf('sums'), 'index.scip');
  fs.writeFileSync(file, encode({ relativePath: 'Sum.java', occurrences }));
  const { ask, engine } = await org.open(['user']);
  await ask('track_repository', { path: file });
  expect(callersIn(await ask('get_callers', { symbol: 'Sum.half' }))).toEqual(['user/Use.java:4']);
  const sites = engine.graph.edgesIn(engine.graph.file('user/Use.java')!).filter(({ name }) => name === 'of');
  expect(sites.map(({ confidence }) => confidence)).toEqual(['possible']);
});
