import { describe, expect, test } from 'vitest';
import { app, unusedIn } from './support';

const shop = app({
  'package.json': '{ "private": true }',
  'src/index.ts': "import './till';\n",
  'src/till.ts': "import { Cart, price } from './cart';\nnew Cart().total();\nprice();\n",
  'src/cart.ts': [
    'export class Cart {',
    '  total() {}',
    '  emptyOut() {}',
    '}',
    'export function price() {}',
    'export function oldPrice() {\n  return roundUp();\n}',
    'function roundUp() {\n  return oldPrice();\n}',
    'export function samplePrice() {}',
    'export function namedInConfig() {}',
  ].join('\n'),
  'src/coupons.ts': 'export function redeem() {}\n',
  'src/cart.test.ts': "import { samplePrice } from './cart';\nsamplePrice();\n",
  'jobs.yaml': 'run: namedInConfig\n',
});

describe('symbols and files', () => {
  test('a file, a method and functions that only call each other are listed, and what tests use stands apart', async () => {
    const { text, unused, testOnly } = await unusedIn(shop);
    expect(unused).toEqual(['emptyOut', 'oldPrice', 'roundUp', 'src/coupons.ts']);
    expect(testOnly).toEqual(['samplePrice']);
    expect(text).toMatch(/^Unused: 1 file, 3 symbols\./);
    expect(text).toContain('src/cart.ts:3 method Cart.emptyOut');
    expect(text).toContain('Used only by tests (1):\nsrc/cart.ts:12 function samplePrice');
    expect(text).toContain('1 by an unproved site or a mention');
  });

  test('a call on a value of unknown type keeps the methods of that name', async () => {
    const { unused } = await unusedIn({ ...shop, 'app/src/main.ts': '(globalThis as any).cart.emptyOut();\n' });
    expect(unused).toEqual(['oldPrice', 'roundUp', 'src/coupons.ts']);
  });

  test('a path limits the list to what can go while all else stays', async () => {
    const files = {
      ...shop,
      'app/src/coupons.ts': "import { oldPrice } from './cart';\nexport const redeem = () => oldPrice();\n",
    };
    expect((await unusedIn(files, { path: 'src/cart.ts' })).unused).toEqual(['emptyOut']);
    expect((await unusedIn(files, { path: 'src/coupons.ts' })).unused).toEqual(['src/coupons.ts']);
  });

  test('an unknown path or repository is an error and not an empty list', async () => {
    await expect(unusedIn(shop, { path: 'lib' })).rejects.toThrow(/"lib"/);
    await expect(unusedIn(shop, { repo: 'web' })).rejects.toThrow('There is no repository "web"; there are: app.');
  });

  test('files with a byte order mark and CRLF give the same list', async () => {
    const saved = Object.entries(shop).map(([path, text]) => [path, `\ufeff${String(text).replaceAll('\n', '\r\n')}`]);
    expect((await unusedIn(Object.fromEntries(saved))).unused).toEqual((await unusedIn(shop)).unused);
  });

  test("a type's methods go with it, and are listed where they stand outside it", async () => {
    const { unused } = await unusedIn({
      'go/go.mod': 'module example.org/app\n',
      'go/main.go': 'package main\ntype jar struct{}\nfunc (j jar) String() string { return "" }\nfunc main() {}\n',
      'go/lid.go': 'package main\nfunc (j jar) twist() {}\n',
      'rs/Cargo.toml': '[package]\nname = "rs"\n',
      'rs/src/main.rs': 'struct Pot;\nimpl Drop for Pot {\n    fn drop(&mut self) {}\n}\nfn main() {}\n',
      'ts/index.ts': "import './pan';\n",
      'ts/pan.ts': 'export class Pan {\n  heatUp() {}\n}\n',
    });
    expect(unused).toEqual(['Pan', 'Pot', 'Pot', 'String', 'jar', 'twist']);
  });

  test("a Go method is listed while its type's values keep that type", async () => {
    const { unused } = await unusedIn(
      app({
        'go.mod': 'module example.org/app\n',
        'main.go': [
          'package main',
          'type Jar struct{}',
          'type Shelf struct{ jar *Jar }',
          'func (j *Jar) Fill() {}',
          'func (j *Jar) Drain() {}',
          'func NewJar() *Jar { return &Jar{} }',
          'func fill(j *Jar) { if j != nil { j.Fill() } }',
          'func main() { s := Shelf{jar: NewJar()}; s.jar = NewJar(); fill(s.jar) }\n',
        ].join('\n'),
      }),
    );
    expect(unused).toEqual(['Drain']);
  });
});

