import { afterEach, expect, test } from 'vitest';
import { parseCodeOwners } from '../../server/src/review/code-owners';
import type { Review } from '../../server/src/review/model';
import { reviewChange } from '../../server/src/tools/review/review';
import { runTool } from '../../server/src/tools/run-tool';
import { commitAll, git, openWorkspace, writeFiles, type Files, type TestWorkspace } from '../support/workspace';

let workspace: TestWorkspace | undefined;
afterEach(async () => {
  await workspace?.close();
  workspace = undefined;
});

async function reviewOf(before: Files, change: Files): Promise<Review> {
  workspace = await openWorkspace(before, { git: true });
  await workspace.write(change);
  return reviewChange(workspace.engine, 'HEAD');
}

const findingsIn = ({ findings }: Review): string[] =>
  findings.map(({ level, check, repo, path, line }) => `${level} ${check} ${repo}/${path}:${line}`);
const apiIn = ({ api }: Review): string[] =>
  api.map(({ change, name, before, after }) => `${change} ${name}${before ? `: ${before} -> ${after}` : ''}`);

const server = (routes: string): string =>
  `import express from 'express';\nconst app = express();\n${routes}\napp.listen(80);\n`;

test('a route that is gone breaks its caller in another repository, and an old break is not blamed', async () => {
  const review = await reviewOf(
    {
      'api/app.ts': server(
        "app.get('/api/boats', (q, r) => r.json([]));\napp.get('/api/docks', (q, r) => r.json([]));",
      ),
      'web/page.ts': "fetch('/api/boats');\nfetch('/api/docks');\nfetch('/api/docks', { method: 'PUT' });\n",
    },
    {
      'api/app.ts': server(
        "app.get('/api/ships', (q, r) => r.json([]));\napp.get('/api/docks', (q, r) => r.json([]));",
      ),
    },
  );
  expect(findingsIn(review)).toEqual(['error contract web/page.ts:1']);
  expect(apiIn(review)).toEqual(['removed GET /api/boats', 'added GET /api/ships']);
  expect(review.repositories).toEqual([{ name: 'api', folder: '' }, { name: 'web' }]);
});

test("a type's field is one change of the API, however many payloads hold it", async () => {
  const app = (fields: string): string =>
    `from fastapi import FastAPI\nfrom pydantic import BaseModel\napp = FastAPI()\nclass Boat(BaseModel):\n${fields}\n` +
    "@app.get('/boats')\ndef boats() -> list[Boat]: ...\n@app.get('/boats/{id}')\ndef boat(id: int) -> Boat: ...\n";
  const review = await reviewOf(
    { 'api/main.py': app('    name: str\n    berth: int\n    hull: str') },
    { 'api/main.py': app('    name: str\n    berth: str\n    mast: int') },
  );
  expect(apiIn(review)).toEqual(['removed hull', 'changed berth: number -> string', 'added mast']);
  expect(review.api[0].payloads).toEqual(['the response of GET /boats/{id}', 'the response of GET /boats']);
});

test('a library offers what its entry exports, through any barrel', async () => {
  const manifest = { name: 'knots', main: 'dist/index.js' };
  const before = {
    'knots/package.json': JSON.stringify(manifest),
    'knots/src/index.ts': "export * from './tie';\nexport { cut, coil as loop } from './rope';\n",
    'knots/src/tie.ts':
      'export function tie(a: string): void {}\nexport class Knot {\n  pull() {}\n  private slip() {}\n}\n',
    'knots/src/rope.ts': 'export function cut() {}\nexport function coil() {}\nexport function fray() {}\n',
  };
  const change = {
    'knots/src/index.ts': "export * from './tie';\nexport { cut } from './rope';\n",
    'knots/src/tie.ts':
      'export function tie(a: number): void {}\nexport class Knot {\n  pull() { 1; }\n  undo() {}\n}\nexport class Bend {\n  join() {}\n}\n',
    'knots/src/rope.ts': 'export function cut(\n) {}\nexport function coil() {}\n',
  };
  expect(apiIn(await reviewOf(before, change))).toEqual([
    'removed loop',
    'changed tie: function tie(a: string): void -> function tie(a: number): void',
    'added Knot.undo',
    'added Bend',
  ]);
  await workspace?.close();
  const hidden = { ...before, 'knots/package.json': JSON.stringify({ ...manifest, private: true }) };
  expect(apiIn(await reviewOf(hidden, change))).toEqual([]);
});

