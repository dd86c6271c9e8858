import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { afterEach, expect, test, vi } from 'vitest';
import { ParserPool } from '../../server/src/extract/pool';
import { typescript } from '../../server/src/languages/typescript';
import { runTool } from '../../server/src/tools/run-tool';
import { assetPath } from '../../server/src/workspace/assets';
import { callersOf, graphLines, rebuiltLines } from '../support/graph-lines';
import { openWorkspace, writeFiles, type TestWorkspace } from '../support/workspace';

let workspace: TestWorkspace;
afterEach(async () => {
  vi.restoreAllMocks();
  await workspace.close();
});

const dock = (result: string) =>
  `export class Boat { sail() {} }\nexport class Raft { sail() {} }\nexport function moor(): ${result} { return new ${result}(); }\n`;
const users = (count: number, name = 'run') =>
  Object.fromEntries(
    Array.from({ length: count }, (_, i) => [
      `app/part${i % 20}/user${i}.ts`,
      `import { moor } from '../dock';\nexport function ${name}${i}() { moor().sail(); }\n`,
    ]),
  );
const memory = 'Rafts are never moored overnight.';

/** An indexed workspace that also holds a memory. */
async function open(options = {}) {
  workspace = await openWorkspace({ 'app/dock.ts': dock('Boat'), ...users(4) }, options);
  await runTool(workspace.engine, 'store_memory', { text: memory, anchors: ['moor'], scope: 'personal' });
}

async function expectUnharmed() {
  const { engine, roots } = workspace;
  expect(graphLines(engine)).toEqual(await rebuiltLines(roots));
  expect((await runTool(engine, 'query_memories', {})).text).toContain(memory);
}

const cache = () => path.join(workspace.home, 'cache');
const cacheFiles = () =>
  fs
    .readdirSync(cache(), { recursive: true, encoding: 'utf8' })
    .map((name) => path.join(cache(), name))
    .filter((file) => fs.statSync(file).isFile());

function clew(verb: string, flags: string[] = [], env = {}) {
  const args = [...flags, assetPath('clew.js'), verb, '--root', workspace.roots[0]];
  return promisify(execFile)(process.execPath, args, { env: { ...process.env, CLEW_HOME: workspace.home, ...env } });
}

test('kill -9 at each change to the disk', async () => {
  await open();
  let step = 0;
  for (let wasKilled = true; wasKilled;) {
    await workspace.engine.close();
    writeFiles(workspace.folder, { 'app/dock.ts': `${dock(++step % 2 ? 'Raft' : 'Boat')}// ${step}\n` });
    wasKilled = await clew('index', ['--require', path.join(__dirname, 'die-at.cjs')], { DIE_AT: step }).then(
      () => false,
      () => true,
    );
    await workspace.reopen();
    await expectUnharmed();
    expect(step).toBeLessThan(30);
  }
  expect(step).toBeGreaterThan(5);
});

test.runIf(process.platform === 'linux')('kill -9 leaves no parser behind', async () => {
  await open();
  await workspace.engine.close();
  writeFiles(workspace.folder, users(400));
  const env = { ...process.env, CLEW_HOME: workspace.home };
  const child = spawn(process.execPath, [assetPath('clew.js'), 'index', '--root', workspace.roots[0]], { env });
  const read = (pid: unknown, name: string) => fs.promises.readFile(`/proc/${pid}/${name}`, 'utf8').catch(() => '');
  const isParser = async (pid: string) => (await read(pid, 'cmdline')).includes('parser-worker');
  const parser = await vi.waitUntil(
    async () => {
      const pid = (await read(child.pid, `task/${child.pid}/children`)).split(' ')[0];
      return (await isParser(pid)) && pid;
    },
    { timeout: 60_000, interval: 10 },
  );
  child.kill('SIGKILL');
  await once(child, 'exit');
  await vi.waitUntil(async () => !(await isParser(parser)), { timeout: 60_000 });
  await workspace.reopen();
  await expectUnharmed();
});

const damages = {
  truncated: (bytes: Buffer) => bytes.subarray(0, bytes.length >> 1),
  'bit-flipped near its start': (bytes: Buffer) => bytes.map((byte, i) => (i === 40 ? byte ^ 1 : byte)),
  'bit-flipped near its end': (bytes: Buffer) => bytes.map((byte, i) => (i === bytes.length - 30 ? byte ^ 1 : byte)),
};

test.each(Object.keys(damages))('a cache file that is %s', async (damage) => {
  await open();
  for (const [ending, result] of [
    ['snapshot', 'Raft'],
    ['.shard', 'Boat'],
    ['', 'Raft'],
  ]) {
    await workspace.engine.close();
    const files = cacheFiles().filter((file) => file.endsWith(ending));
    expect(files).not.toEqual([]);
    for (const file of files) fs.writeFileSync(file, damages[damage](fs.readFileSync(file)));
    writeFiles(workspace.folder, { 'app/dock.ts': dock(result) });
    await workspace.reopen();
    await expectUnharmed();
  }
});

