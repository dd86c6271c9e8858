import fs from 'node:fs';
import path from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { rootsFor } from '../../server/src/engine/checkouts';
import { Engine } from '../../server/src/engine/engine';
import { FileResolver } from '../../server/src/resolve/file-resolver';
import { runTool } from '../../server/src/tools/run-tool';
import { sandbox } from '../support/clew-process';
import { graphLines, rebuiltLines } from '../support/graph-lines';
import { commitAll, git, inProcessParser, openWorkspace, writeFiles } from '../support/workspace';

const files = {
  'shop/package.json': '{"name": "shop"}',
  'shop/tsconfig.json': '{"compilerOptions": {"paths": {"@lib/*": ["./lib/*"]}}}',
  'shop/lib/weigh.ts': 'export function weigh() { return 1; }\n',
  'shop/lib/price.ts': 'export function price() { return 1; }\n',
  'shop/next/price.ts': 'export function price() { return 2; }\n',
  'shop/ship.ts': "import { weigh } from './lib/weigh';\nexport function ship() { return weigh(); }\n",
  'shop/pay.ts': "import { price } from '@lib/price';\nexport function pay() { return price(); }\n",
};
const extra = "import { weigh } from './lib/weigh';\nexport function onlyInTree() { return weigh(); }\n";
const names = ({ data }) => data.callers.map(({ name }) => name).sort();