test('a Go symbol is named by its package, so a move is no change, and internal code is no API', async () => {
  const review = await reviewOf(
    {
      'tide/go.mod': 'module example.com/tide\n',
      'tide/a.go':
        'package tide\ntype Sea struct{ Depth int }\nfunc (s Sea) Rise() {}\nfunc High() {}\nfunc low() {}\n',
      'tide/internal/x/x.go': 'package x\nfunc Ebb() {}\n',
    },
    {
      'tide/a.go': 'package tide\ntype Sea struct{ Depth int }\nfunc (s Sea) Rise() error { return nil }\n',
      'tide/b.go': 'package tide\nfunc High() {}\n',
      'tide/internal/x/x.go': 'package x\n',
    },
  );
  expect(apiIn(review)).toEqual(['changed Sea.Rise: func (s Sea) Rise() -> func (s Sea) Rise() error']);
});

test('only a proved site is an error, and its fingerprint outlasts a move of its line', async () => {
  const pay = "import { total } from './cart';\ntotal();\n";
  const review = await reviewOf(
    {
      'shop/cart.ts': 'export function total() {}\n',
      'shop/pay.ts': pay,
      'shop/post.js': 'function post(url) {}\npost(1);\npost(2);\n',
    },
    {
      'shop/cart.ts': 'export function total(tax: number) {}\n',
      'shop/post.js': 'function post(url, query) {}\npost(1);\npost(2);\n',
    },
  );
  expect(findingsIn(review)).toEqual(['error unfinished shop/pay.ts:2', 'warning unfinished shop/post.js:2']);
  expect(review.findings[1].related).toMatchObject([{ path: 'post.js', line: 3 }]);
  await workspace?.write({ 'shop/pay.ts': `\n\n${pay}` });
  const [moved] = (await reviewChange((workspace as TestWorkspace).engine, 'main')).findings;
  expect(moved).toMatchObject({ line: 4, fingerprint: review.findings[0].fingerprint });
});

test('a doubtful use of a removed member is a warning only if nothing else has its name', async () => {
  const review = await reviewOf(
    {
      'shop/cart.py':
        'class Cart:\n    def grand_total(self): pass\n    def line_count(self): pass\n    def keep(self): pass\n',
      'shop/report.py': 'class Report:\n    def line_count(self): pass\n',
      'shop/pay.py': 'def pay(cart):\n    cart.grand_total()\n    cart.line_count()\n',
    },
    { 'shop/cart.py': 'class Cart:\n    def keep(self): pass\n' },
  );
  expect(findingsIn(review)).toEqual(['warning unfinished shop/pay.py:2']);
});

test('a rule that a line broke before its edit is not blamed on the change', async () => {
  const review = await reviewOf(
    {
      'shop/AGENTS.md': '# Rules\n\n- Never call fetch directly.\n\n  ```clew\n  forbidCalls: [fetch]\n  ```\n',
      'shop/old.ts': 'fetch(a);\n',
      'shop/more.ts': 'fetch(a);\n',
    },
    { 'shop/old.ts': 'fetch(b);\n', 'shop/more.ts': 'fetch(a);\nfetch(c);\n' },
  );
  expect(findingsIn(review)).toEqual(['error rule shop/more.ts:2']);
});

test('it names the team memories that this change made stale, and no personal one', async () => {
  const code = (rate: number, fee: number): string =>
    `export function rate() {\n  return ${rate};\n}\nexport function fee() {\n  return ${fee};\n}\n`;
  workspace = await openWorkspace({ 'shop/tax.ts': code(1, 1) }, { git: true });
  const remember = (text: string, anchor: string, scope: string) =>
    runTool((workspace as TestWorkspace).engine, 'store_memory', { text, anchors: [anchor], scope });
  await remember('The rate is set by law.', 'rate', 'team');
  await remember('Fees are rounded down.', 'fee', 'team');
  await remember('Ask Sam before touching this.', 'rate', 'personal');
  await workspace.write({ 'shop/tax.ts': code(1, 2) });
  commitAll(workspace.roots[0]);
  await workspace.write({ 'shop/tax.ts': code(2, 2) });
  const review = await reviewChange(workspace.engine, 'HEAD');
  expect(findingsIn(review)).toEqual(['warning memory shop/tax.ts:1']);
  expect(review.findings[0].message).toContain('The rate is set by law.');
});

