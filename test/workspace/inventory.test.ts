import fs from 'node:fs';
import path from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { Inventory } from '../../server/src/workspace/inventory';
import { commitAll, git, temporaryFolder, writeFiles } from '../support/folders';

let base: string;
const opened: Inventory[] = [];
const at = (name: string) => path.join(base, name);
const write = (files) => writeFiles(base, files);
const hasLinks = process.platform !== 'win32';

beforeEach(() => void (base = temporaryFolder()));
afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  for (const inventory of opened.splice(0)) inventory.close();
  fs.rmSync(base, { recursive: true, force: true });
});

async function changes(inventory: Inventory) {
  await inventory.settle();
  return inventory.hasWork ? (await inventory.refresh()).sort() : [];
}

async function open(roots = ['app'], { exclude = [] as string[], watch = false } = {}) {
  const inventory = new Inventory({ ownFolders: [at('home')], onEvent: watch ? () => undefined : undefined });
  opened.push(inventory);
  inventory.configure(roots.map(at), exclude);
  await changes(inventory);
  return inventory;
}

const sources = (inventory: Inventory) => [...inventory.files.keys()].filter((key) => key.endsWith('.ts'));
const listed = async (...args: Parameters<typeof open>) => sources(await open(...args));

describe.each(['with git', 'without git'])('listing %s', (mode) => {
  const start = (files) => {
    write(files);
    if (mode === 'with git') git(at('app'), 'init', '-q');
  };

  test('follows nested and negated ignore rules', async () => {
    start({
      'app/.gitignore': '\ufeffout/\r\n*.gen.ts\r\n!keep.gen.ts\r\n/top.ts\r\n',
      'app/lib/.gitignore': 'secret.ts\n!b.gen.ts\n',
      ...Object.fromEntries(
        'a.ts top.ts a.gen.ts keep.gen.ts out/x.ts lib/top.ts lib/secret.ts lib/b.gen.ts build/real.ts'
          .split(' ')
          .map((name) => [`app/${name}`, '']),
      ),
    });
    expect(await listed()).toEqual([
      'app/a.ts',
      'app/build/real.ts',
      'app/keep.gen.ts',
      'app/lib/b.gen.ts',
      'app/lib/top.ts',
    ]);
  });

  test('leaves out installed packages that nobody ignored', async () => {
    start({ 'app/a.ts': '', 'app/node_modules/x/i.ts': '', 'app/env/pyvenv.cfg': '', 'app/env/lib/x.ts': '' });
    expect(await listed()).toEqual(['app/a.ts']);
  });

  test('applies the exclude setting at any depth, to files and folders', async () => {
    start({ 'app/a.ts': '', 'app/a.spec.ts': '', 'app/x/vendor/v.ts': '', 'app/gen/g.ts': '', 'app/x/gen/g.ts': '' });
    const exclude = ['vendor/', '*.spec.ts', 'gen/**'];
    expect(await listed(['app'], { exclude })).toEqual(['app/a.ts', 'app/x/gen/g.ts']);
  });

  test('keeps names with spaces and other scripts', async () => {
    start({ 'app/my docs/図 #1.ts': '', 'app/-n.ts': '' });
    expect(await listed()).toEqual(['app/-n.ts', 'app/my docs/図 #1.ts']);
  });

  test('lists a nested repository by its own rules', async () => {
    start({ 'app/a.ts': '', 'app/inner/b.ts': '', 'app/inner/c.ts': '', 'app/inner/.gitignore': 'c.ts' });
    commitAll(at('app/inner'));
    expect(await listed()).toEqual(['app/a.ts', 'app/inner/b.ts']);
  });

  test.runIf(hasLinks)('follows no link', async () => {
    start({ 'app/a.ts': '', 'outside/secret.ts': '' });
    fs.symlinkSync(at('app'), at('app/loop'));
    fs.symlinkSync(at('outside'), at('app/out'));
    fs.symlinkSync(at('outside/secret.ts'), at('app/link.ts'));
    const inventory = await open();
    expect(sources(inventory)).toEqual(['app/a.ts']);
    expect(inventory.keyOf(at('app/link.ts'))).toBeUndefined();
    expect(inventory.keyOf(at('app/loop/a.ts'))).toBe('app/a.ts');
  });

  test('says so when it sets aside a rule that hides everything', async () => {
    start({ 'app/.gitignore': '*.o.ts\n/*\n!/debian/\n', 'app/fs/a.ts': '', 'app/fs/a.o.ts': '' });
    const inventory = await open();
    expect(sources(inventory)).toEqual(['app/fs/a.ts']);
    expect(inventory.warnings).toEqual([expect.stringContaining('hides every file')]);
  });
});