test('a cache that is deleted under a running engine', async () => {
  await open();
  await workspace.reopen({ watch: true });
  fs.rmSync(cache(), { recursive: true });
  await workspace.write({ 'app/dock.ts': dock('Raft') });
  await expectUnharmed();
});

test.each([
  ['full', 'ENOSPC', 'writeFileSync'],
  ['read-only', 'EROFS', 'mkdirSync'],
] as const)('a %s disk', async (_, code, call) => {
  await open();
  await workspace.reopen({ watch: true });
  writeFiles(workspace.folder, users(600));
  vi.spyOn(fs, call).mockImplementation(() => {
    throw Object.assign(new Error(code), { code });
  });
  await workspace.engine.catchUp();
  expect(callersOf(workspace.engine, 'app/dock.ts#Boat.sail')).toHaveLength(600);
  expect(workspace.engine.status().warnings).toEqual([expect.stringContaining(`cannot be written (${code})`)]);
  await workspace.engine.close();
  vi.restoreAllMocks();
  await workspace.reopen();
  await expectUnharmed();
});

test('four writers at once', async () => {
  await open();
  await workspace.engine.close();
  writeFiles(workspace.folder, { ...users(40), 'app/dock.ts': dock('Raft') });
  const exports = await Promise.all([1, 2, 3, 4].map(async () => (await clew('export')).stdout));
  expect(new Set(exports).size).toBe(1);
  expect((await workspace.reopen()).status().parsed).toBe(0);
  await expectUnharmed();
});

test('5,000 files that change at once under a watching engine', async () => {
  await open({ watch: true });
  await workspace.write(users(20));
  await workspace.write({ ...users(5000, 'go'), 'app/dock.ts': dock('Raft') });
  const expected = Object.keys(users(5000)).map((key, i) => `${key}#go${i}`);
  expect(callersOf(workspace.engine, 'app/dock.ts#Raft.sail')).toEqual(expected.sort());
  await workspace.write({ 'app/part7/user7.ts': '' });
  expect(callersOf(workspace.engine, 'app/dock.ts#Raft.sail')).toHaveLength(4999);
});

test('code nested 200,000 deep is read as far as the limit', async () => {
  const deep = {
    'app/lists.ts': `x = ${'[\n'.repeat(200_000)}${']'.repeat(200_000)};`,
    'app/chain.ts': `x${'\n.f()'.repeat(200_000)};`,
    'app/blocks.ts': `${'{\n'.repeat(200_000)}${'}'.repeat(200_000)}`,
  };
  const files = Object.entries(deep).map(([key, text]) => [key, `${text}\nexport function after() {}\n`]);
  workspace = await openWorkspace(Object.fromEntries(files), { parser: new ParserPool() });
  const { graph } = workspace.engine;
  for (const key of Object.keys(deep)) {
    expect(graph.file(key)).toMatchObject({ status: 'partial', reason: expect.stringContaining('nested deeper') });
    expect(graph.byId(`${key}#after`)).toBeDefined();
  }
});

test('a file that the resolver fails on keeps its sites as possible, and costs no other file', async () => {
  await open();
  const failing = vi.spyOn(typescript, 'resolveModule').mockImplementationOnce(() => {
    throw new Error('odd');
  });
  vi.spyOn(console, 'error').mockReturnValue();
  await workspace.write({ 'app/dock.ts': dock('Raft') });
  const { graph } = workspace.engine;
  const reason = 'its names could not be resolved: odd';
  expect(graph.file('app/part0/user0.ts')).toMatchObject({ status: 'partial', reason });
  expect([graph.unprovedSites('sail').length, callersOf(workspace.engine, 'app/dock.ts#Raft.sail').length]).toEqual([
    1, 3,
  ]);
  failing.mockRestore();
  await workspace.write(users(1, 'mended'));
  await expectUnharmed();
});

test('cyclic imports, aliases and inheritance', async () => {
  workspace = await openWorkspace({
    'app/a.ts': `import { B, g } from './b'; export * from './b'; export { lost } from './b';
export class A extends B { own() {} } export type T = T; export const f = () => g();`,
    'app/b.ts': `import { A, f, T } from './a'; export * from './a'; export { lost } from './a';
export class B extends A {} export const g = () => f();
export function run(t: T) { new B().own(); new B().missing(); t.x(); f().y(); }`,
    'app/c.ts': `import { lost, absent } from './a'; lost(); absent();`,
    'app/a.py': 'from b import *\nclass A(B):\n    def own(self): self.missing()\n',
    'app/b.py': 'from a import *\nclass B(A): pass\ndef run(): B().own()\n',
  });
  expect(callersOf(workspace.engine, 'app/a.ts#A.own')).toEqual(['app/b.ts#run']);
  expect(callersOf(workspace.engine, 'app/a.py#A.own')).toEqual(['app/b.py#run']);
  await workspace.write({ 'app/d.ts': `import { B } from './a'; new B().own();` });
  expect(graphLines(workspace.engine)).toEqual(await rebuiltLines(workspace.roots));
});