test("history gives risk and people, without the change's author, bots or addresses", async () => {
  workspace = await openWorkspace(
    {
      'shop/cart.ts': 'export const total = () => 0;\n',
      'shop/calm.ts': 'export const calm = () => 0;\n',
      'shop/.mailmap': 'Ada Lovelace <ada@example.com> <old@example.com>\n',
      'shop/.github/CODEOWNERS': '* @shop/all\ncart.ts @shop/pay boss@example.com\n',
    },
    { git: true },
  );
  const { folder, roots, engine } = workspace;
  const authors = [
    ...['A. L. <old@example.com>', 'Ada Lovelace <ada@example.com>', 'ada <ada@example.com>'],
    ...['Cy cy@example.com <cy@example.com>', 'Cy cy@example.com <cy@example.com>'],
    ...['tidy[bot] <t@example.com>', 'tidy[bot] <t@example.com>', 'bo <bo@example.com>', 'bo <bo@example.com>'],
    'Bo Peep <7+bo@users.noreply.github.com>',
  ];
  for (const [i, author] of authors.entries()) {
    writeFiles(folder, { 'shop/cart.ts': `export const total = () => ${i + 1};\n` });
    git(roots[0], 'commit', '-qam', i < 4 ? 'Fix the total' : 'Tune the total', `--author=${author}`);
  }
  await workspace.write({ 'shop/calm.ts': 'export const calm = () => 1;\n', 'shop/.github/CODEOWNERS': '* @bo\n' });
  const review = await reviewChange(engine, 'HEAD~1');
  expect(review.experts.filter(({ name }) => name !== 'Test')).toEqual([
    { name: 'Ada Lovelace', files: 1, commits: 3 },
    { name: 'Cy', files: 1, commits: 2 },
  ]);
  expect(review.owners).toEqual([
    { name: '@shop/all', files: 2 },
    { name: '@shop/pay', files: 1 },
  ]);
  expect(review.risks).toMatchObject([{ path: 'cart.ts', commits: 10, fixes: 4 }]);
});

test('CODEOWNERS is read as GitHub and GitLab read it', () => {
  const ownersOf = parseCodeOwners(
    '* @all # and @nobody\r\ndocs/* @docs\r\n/apps/ @apps\r\n/apps/free\r\nmy\\ file @me\r\n^[Database][2] @dba\r\n*.sql\r\n',
  );
  const paths = ['a.ts', 'docs/a.md', 'docs/deep/a.md', 'apps/x/y.sql', 'apps/free/a.ts', 'my file'];
  expect(paths.map((path) => ownersOf(path).join())).toEqual(['@all', '@docs', '@all', '@apps,@dba', '', '@me']);
});

test('names a file to check only if it stands out, and not one that has a finding', async () => {
  const user = (name: string) => `from rates import toll\ndef ${name}():\n    return toll(1)\n`;
  const rates = (parameters: string, fee: number) => ({
    'shop/rates.py': `def toll(${parameters}):\n    return ${fee}\n`,
  });
  const reviewAfter = async (change: Files) => {
    await workspace?.write(change);
    return reviewChange((workspace as TestWorkspace).engine, 'HEAD');
  };
  const before = { ...rates('boat', 1), 'shop/bill.py': user('bill'), 'shop/quote.py': user('quote') };
  expect((await reviewOf(before, rates('boat', 2))).alsoCheck).toEqual([]);
  const broken = await reviewAfter({ ...rates('boat, day', 1), 'shop/quote.py': user('quote').replace('1', '1, 2') });
  expect(findingsIn(broken)).toEqual(['error unfinished shop/bill.py:3']);
  expect(broken.alsoCheck).toEqual([]);
  const early = await reviewAfter({
    ...before,
    'shop/bill.py': user('bill').replace('import toll', 'import toll, tax'),
  });
  expect(early.alsoCheck).toMatchObject([{ path: 'rates.py', why: expect.stringContaining('tax') }]);
});
