import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import esbuild from 'esbuild';
import { describe, expect, test } from 'vitest';
import { commitAll, git, writeFiles } from '../support/workspace';
import { sessions, shop } from './support';

const open = sessions();
const textsOf = async ({ call }) =>
  (await call('query_memories', { limit: 10_000 })).data.memories.map(({ text }) => text).sort();

describe('personal memories', () => {
  test('follow a repository to its clones and worktrees, and reach no other project', async () => {
    const session = await open({ ...shop, 'other/a.ts': 'export const a = 1;' }, { git: true });
    const { folder, roots } = session;
    await session.call('store_memory', { text: 'Mine.', anchors: ['total'] });
    expect(git(roots[0], 'status', '--porcelain')).toBe('');
    git(folder, 'clone', '-q', 'shop', 'copy');
    git(roots[0], 'worktree', 'add', '-q', '../branch');
    writeFiles(folder, { 'elsewhere/shop/b.ts': '' });
    commitAll(path.join(folder, 'elsewhere/shop'));
    for (const [name, texts] of Object.entries({
      copy: ['Mine.'],
      branch: ['Mine.'],
      other: [],
      'elsewhere/shop': [],
    })) {
      await session.reopen({ roots: [path.join(folder, name)] });
      expect([name, await textsOf(session)]).toEqual([name, texts]);
    }
  });

  test('do not pass between projects made from one template', async () => {
    const session = await open(shop, { git: true });
    git(session.folder, 'clone', '-q', 'shop', 'blog');
    for (const name of ['shop', 'blog'])
      git(path.join(session.folder, name), 'config', 'remote.origin.url', `git@example.com:t/${name}.git`);
    await session.call('store_memory', { text: 'Mine.' });
    await session.reopen({ roots: [path.join(session.folder, 'blog')] });
    expect(await textsOf(session)).toEqual([]);
  });

  test('outlive a first commit and a rebuild', async () => {
    const session = await open(shop);
    await session.call('store_memory', { text: 'Mine.' });
    commitAll(session.roots[0]);
    await (await session.reopen()).rebuild();
    expect(await textsOf(session)).toEqual(['Mine.']);
  });
});

test('every acknowledged memory survives concurrent writers that are killed', async () => {
  const session = await open(shop);
  const script = path.join(session.folder, 'writer.cjs');
  esbuild.buildSync({
    entryPoints: [path.join(import.meta.dirname, 'writer.ts')],
    bundle: true,
    platform: 'node',
    outfile: script,
  });
  const acknowledged = await Promise.all(
    ['personal', 'personal', 'team'].map(async (scope) => {
      const writer = spawn(process.execPath, [script, session.roots[0], session.engine.dataFolder, scope], {
        stdio: ['ignore', 'pipe', 'inherit'],
      });
      let output = '';
      writer.stdout.on('data', (chunk) => (output += chunk).split('\n').length > 10 && writer.kill('SIGKILL'));
      await once(writer, 'close');
      return output.split('\n').slice(0, -1);
    }),
  );
  expect(acknowledged.flat().length).toBeGreaterThanOrEqual(30);
  expect(await textsOf(session)).toEqual(expect.arrayContaining(acknowledged.flat()));
  expect((await session.call('query_memories')).data.problems).toEqual([]);
});

test.each([
  ['<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n', 'unresolved merge conflict'],
  ['---\nkind: [\n---\nText', 'not YAML'],
  ['---\nkind: gotcha\nText', 'never closed'],
  ['---\nformat: 2\n---\nText', 'needs a newer Clew'],
  ['', 'no text'],
])('a damaged file is reported and left alone: %j', async (content, reason) => {
  const { call, folder } = await open({
    ...shop,
    'shop/.clew/memories/bad.md': content,
    'shop/.clew/memories/good.md': 'Fine.',
  });
  const { text, data } = await call('query_memories');
  expect(data.memories).toMatchObject([{ id: 'good' }]);
  expect(text).toContain(reason);
  await expect(call('store_memory', { action: 'forget', id: 'bad' })).rejects.toThrow('left alone');
  expect(fs.readFileSync(path.join(folder, 'shop/.clew/memories/bad.md'), 'utf8')).toBe(content);
});

test('an edit keeps what people added to the file', async () => {
  const file = 'shop/.clew/memories/tax.md';
  const { call, folder } = await open({ ...shop, [file]: '---\r\n# Ask finance\r\nowner: billing\r\n---\r\nOld.\r\n' });
  await call('store_memory', { action: 'edit', id: 'tax', text: 'New.' });
  expect(fs.readFileSync(path.join(folder, file), 'utf8')).toMatch(
    /^---\r\n# Ask finance\r\nowner: billing\r\n[^]*\r\nNew\.\r\n$/,
  );
});

test('a linked .clew folder is neither read nor written', async () => {
  const { call, folder } = await open(shop);
  writeFiles(folder, { 'outside/memories/a.md': 'Foreign.' });
  fs.symlinkSync(path.join(folder, 'outside'), path.join(folder, 'shop/.clew'), 'junction');
  await expect(call('store_memory', { text: 'Ours.', scope: 'team' })).rejects.toThrow('symbolic link');
  expect((await call('query_memories')).data.memories).toEqual([]);
});