describe('public APIs', () => {
  test('a package offers what its entry exports, and no more', async () => {
    const { unused } = await unusedIn(
      app({
        'package.json': '{ "name": "kit", "main": "dist/index.js" }',
        'src/index.ts': "export * from './saw';\n",
        'src/saw.ts': "import { hone } from './stone';\nexport class Saw {\n  cutWood() { hone(); }\n}\n",
        'src/stone.ts': 'export function hone() {}\nexport function polishUp() {}\n',
      }),
    );
    expect(unused).toEqual(['polishUp']);
  });

  test.each([
    ['Python', 'pyproject.toml', '[build-system]\n', 'kit/saw.py', 'def cut(): ...\ndef _hone(): ...\n', '_hone'],
    ['Go', 'go.mod', 'module example.org/kit\n', 'saw.go', 'package kit\nfunc Cut() {}\nfunc hone() {}\n', 'hone'],
  ])('a %s library offers all that is public', async (_, manifest, settings, path, code, name) => {
    expect((await unusedIn(app({ [manifest]: settings, [path]: code }))).unused).toEqual([name]);
  });
});

describe('routes', () => {
  const paths = ['boats', 'crews', 'ports', 'sails', 'docks', 'tides', 'webhook'];
  const api = {
    'api/app.ts': `import express from 'express';\nconst app = express();\n${paths
      .map((path) => `app.get('/api/${path}', (q, r) => r.json([]));\n`)
      .join('')}app.listen(80);\n`,
    'api/app.test.ts': "fetch('/api/tides');\n",
  };
  const page = paths
    .slice(0, 4)
    .map((path) => `fetch('/api/${path}');\n`)
    .join('');

  test('one that nothing requests is listed, unless outsiders may', async () => {
    const { unused, testOnly } = await unusedIn({ ...api, 'web/page.ts': page });
    expect([unused, testOnly]).toEqual([['GET /api/docks'], ['GET /api/tides']]);
  });

  test('a mention of its path keeps it', async () => {
    const { unused } = await unusedIn({ ...api, 'web/page.ts': page, 'web/poll.txt': 'GET $HOST/docks\n' });
    expect(unused).toEqual([]);
  });

  test.each([
    ['no caller is open', {}],
    ['a request has an unknown path', { 'web/page.ts': `${page}fetch(location.hash);\n` }],
  ])('none is judged when %s', async (_, files) => {
    const { unused, notes } = await unusedIn({ ...api, ...files });
    expect(unused).toEqual([]);
    expect(notes).toEqual([expect.stringContaining('The routes of api are not judged.')]);
  });
});

describe('columns', () => {
  const withQuery = (query: string) =>
    unusedIn(
      app({
        'schema.sql': 'CREATE TABLE boats (\n  id int PRIMARY KEY,\n  title text,\n  hull_colour text\n);\n',
        'index.ts': `import { pool } from 'db';\npool.query('${query}');\n`,
      }),
    );

  test('one that no query names is listed, but not a key', async () => {
    expect((await withQuery('SELECT title FROM boats')).unused).toEqual(['hull_colour']);
  });

  test.each(['SELECT * FROM boats', 'INSERT INTO boats VALUES (1, 2, 3)'])('%s may use any', async (query) => {
    const { unused, notes } = await withQuery(query);
    expect(unused).toEqual([]);
    expect(notes).toEqual([expect.stringContaining('Columns are not judged in 1 of 1 tables')]);
  });
});
