import fs from 'node:fs';
import { expect, test } from 'vitest';
import { contractsOf } from '../../server/src/tools/contracts/service';
import { exportRecords } from '../../server/src/tools/graph/export';
import { git, writeFiles, type Files } from '../support/folders';
import { npm, organisation } from './support';

const files = {
  'shop/.gitignore': 'node_modules\n',
  'shop/package.json': npm('shop', { list: '1' }),
  'shop/cart.ts': 'export class Cart {\n  total() {}\n}\n',
  'shop/pay.ts':
    "import { Cart } from './cart';\nimport { fee } from './fee';\nexport const pay = (cart: Cart) => fee(cart.total());\n",
  'shop/all.ts': "import { first } from 'list';\nimport { Cart } from './cart';\nfirst([new Cart()]).total();\n",
  'shop/logo.png': new Uint8Array([137, 80, 0, 0, 0, 1, 2, 3, 0, 0]),
  'shop/old.ts': 'export const old = 1;\n',
};
const library = {
  'node_modules/list/package.json': '{"name":"list","types":"index.d.ts"}',
  'node_modules/list/index.d.ts': 'export declare function first<T>(all: T[]): T;\n',
};

async function exported({ engine }) {
  await engine.catchUp();
  await contractsOf(engine);
  return [...exportRecords(engine)];
}

async function cloned(changes: Files, folder = 'shop') {
  const org = organisation(files);
  const { file } = await org.pack('shop');
  const clone = `../clones/${folder}`;
  git(org.base, 'clone', '-q', org.rootOf('shop'), org.rootOf(clone));
  writeFiles(org.rootOf(clone), changes);
  const warm = await org.open([clone]);
  await warm.ask('track_repository', { path: file });
  const rebuilt = async () => exported(await org.open([clone], { home: fs.mkdtempSync(org.home) }));
  return { warm, rebuilt, write: (more: Files) => writeFiles(org.rootOf(clone), more) };
}

test.each([
  ['no change', {}, 0],
  [
    'an edit, a new file and a lost one',
    { 'cart.ts': 'export class Cart {\n  sum() {}\n}\n', 'fee.ts': 'export function fee() {}\n', 'old.ts': null },
    2,
  ],
  ['a dependency installed', library, 0],
])('a clone with %s parses only what differs, and ends as a rebuild does', async (_, changes, parsed) => {
  const { warm, rebuilt } = await cloned(changes);
  expect(await exported(warm)).toEqual(await rebuilt());
  expect(warm.engine.status().parsed).toBe(parsed);
});

test('an unchanged clone resolves nothing, and stays current afterwards', async () => {
  const { warm, rebuilt, write } = await cloned({});
  await warm.engine.catchUp();
  expect(warm.engine['indexer'].linker.resolved).toBe(0);
  const before = await exported(warm);
  for (const changes of [library, { 'fee.ts': 'export function fee() {}\n' }]) {
    write(changes);
    expect(await exported(warm)).toEqual(await rebuilt());
    expect(await exported(warm)).not.toEqual(before);
  }
});

test('a clone in a folder of another name still parses nothing', async () => {
  const { warm, rebuilt } = await cloned({}, 'shop-copy');
  expect(await exported(warm)).toEqual(await rebuilt());
  expect(warm.engine.status().parsed).toBe(0);
});
