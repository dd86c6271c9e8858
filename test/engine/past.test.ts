import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { afterEach, expect, test } from 'vitest';
import { textsAt } from '../../server/src/workspace/git-objects';
import { filesAt } from '../../server/src/workspace/revision';
import { graphLines } from '../support/graph-lines';
import { commitAll, openWorkspace, type TestWorkspace } from '../support/workspace';

let workspace: TestWorkspace;
afterEach(() => workspace.close());

const git = (...args: string[]): string =>
  execFileSync('git', ['-C', workspace.roots[0], ...args], { encoding: 'utf8' }).trim();

test('a view of the past equals the graph of that time, and leaves the present one alone', async () => {
  workspace = await openWorkspace(
    {
      'shop/cart.ts': 'export class Cart {\n  total() {}\n}\n',
      'shop/pay.ts': "import { Cart } from './cart';\nexport const pay = (cart: Cart) => cart.total();\n",
      'shop/tax.ts': "import { pay } from './pay';\nexport const tax = () => pay;\n",
      'shop/gone.ts': "import { tax } from './tax';\ntax();\n",
    },
    { git: true },
  );
  const { engine } = workspace;
  const then = graphLines(engine);
  engine.setBuffer(path.join(workspace.roots[0], 'tax.ts'), 'export const duty = 1;\n');
  await workspace.write({
    'shop/cart.ts': 'export class Cart {\n  sum() {}\n}\n',
    'shop/gone.ts': undefined,
    'shop/new.ts': 'export function total() {}\n',
  });
  const [now, { version }] = [graphLines(engine), engine];
  const { overlay } = await filesAt(engine, 'HEAD');
  expect(await engine.withOverlay(overlay, async (past) => graphLines(past))).toEqual(then);
  expect([graphLines(engine), engine.version]).toEqual([now, version]);
  const unsaved = engine.graph.file('shop/tax.ts');
  expect(unsaved && engine.program.factsOf(unsaved)?.decls.map(({ name }) => name)).toContain('duty');
});

test('old texts are read in one go, whatever their names, sizes and encodings', async () => {
  const large = 'a line\n'.repeat(40_000);
  workspace = await openWorkspace(
    { 'shop/empty.ts': '', 'shop/large.txt': large, 'shop/a b/ü.ts': 'x\r\n' },
    { git: true },
  );
  const [root] = workspace.roots;
  const odd = process.platform === 'win32' ? 'odd' : 'two\nlines';
  fs.writeFileSync(path.join(root, odd), 'odd');
  fs.writeFileSync(path.join(root, 'wide.ts'), Buffer.from('\ufeffconst é = 1;', 'utf16le'));
  fs.writeFileSync(path.join(root, 'data.bin'), Buffer.from([1, 0, 2, 0, 0, 3, 4, 0, 0, 5, 255, 1, 2]));
  commitAll(root);
  const files = ['empty.ts', 'large.txt', 'absent.ts', 'a b', 'a b/ü.ts', odd, 'wide.ts', 'data.bin'];
  const texts = ['', large, undefined, undefined, 'x\r\n', 'odd', 'const é = 1;', undefined];
  expect(await textsAt(root, git('rev-parse', 'HEAD'), files)).toEqual(texts.map((text) => ({ text })));
});

test.each(['missing', 'damaged'])('a %s object fails only its own file', async (fault) => {
  workspace = await openWorkspace({ 'shop/a.ts': 'a', 'shop/b.ts': 'b'.repeat(9000), 'shop/c.ts': 'c' }, { git: true });
  const id = git('rev-parse', 'HEAD:b.ts');
  const object = path.join(workspace.roots[0], '.git/objects', id.slice(0, 2), id.slice(2));
  const bytes = fs.readFileSync(object);
  fs.rmSync(object, { force: true });
  if (fault === 'damaged') fs.writeFileSync(object, bytes.subarray(0, -12));
  expect(await textsAt(workspace.roots[0], git('rev-parse', 'HEAD'), ['a.ts', 'b.ts', 'c.ts'])).toEqual([
    { text: 'a' },
    { failure: expect.stringContaining('git cannot read it') },
    { text: 'c' },
  ]);
});