describe('git', () => {
  test('a tracked file counts although it is ignored, and info/exclude applies', async () => {
    write({ 'app/dist/a.ts': '' });
    commitAll(at('app'));
    write({ 'app/.gitignore': 'dist', 'app/dist/b.ts': '', 'app/mine.ts': '', 'app/.git/info/exclude': 'mine.ts' });
    expect(await listed()).toEqual(['app/dist/a.ts']);
  });

  test('submodules, worktrees and a folder within a checkout', async () => {
    write({ 'lib/l.ts': '', 'app/src/a.ts': '', 'app/.gitignore': '*.tmp.ts' });
    commitAll(at('lib'));
    commitAll(at('app'));
    git(at('app'), '-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', at('lib'), 'deps/lib');
    commitAll(at('app'));
    git(at('app'), 'worktree', 'add', '-q', at('fix'));
    write({ 'app/src/x.tmp.ts': '' });
    expect(await listed(['app', 'fix'])).toEqual(['app/deps/lib/l.ts', 'app/src/a.ts', 'fix/src/a.ts']);
    expect(await listed(['app/src'])).toEqual(['src/a.ts']);
  });

  test('a worktree kept inside its own repository is not indexed twice', async () => {
    write({ 'app/a.ts': '' });
    commitAll(at('app'));
    git(at('app'), 'worktree', 'add', '-q', at('app/trees/fix'));
    expect(await listed()).toEqual(['app/a.ts']);
    expect(await listed(['app/trees/fix'])).toEqual(['fix/a.ts']);
  });

  test('a root inside another keeps its own files, and equal names are told apart', async () => {
    write({ 'app/a.ts': '', 'app/web/w.ts': '', 'old/app/b.ts': '' });
    commitAll(at('app'));
    const outer = `${path.basename(base)}-app`;
    expect(await listed(['app', 'app/web', 'old/app'])).toEqual([`${outer}/a.ts`, 'old-app/b.ts', 'web/w.ts']);
  });

  test('without the git program the ignore files still apply, with a warning', async () => {
    write({ 'app/a.ts': '', 'app/b.ts': '', 'app/.gitignore': 'b.ts' });
    commitAll(at('app'));
    vi.stubEnv('PATH', at('nowhere'));
    const inventory = await open();
    expect(sources(inventory)).toEqual(['app/a.ts']);
    expect(inventory.warnings).toEqual([expect.stringContaining('git is not installed')]);
  });

  test.runIf(hasLinks)('a tracked folder that became a link is not read', async () => {
    write({ 'app/src/a.ts': '', 'app/b.ts': '', 'outside/a.ts': '' });
    commitAll(at('app'));
    write({ 'app/src': null });
    fs.symlinkSync(at('outside'), at('app/src'));
    expect(await listed()).toEqual(['app/b.ts']);
  });
});

describe.each([
  ['watching', true],
  ['scanning', false],
])('changes found by %s', (_, watch) => {
  async function start() {
    write({ 'app/a.ts': 'one', 'app/lib/b.ts': 'one', 'app/.gitignore': 'out/\n*.log\n' });
    commitAll(at('app'));
    return open(['app'], { watch });
  }

  test('a write of the same length straight after the last', async () => {
    const inventory = await start();
    for (const text of ['two', 'six', 'ten']) {
      write({ 'app/a.ts': text });
      expect(await changes(inventory)).toEqual(['app/a.ts']);
    }
  });

  test('a save by rename, and new, moved and deleted folders', async () => {
    const inventory = await start();
    write({ 'app/a.tmp': 'two', 'app/new/deep/c.ts': '' });
    fs.renameSync(at('app/a.tmp'), at('app/a.ts'));
    expect(await changes(inventory)).toEqual(['app/a.ts', 'app/new/deep/c.ts']);
    fs.renameSync(at('app/new'), at('app/moved'));
    expect(await changes(inventory)).toEqual(['app/moved/deep/c.ts', 'app/new/deep/c.ts']);
    write({ 'app/moved/deep/c.ts': 'again', 'app/lib': null });
    expect(await changes(inventory)).toEqual(['app/lib/b.ts', 'app/moved/deep/c.ts']);
    write({ 'app/lib/b.ts': 'back' });
    expect(await changes(inventory)).toEqual(['app/lib/b.ts']);
  });

  test('a rename that changes only the case', async () => {
    const inventory = await start();
    fs.renameSync(at('app/a.ts'), at('app/A.ts'));
    git(at('app'), 'rm', '-q', '--cached', 'a.ts');
    await changes(inventory);
    expect(sources(inventory)).toEqual(['app/A.ts', 'app/lib/b.ts']);
  });

  test('ignored files, until the rules change or git tracks them', async () => {
    const inventory = await start();
    write({ 'app/out/c.ts': '', 'app/run.log': '' });
    expect(await changes(inventory)).toEqual([]);
    git(at('app'), 'add', '-f', 'run.log');
    expect(await changes(inventory)).toEqual(['app/run.log']);
    write({ 'app/.gitignore': '' });
    expect(await changes(inventory)).toEqual(['app/.gitignore', 'app/out/c.ts']);
  });

  test('a root that is deleted and comes back', async () => {
    const inventory = await start();
    write({ app: null });
    await changes(inventory);
    expect([sources(inventory), inventory.warnings]).toEqual([[], ['app: the folder is missing.']]);
    write({ 'app/c.ts': '' });
    expect(await changes(inventory)).toEqual(['app/c.ts']);
    write({ 'app/c.ts': 'more' });
    expect(await changes(inventory)).toEqual(['app/c.ts']);
  });

  test('unsaved text counts until it is saved or dropped', async () => {
    const inventory = await start();
    inventory.setBuffer(at('app/a.ts'), 'one');
    expect(await changes(inventory)).toEqual([]);
    inventory.setBuffer(at('app/a.ts'), 'typed');
    expect(await changes(inventory)).toEqual(['app/a.ts']);
    expect(inventory.files.get('app/a.ts')?.unsaved).toBe('typed');
    write({ 'app/a.ts': 'typed' });
    await changes(inventory);
    expect(inventory.files.get('app/a.ts')?.unsaved).toBeUndefined();
  });
});

test('when watches run out it polls, and says why', async () => {
  write({ 'app/a.ts': '' });
  vi.spyOn(fs, 'watch').mockImplementation(() => {
    throw Object.assign(new Error('no space'), { code: 'ENOSPC' });
  });
  const inventory = await open(['app'], { watch: true });
  expect(inventory.watchFailure).toContain('ran out of file watches');
  write({ 'app/b.ts': '' });
  expect(await changes(inventory)).toEqual(['app/b.ts']);
});