const cleanUps: (() => unknown)[] = [];
afterEach(async () => {
  vi.restoreAllMocks();
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

async function withWorktree(place = 'trees/feat') {
  const workspace = await openWorkspace(files, { git: true });
  cleanUps.push(() => workspace.close());
  const [shop] = workspace.roots;
  const tree = path.join(workspace.folder, place);
  git(shop, 'worktree', 'add', '-q', '--detach', tree);
  const callers = (root?: string, engine = workspace.engine) =>
    runTool(engine, 'get_callers', { symbol: 'weigh', root });
  const engineOf = (root: string, engine = workspace.engine) =>
    engine.inWorktree(rootsFor(root, engine.repositories), (opening) => opening);
  return { ...workspace, shop, tree, callers, engineOf };
}

describe('a worktree', () => {
  test.each(['trees/feat', 'shop/.agent/worktrees/feat'])('at %s answers from its own files', async (place) => {
    const { shop, tree, callers } = await withWorktree(place);
    writeFiles(tree, { 'extra.ts': extra });
    expect(names(await callers(path.join(tree, 'lib')))).toEqual(['onlyInTree', 'ship']);
    writeFiles(tree, { 'ship.ts': null });
    expect(names(await callers(tree))).toEqual(['onlyInTree']);
    for (const root of [shop, 'shop', '.']) expect(names(await callers(root))).toEqual(['ship']);
  });

  test('parses only what differs, and resolves only that and its users', async () => {
    const { tree, callers, engineOf } = await withWorktree();
    writeFiles(tree, { 'lib/weigh.ts': 'export class weigh {}\n' });
    const resolve = vi.spyOn(FileResolver.prototype, 'resolve');
    await callers(tree);
    expect((await engineOf(tree)).status().parsed).toBe(1);
    expect(resolve.mock.calls.map(([file]) => file.path)).toEqual(['lib/weigh.ts', 'ship.ts']);
  });

  test('equals a rebuild, whatever differs, and leaves the served graph alone', async () => {
    const { engine, shop, tree, callers, engineOf } = await withWorktree('trees/shop');
    engine.setBuffer(path.join(shop, 'ship.ts'), 'export function unsaved() {}\n');
    await engine.catchUp();
    const served = graphLines(engine);
    // Both now hold the same text, which is not the one that the served graph was made from.
    for (const root of [shop, tree]) writeFiles(root, { 'lib/weigh.ts': '\nexport function weigh() {}\n' });
    writeFiles(tree, { 'tsconfig.json': files['shop/tsconfig.json'].replace('./lib', './next'), 'extra.ts': extra });
    await callers(tree);
    expect(graphLines(await engineOf(tree))).toEqual(await rebuiltLines([tree]));
    expect(graphLines(engine)).toEqual(served);
  });

  test('alone is written to', async () => {
    const { engine, shop, tree } = await withWorktree();
    await runTool(engine, 'move_symbol', { symbol: 'weigh', to: 'lib/mass.ts', apply: true, root: tree });
    await runTool(engine, 'store_memory', { text: 'Weights are in grams.', scope: 'team', root: tree });
    expect(fs.readFileSync(path.join(tree, 'ship.ts'), 'utf8')).toContain('./lib/mass');
    expect(fs.readdirSync(path.join(tree, '.clew/memories'))).toHaveLength(1);
    expect(git(shop, 'status', '--porcelain').trim()).toBe('');
  });

  test('stands in for a served folder of its checkout', async () => {
    const { shop, tree, home, engineOf } = await withWorktree();
    const engine = await Engine.open({ roots: [path.join(shop, 'lib')], home, parser: inProcessParser });
    cleanUps.push(() => engine.close());
    writeFiles(tree, { 'lib/extra.ts': extra.replace('./lib', '.') });
    expect(names(await runTool(engine, 'get_callers', { symbol: 'weigh', root: tree }))).toEqual(['onlyInTree']);
    expect((await engineOf(tree, engine)).status().parsed).toBe(1);
  });

  test('of a repository inside a served folder is answered too', async () => {
    const { folder, home, tree, callers } = await withWorktree('../elsewhere');
    const engine = await Engine.open({ roots: [folder], home, parser: inProcessParser });
    cleanUps.push(() => engine.close());
    writeFiles(tree, { 'extra.ts': extra });
    expect(names(await callers(tree, engine))).toEqual(['onlyInTree', 'ship']);
  });

  test('gives up its engine after three others', async () => {
    const { shop, tree, callers, engineOf } = await withWorktree();
    const first = await engineOf(tree);
    for (const name of ['b', 'c', 'd']) {
      await first.catchUp();
      git(shop, 'worktree', 'add', '-q', '--detach', tree + name);
      await callers(tree + name);
    }
    await expect(first.catchUp()).rejects.toThrow('closed');
    expect(names(await callers(tree))).toEqual(['ship']);
  });

  test('with changes is named when the checkout has none, within the budget', async () => {
    const { engine, shop, tree } = await withWorktree('shop/trees/feat');
    const impact = (input = {}) => runTool(engine, 'change_impact', input);
    expect((await impact()).text).not.toContain(tree);
    writeFiles(tree, { 'extra.ts': extra });
    expect(await impact({ budget: 150 })).toMatchObject({
      text: expect.stringMatching(/pass it as root\.\nNothing has changed/),
      data: { changedWorktrees: [tree] },
    });
    expect((await impact({ root: shop })).text).not.toContain(tree);
    writeFiles(shop, { 'notes.txt': 'Mine' });
    expect((await impact()).text).not.toContain(tree);
  });
});

test('a root outside the repositories is refused', async () => {
  const { folder, callers } = await withWorktree();
  writeFiles(folder, { 'other/a.ts': extra });
  commitAll(path.join(folder, 'other'));
  fs.symlinkSync(path.join(folder, 'other'), path.join(folder, 'shop/link'), 'junction');
  for (const name of ['other', 'shop/link', '.'])
    await expect(callers(path.join(folder, name))).rejects.toThrow('outside the served repositories');
  await expect(callers(path.join(folder, 'missing'))).rejects.toThrow('is not a folder');
});

test('the command line and HTTP take a root, alone and through a running engine', async () => {
  const clew = sandbox(files);
  cleanUps.push(() => clew.close());
  git(clew.at('shop'), 'worktree', 'add', '-q', clew.at('feat'));
  clew.write({ 'feat/extra.ts': extra });
  const body = JSON.stringify({ symbol: 'weigh', root: clew.at('feat') });
  const call = (input: string, cwd = 'shop') => names({ data: clew.json(['call', 'get_callers', input], { cwd }) });
  expect(call(body, '.')).toEqual(['onlyInTree', 'ship']);
  const { url, token } = (await clew.start(['serve'])).printed;
  const headers = { authorization: `Bearer ${token}` };
  const reply = await fetch(`${url}/v1/tools/get_callers`, { method: 'POST', headers, body });
  expect(names(await reply.json())).toEqual(['onlyInTree', 'ship']);
  clew.write({ 'feat/ship.ts': null });
  expect(call('{"symbol": "weigh", "root": "../../feat"}', 'shop/lib')).toEqual(['onlyInTree']);
});
