import fs from 'node:fs';
import path from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { pruneCache, workspaceFolder } from '../../server/src/store/cache-folders';
import { FactStore } from '../../server/src/store/fact-store';
import { readSealed, writeSealed } from '../../server/src/store/sealed-file';
import { Shards } from '../../server/src/store/shards';
import { temporaryFolder, writeFiles } from '../support/folders';

let folder: string;
beforeEach(() => void (folder = temporaryFolder()));
afterEach(() => {
  vi.restoreAllMocks();
  fs.rmSync(folder, { recursive: true, force: true });
});

async function open(maxOpenBytes?: number) {
  const shards = new Shards(maxOpenBytes);
  await shards.load();
  return new FactStore(folder, shards);
}

const keys = (count: number, prefix = 'key') => Array.from({ length: count }, (_, i) => `${prefix}${i}`);
const rowOf = (key: string) => new TextEncoder().encode(key.repeat(40));
const holds = (store: FactStore, key: string) => Buffer.from(store.get(key) ?? []).equals(rowOf(key));

function fill(store: FactStore, names: string[]) {
  for (const key of names) store.put(key, rowOf(key));
  store.flush();
}

test('rows outlive the process, in shards of 500, of which few need be in memory', async () => {
  fill(await open(), keys(1200));
  expect(fs.readdirSync(folder)).toHaveLength(3);
  const store = await open(1);
  expect(keys(1200).filter((key) => !holds(store, key))).toEqual([]);
  expect(store.get('other')).toBeUndefined();
});

test('a sealed file is refused whichever byte is flipped and wherever it is cut', () => {
  const file = path.join(folder, 'sealed');
  writeSealed(file, { name: 'x' }, [[Int32Array.of(1, 2), Int32Array.of(3)], [], [Uint8Array.of(4)]]);
  const { meta, sections } = readSealed(file);
  expect([meta, [...new Int32Array(sections[0].buffer)], [...sections[2]]]).toEqual([{ name: 'x' }, [1, 2, 3], [4]]);
  const sound = fs.readFileSync(file);
  for (let at = 0; at < sound.length; at++) {
    for (const damaged of [sound.subarray(0, at), sound.map((byte, i) => (i === at ? byte ^ 16 : byte))]) {
      fs.writeFileSync(file, damaged);
      expect(() => readSealed(file)).toThrow('damaged');
    }
  }
});

test('a damaged shard reads as missing and can be filled again', async () => {
  fill(await open(), ['a']);
  const file = path.join(folder, fs.readdirSync(folder)[0]);
  const bytes = fs.readFileSync(file);
  bytes[bytes.length - 50] ^= 1;
  fs.writeFileSync(file, bytes);
  const store = await open();
  expect([store.get('a'), store.has('a')]).toEqual([undefined, false]);
  fill(store, ['a']);
  expect(holds(await open(), 'a')).toBe(true);
});

test('small shards are merged, and a reader of the old ones finds the new', async () => {
  const writer = await open();
  for (const key of keys(12)) fill(writer, [key]);
  const reader = await open();
  writer.tidy(new Set(keys(12)));
  expect(fs.readdirSync(folder)).toHaveLength(1);
  expect(keys(12).filter((key) => !holds(reader, key))).toEqual([]);
});

test('unused rows are kept for other branches until they outgrow the used ones', async () => {
  const store = await open();
  fill(store, keys(1500, 'old'));
  fill(store, keys(500));
  store.tidy(new Set(keys(500)));
  expect(holds(store, 'old0')).toBe(true);
  store.tidy(new Set(keys(500)), 0);
  expect(store.has('old0')).toBe(false);
  expect(keys(500).filter((key) => !holds(store, key))).toEqual([]);
});

test('on a full disk rows stay in memory, and are written once there is room', async () => {
  const store = await open();
  vi.spyOn(fs, 'writeFileSync').mockImplementation(() => {
    throw Object.assign(new Error('full'), { code: 'ENOSPC' });
  });
  fill(store, keys(600));
  expect([store.writeFailure, holds(store, 'key0'), fs.readdirSync(folder)]).toEqual(['ENOSPC', true, []]);
  vi.restoreAllMocks();
  store.flush();
  expect([store.writeFailure, holds(await open(), 'key599')]).toEqual([undefined, true]);
});

test('pruning deletes long unused caches and what killed writers left, and nothing else', () => {
  const [used, unused] = [workspaceFolder(folder, ['a']), workspaceFolder(folder, ['b'])];
  writeFiles(used, { snapshot: '', '.1234.clew-tmp': '' });
  writeFiles(unused, { snapshot: '' });
  writeFiles(folder, { 'build-0123456789abcdef/x': '', 'notes/mine.txt': '' });
  pruneCache(folder, [used]);
  expect([fs.readdirSync(used).length, fs.existsSync(unused), fs.readdirSync(folder).length]).toEqual([2, true, 3]);
  pruneCache(folder, [used], Date.now() + 31 * 24 * 3_600_000);
  expect([fs.readdirSync(used), fs.existsSync(unused)]).toEqual([['snapshot'], false]);
  expect(fs.readdirSync(folder).sort()).toEqual([expect.stringMatching(/^build-/), 'notes']);
});
