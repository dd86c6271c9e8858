import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { basesOf, comparabilityOf, textAtBase } from '../../server/src/hosts/lsp/change/bases';
import { detailsOf, reachSteps } from '../../server/src/hosts/lsp/change/details';
import { quickOutline } from '../../server/src/hosts/lsp/change/outline';
import { loadPacks } from '../../server/src/tools/packs/service';
import { runTool } from '../../server/src/tools/run-tool';
import { npm, organisation } from '../packs/support';
import { commitAll, git, openWorkspace, type Files } from '../support/workspace';

const app = `from flask import Flask
app = Flask(__name__)

def tax():
    return 1

@app.post("/api/orders")
def create_order():
    return str(tax())
`;
const shop = {
  'api/requirements.txt': 'flask\n',
  'api/app.py': app,
  'web/package.json': '{ "name": "web", "devDependencies": { "vitest": "1" } }',
  'web/AGENTS.md':
    '- Only `client.ts` sends requests.\n\n  ```clew\n  forbidCalls: [fetch]\n  allowIn: [client.ts]\n  ```\n',
  'web/client.ts': "export const order = () => fetch('/api/orders', { method: 'POST' });\n",
  'web/money.ts': 'export function round(n: number) {\n  return Math.ceil(n);\n}\n',
  'web/cart.ts': "import { round } from './money';\nexport const total = () => round(1);\n",
  'web/cart.test.ts':
    "import { test } from 'vitest';\nimport { total } from './cart';\ntest('totals', () => total());\n",
};

async function open(files: Files = shop, options = { git: true }) {
  const workspace = await openWorkspace(files, options);
  onTestFinished(() => workspace.close());
  return { ...workspace, details: (base = 'HEAD') => detailsOf(workspace.engine, base) };
}

const lines = ({ rows }) =>
  rows.map(({ title, places }) => [title, ...places.rows.map(({ spot }) => `${spot.path}:${spot.line}`)].join(' @ '));
const linksOf = ({ reach }) =>
  reach.links.map(
    ({ from, to, contracts, isBroken }) => `${from} ${isBroken ? 'breaks' : 'reaches'} ${to} [${contracts}]`,
  );

test('an unsaved rename is unfinished in the outline already, and the details agree', async () => {
  const { engine, folder, details } = await open();
  engine.setBuffer(path.join(folder, 'web/money.ts'), shop['web/money.ts'].replace('round(n:', 'whole(n:'));
  await engine.catchUp();
  const outline = await engine.read(() => quickOutline(engine, 'HEAD'));
  expect(lines(outline.unfinished)).toEqual(['round is now whole @ cart.ts:1 @ cart.ts:2']);
  expect(outline.files.rows[0].places.rows[0].label).toBe('whole: renamed from round');
  expect(await details()).toMatchObject({ unfinished: outline.unfinished, files: outline.files });
  expect(await textAtBase(engine, 'HEAD', 'web/money.ts')).toBe(shop['web/money.ts']);
});

test('a change reaches another service through a route, and breaks it once the route is gone', async () => {
  const { write, details, roots } = await open();
  await write({ 'api/app.py': app.replace('return 1', 'return 2') });
  const edited = await details();
  expect(linksOf(edited)).toEqual(['api reaches web [POST /api/orders]']);
  expect([edited.contracts.total, lines(edited.untested)]).toEqual([0, ['tax']]);

  await write({ 'api/app.py': app.replace('/api/orders', '/checkout') });
  const broken = await details();
  expect(broken.contracts.rows).toMatchObject([{ title: 'POST /api/orders', severity: 'error' }]);
  expect(linksOf(broken)).toEqual(['api breaks web [POST /api/orders]']);

  // The contracts that were kept of the old base must not count for the new one.
  commitAll(roots[0]);
  await write({ 'api/app.py': app.replace('/api/orders', '/checkout').replace('return 1', 'return 2') });
  expect((await details()).contracts.total).toBe(0);
  expect((await details('HEAD~1')).contracts.total).toBe(1);
});

