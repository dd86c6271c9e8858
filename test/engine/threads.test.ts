import fs from 'node:fs';
import path from 'node:path';
import { MessageChannel, Worker } from 'node:worker_threads';
import { afterEach, expect, test, vi } from 'vitest';
import { askAndWait } from '../../server/src/engine/replica-messages';
import { contractsOf } from '../../server/src/tools/contracts/service';
import { runTool } from '../../server/src/tools/run-tool';
import { graphLines } from '../support/graph-lines';
import { openWorkspace, writeFiles, type TestWorkspace } from '../support/workspace';

const example = path.join(import.meta.dirname, '../example');
const files = {
  ...Object.fromEntries(
    fs
      .readdirSync(example, { recursive: true, encoding: 'utf8' })
      .filter((name) => name.includes(path.sep) && fs.statSync(path.join(example, name)).isFile())
      .map((name) => [name.replaceAll(path.sep, '/'), fs.readFileSync(path.join(example, name))]),
  ),
  'farm/package.json': '{}',
  'farm/node_modules/shelf/index.d.ts': 'export declare function first<T>(items: T[]): T;',
  'farm/goat.ts': `import { first } from 'shelf';\nclass Goat { milk() {} }\nfirst([new Goat()]).milk();`,
};
const eager = { count: 3, minThreadMs: 1e-9 };

const opened: TestWorkspace[] = [];
afterEach(async () => {
  vi.restoreAllMocks();
  await Promise.all(opened.splice(0).map((workspace) => workspace.close()));
});

async function open(threads) {
  opened.push(await openWorkspace(files, { threads }));
  return opened.at(-1);
}

async function answersOf({ engine }: TestWorkspace) {
  const { contracts, links } = await contractsOf(engine);
  return {
    graph: graphLines(engine),
    contracts: contracts.map(({ id, role, site, symbol }) => [id, role, site, symbol < 0 || engine.graph.idOf(symbol)]),
    links: links.length,
    search: (await runTool(engine, 'search_symbols', { query: 'reserve stock for an order' })).data,
  };
}

test('threads give the edges, contracts and search results that one thread gives', async () => {
  const errors = vi.spyOn(console, 'error');
  const [alone, together] = [await open({ count: 1 }), await open(eager)];
  const run = vi.spyOn(together.engine.threads, 'run');
  const resolvedHere = vi.spyOn(together.engine.program, 'factsOnce');
  await together.engine.rebuild();
  expect(resolvedHere).not.toHaveBeenCalled();

  const expected = await answersOf(alone);
  expect(expected.links).toBeGreaterThan(0);
  expect(expected.graph.join('\n')).toContain('calls milk -> farm/goat.ts#Goat.milk');
  expect(await answersOf(together)).toEqual(expected);
  const started = run.mock.calls.filter((_, i) => run.mock.results[i].value).map(([task]) => task.name);
  expect(new Set(started)).toEqual(new Set(['resolving', 'contracts', 'search']));
  expect(errors).not.toHaveBeenCalled();
});

test('a library that a thread has read is followed when it changes', async () => {
  const workspace = await open(eager);
  await workspace.write({
    'farm/node_modules/shelf/index.d.ts': 'export declare function first(items: unknown): string;',
  });
  expect(graphLines(workspace.engine).join('\n')).not.toContain('calls milk -> farm/goat.ts#Goat.milk');
});

test('the work of threads that fail is done by the engine', async () => {
  const errors = vi.spyOn(console, 'error').mockImplementation(() => undefined);
  const alone = await open({ count: 1 });
  writeFiles(alone.home, { 'broken.cjs': 'throw new Error("out of order");' });
  const broken = await open({ ...eager, workerPath: path.join(alone.home, 'broken.cjs') });
  expect(await answersOf(broken)).toEqual(await answersOf(alone));
  expect(String(errors.mock.calls[0])).toContain('out of order');
});

test('an edit while threads derive contracts and the search index is not lost', async () => {
  const edit = { 'farm/goat.ts': `export function reserveStockForAnOrder() { return fetch('/api/orders'); }` };
  const [alone, together] = [await open({ count: 1 }), await open(eager)];
  const early = [contractsOf(together.engine), runTool(together.engine, 'search_symbols', { query: 'order' })];
  for (const workspace of [together, alone]) await workspace.write(edit);
  await Promise.all(early);
  expect(await answersOf(together)).toEqual(await answersOf(alone));
});

test('a thread that is woken before its reply is there goes on waiting', async () => {
  const { port1, port2: port } = new MessageChannel();
  const signal = new Int32Array(new SharedArrayBuffer(4));
  const server = new Worker(
    `const { port, signal } = require('node:worker_threads').workerData;
    port.on('message', (number) => {
      while (Atomics.notify(signal, 0) === 0);
      setTimeout(() => (port.postMessage(2 * number), Atomics.add(signal, 0, 1), Atomics.notify(signal, 0)), 20);
    });`,
    { eval: true, workerData: { port, signal }, transferList: [port] },
  );
  await new Promise((resolve) => server.once('online', resolve));
  const replies = [1, 2, 3].map((number) => askAndWait(port1, signal, number));
  await server.terminate();
  expect(replies).toEqual([2, 4, 6]);
});
