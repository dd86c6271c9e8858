import { afterEach, expect, test, vi } from 'vitest';
import { Budget } from '../../server/src/resolve/values/budget';
import { contractIndexOf, contractsOf } from '../../server/src/tools/contracts/service';
import { runTool } from '../../server/src/tools/run-tool';
import { openWorkspace, type TestWorkspace } from '../support/workspace';
import { linksOf } from './support';

let workspace: TestWorkspace;
afterEach(async () => {
  vi.restoreAllMocks();
  vi.useRealTimers();
  await workspace.close();
});

const times = (count: number, line: (i: number) => string) =>
  Array.from({ length: count }, (_, i) => line(i)).join('\n');

/** Five layers of wrappers, each called `width` times by the next, make `width ** 5` chains of callers. */
const layered = (width: number) => ({
  'web/api.ts': `export function layer0(path) { return fetch(path); }\n${times(
    5,
    (level) =>
      `export function layer${level + 1}(path) {\n${times(width, (i) => `layer${level}(path + '/${level}x${i}');`)}\n}`,
  )}`,
});

async function stepsFor(files: Record<string, string>) {
  workspace = await openWorkspace(files);
  const spend = vi.spyOn(Budget.prototype, 'spend');
  const report = await contractsOf(workspace.engine);
  const steps = spend.mock.calls.length;
  spend.mockRestore();
  return { steps, report };
}

test('the steps at a site grow with the code and not with the chains of callers, and a site that is cut short is listed', async () => {
  const small = await stepsFor(layered(8));
  await workspace.close();
  const large = await stepsFor(layered(16));
  expect(large.steps).toBeLessThan(small.steps * 2.5);
  expect(large.report.findings).toContainEqual(
    expect.objectContaining({
      type: 'unresolved',
      site: expect.objectContaining({ path: 'api.ts', line: 1 }),
      message: expect.stringContaining('Too many values or callers'),
    }),
  );
});

test('a wrapper keeps every one of its many callers', async () => {
  const { report } = await stepsFor({
    'web/api.ts': `const root = '/api';\nexport function send(method, path) { return fetch(root + path, { method }); }`,
    'web/page.ts': `import { send } from './api';\n${times(2000, (i) => `send('PUT', '/boats${i}');`)}`,
  });
  expect(report.contracts).toHaveLength(2000);
  expect(report.findings.filter(({ type }) => type === 'unresolved')).toEqual([]);
});

test('a closure goes with the call that made it', async () => {
  const { report } = await stepsFor({
    'web/a.ts': `const under = (base) => (path) => fetch(base + path);\nunder('/boats')('/all');\nexport const tides = under('/tides');`,
    'web/b.ts': `import { tides } from './a';\ntides('/next');`,
  });
  expect(report.contracts.map(({ id }) => id)).toEqual(['http::GET::/boats/all', 'http::GET::/tides/next']);
});

test('values that meet again are evaluated once', async () => {
  const chain = times(25, (i) => `const v${i + 1} = flag ? v${i} : v${i};`);
  const { report } = await stepsFor({ 'web/a.ts': `const v0 = '/tides';\n${chain}\nfetch(v25);` });
  expect(report.contracts.map(({ id }) => id)).toEqual(['http::GET::/tides']);
  expect(report.findings.filter(({ type }) => type === 'unresolved')).toEqual([]);
});

const harbour = {
  'api/app.js': `const app = require('express')();\napp.get('/boats', listBoats);\nfunction listBoats(req, res) {}`,
  'web/boats.js': `export const loadBoats = () => fetch('http://api/boats');`,
  'web/tides.js': `export const loadTides = () => fetch('http://api/tides');`,
};

test('an edit scans again only what it affects', async () => {
  workspace = await openWorkspace(harbour);
  const { scans } = contractIndexOf(workspace.engine);
  await contractsOf(workspace.engine);
  const before = scans.searched;
  await workspace.write({ 'web/tides.js': `export const loadTides = () => fetch('http://api/boats');` });
  expect(linksOf(await contractsOf(workspace.engine))).toHaveLength(2);
  expect(scans.searched - before).toBe(1);
});

/** Makes every step fill a slice, and calls back after each. */
function slowSteps(afterStep: () => void) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  const index = contractIndexOf(workspace.engine);
  const step = index.step.bind(index);
  vi.spyOn(index, 'step').mockImplementation(() => {
    const count = step();
    if (count) vi.advanceTimersByTime(2000);
    if (count) afterStep();
    return count;
  });
}

test('a scan reports its progress, can be cancelled, lets an edit through, and goes on from there', async () => {
  workspace = await openWorkspace(harbour);
  const { engine } = workspace;
  const [cancel, reports] = [new AbortController(), [] as unknown[]];
  engine.onProgress(({ deriving, done, total }) => reports.push({ deriving, done, total }));
  slowSteps(() => contractIndexOf(engine).scans.searched === 2 && cancel.abort());
  await expect(runTool(engine, 'contracts', {}, { signal: cancel.signal })).rejects.toThrow('aborted');
  expect(reports).toContainEqual({ deriving: 'contracts', done: 0, total: 3 });
  expect(engine.status().deriving).toBeUndefined();

  await workspace.write({ 'web/boats.js': `\n${harbour['web/boats.js']}` });
  expect(linksOf(await contractsOf(engine))).toEqual(['web/boats.js:2 -> api/app.js:2 exact']);
  expect(contractIndexOf(engine).scans.searched).toBe(4);
});

test('an agent gets callers without waiting for a long scan, and is told what is missing', async () => {
  workspace = await openWorkspace(harbour);
  slowSteps(() => undefined);
  const ask = () => runTool(workspace.engine, 'get_callers', { symbol: 'listBoats' }, { patienceMs: 25_000 });
  expect(await ask()).toMatchObject({
    text: expect.stringMatching(/^Contracts are still being searched for/),
    data: { callers: [], contractsPending: true },
  });
  await contractsOf(workspace.engine);
  expect((await ask()).data.callers).toMatchObject([{ name: 'loadBoats', via: 'contract' }]);
});

test.each([
  ['search_symbols', { query: 'boats' }],
  ['get_symbol_source', { symbols: ['listBoats'] }],
  ['query_memories', {}],
  ['rules', { action: 'check' }],
])('%s does not scan for contracts', async (tool, input) => {
  workspace = await openWorkspace(harbour);
  await runTool(workspace.engine, tool, input);
  expect(contractIndexOf(workspace.engine).scans.searched).toBe(0);
});