test('it has the rules, memories and tests of the change, and not those of other code', async () => {
  const { engine, write, details } = await open();
  await runTool(engine, 'store_memory', { text: 'Halves go up', anchors: ['web/money.ts#round'] });
  await runTool(engine, 'store_memory', { text: 'One rate for all goods', anchors: ['api/app.py#tax'] });
  await write({ 'api/app.py': app.replace('return 1', 'return 2') });
  commitAll(engine.roots[0]);
  await write({
    'web/money.ts': shop['web/money.ts'].replace(
      'return Math.ceil(n)',
      "fetch('https://rates.example');\n  return Math.floor(n)",
    ),
  });
  const { rules, memories, tests, commands } = await details();
  expect(lines(rules)).toEqual(['Only `client.ts` sends requests. @ money.ts:2']);
  expect(memories.rows).toMatchObject([{ title: 'Halves go up', detail: 'round has changed.' }]);
  expect(tests.rows).toMatchObject([{ spot: { path: 'cart.test.ts', line: 3 } }]);
  expect(commands).toEqual([expect.stringContaining('vitest run')]);

  await write({ 'web/money.ts': 'export const cents = 100;\n' });
  expect(lines((await details()).memories)).toEqual(['Halves go up @ money.ts:1']);
});

test('a lone application is divided by folder, and a long list says how long it is', async () => {
  const user = (i: number) => `export const user${i} = () => log();\n`;
  const { write, details } = await open({
    'app/shared/log.ts': 'export function log() {}\n',
    'app/server/all.ts': `import { log } from '../shared/log';\n${Array.from({ length: 60 }, (_, i) => user(i)).join('')}`,
  });
  await write({ 'app/shared/log.ts': 'export function log() { return 1; }\n' });
  const { reach } = await details();
  expect(reach.areas.map(({ name, dependants }) => [name, dependants.rows.length, dependants.total])).toEqual([
    ['shared/', 0, 0],
    ['server/', 50, 60],
  ]);
});

test('it says that a changed file in an unknown language was not checked', async () => {
  const { write, details } = await open({ 'app/Main.hs': 'main = pure ()\n' });
  await write({ 'app/Main.hs': 'main = undefined\n' });
  expect((await details()).limits).toEqual(['Clew does not read Haskell, so it did not check 1 changed file.']);
});

test('it reaches into a pack', async () => {
  const org = organisation({
    'money/package.json': npm('money'),
    'money/index.ts': 'export function round() {}\n',
    'till/package.json': npm('till', { money: '1.0.0' }),
    'till/index.ts': "import { round } from 'money';\nexport const pay = () => round();\n",
  });
  const { engine } = await org.withOnly(['money']);
  org.write({ 'money/index.ts': 'export function whole() {}\nexport const cents = 100;\n' });
  await engine.catchUp();
  await loadPacks(engine, (loader, { linkChange }) => linkChange(loader, 'HEAD', reachSteps));
  const details = await detailsOf(engine, 'HEAD');
  expect(details.reach.areas.at(-1)).toMatchObject({ name: 'till', kind: 'pack', broken: 2 });
  expect(linksOf(details)).toEqual(['money/ breaks till []']);
});

test('it says why there is no base, and notices a commit', async () => {
  const { engine, roots } = await open({ 'app/a.ts': '' }, { git: false });
  const obstacle = async (base: string) => (await comparabilityOf(engine, base)).obstacle?.type;
  expect(await obstacle('HEAD')).toBe('no-git');
  git(roots[0], 'init', '-b', 'main');
  expect(await obstacle('HEAD')).toBe('no-commit');
  commitAll(roots[0], 'First');
  expect([await obstacle('HEAD'), await obstacle('--all')]).toEqual([undefined, 'bad-base']);
  const { commits } = await comparabilityOf(engine, 'main');
  git(roots[0], 'checkout', '-b', 'work');
  fs.writeFileSync(path.join(roots[0], 'b.ts'), '');
  commitAll(roots[0], 'Second');
  expect((await comparabilityOf(engine, 'main')).commits).not.toBe(commits);
  expect((await basesOf(engine)).map(({ kind, subject }) => `${kind} ${subject}`)).toEqual([
    'branch First',
    'commit First',
  ]);
});
