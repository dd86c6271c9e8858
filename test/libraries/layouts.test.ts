import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { npmPackage, open } from './support';

const first = 'export declare function first<T>(all: T[]): T;';
const app = (module = 'herd') => ({
  'farm/goat.ts': `import { first } from '${module}';\nclass Goat { milk() {} }\nfirst([new Goat()]).milk();`,
});

function link(folder: string, from: string, to: string): void {
  fs.mkdirSync(path.dirname(path.join(folder, from)), { recursive: true });
  fs.symlinkSync(path.join(folder, to), path.join(folder, from), 'junction');
}

test("pnpm's links lead to each package's own dependencies, and a changed link is followed", async () => {
  const store = 'farm/node_modules/.pnpm';
  const { workspace, targetsOf, source } = await open({
    ...app(),
    ...npmPackage(`${store}/herd@1.0.0/node_modules/herd`, "export * from 'core';"),
    ...npmPackage(`${store}/core@3.0.0/node_modules/core`, first, '3.0.0'),
    ...npmPackage(
      `${store}/herd@2.0.0/node_modules/herd`,
      'export declare function first(all: unknown): { milk(): void };',
    ),
  });
  link(workspace.folder, `${store}/herd@1.0.0/node_modules/core`, `${store}/core@3.0.0/node_modules/core`);
  link(workspace.folder, 'farm/node_modules/herd', `${store}/herd@1.0.0/node_modules/herd`);
  expect(await source('first')).toContain('of core 3.0.0');
  expect(targetsOf('milk')).toEqual(['Goat.milk']);
  fs.unlinkSync(path.join(workspace.folder, 'farm/node_modules/herd'));
  link(workspace.folder, 'farm/node_modules/herd', `${store}/herd@2.0.0/node_modules/herd`);
  await workspace.engine.catchUp();
  expect(targetsOf('milk')).toEqual([]);
});

test('node_modules above the root is read, and a nearer one comes first', async () => {
  const { workspace, targetsOf, source } = await open(app());
  await workspace.write(npmPackage('node_modules/herd', first));
  expect(targetsOf('milk')).toEqual(['Goat.milk']);
  expect(await source('first')).toContain(path.join(workspace.folder, 'node_modules/herd/index.d.ts'));
  await workspace.write(npmPackage('farm/node_modules/herd', first, '2.0.0'));
  expect(await source('first')).toContain('of herd 2.0.0');
});

test.each([
  ['a package', 'farm/node_modules/herd', 'private'],
  ['a folder of a package', 'farm/node_modules/herd/index', 'private'],
  ['node_modules', 'farm/node_modules', 'elsewhere'],
])('a link from %s out of the package folders is not read', async (_, from, to) => {
  const { workspace, put, targetsOf, source } = await open(app());
  put({ ...npmPackage('private', first), ...npmPackage('elsewhere/herd', first) });
  link(workspace.folder, from, to);
  expect(await source('herd#first')).toContain('No symbol is named');
  expect(targetsOf('milk')).toEqual(['?']);
});

test('a manifest or an import cannot lead out of the package folders', async () => {
  const { put, targetsOf, source } = await open(app());
  put({ 'private/index.d.ts': first, ...npmPackage('farm/node_modules/herd', "export * from '../../../private';") });
  expect(await source('herd#first')).toContain('No symbol is named');
  put({ 'farm/node_modules/herd/package.json': '{ "types": "../../../private/index.d.ts" }' });
  expect(await source('herd#first')).toContain('No symbol is named');
  expect(targetsOf('milk')).toEqual(['?']);
});

test.each([
  ['@types', '@acme/herd', npmPackage('farm/node_modules/@types/acme__herd', first)],
  [
    'exports',
    'herd/lists',
    {
      'farm/node_modules/herd/package.json': '{ "exports": { "./lists": { "types": "./dist/l.d.mts" } } }',
      'farm/node_modules/herd/dist/l.d.mts': first,
    },
  ],
  [
    'a module block',
    'herd',
    npmPackage('farm/node_modules/herd', `declare module 'herd' { function first<T>(all: T[]): T; }`),
  ],
  [
    "Node's types",
    'node:util',
    {
      'farm/node_modules/@types/node/util.d.ts': `declare module 'util' { function first<T>(all: T[]): T; }
declare module 'node:util' { export * from 'util'; }`,
    },
  ],
  [
    'an interface that is spread over referenced files',
    'herd',
    {
      ...npmPackage(
        'farm/node_modules/@types/herd',
        `/// <reference path="./common/types.d.ts" />
/// <reference path="./common/array.d.ts" />
export = _;
declare const _: _.Static;
declare namespace _ { interface Static {} }`,
      ),
      'farm/node_modules/@types/herd/common/types.d.ts': `import _ = require('../index');\ndeclare module '../index' { type List<T> = T[]; }`,
      'farm/node_modules/@types/herd/common/array.d.ts': `import _ = require('../index');
declare module '../index' { interface Static { first<T>(all: List<T>): T; } }`,
    },
  ],
])('declarations are found through %s', async (_, module, library) => {
  const { targetsOf, source, usages } = await open({ ...app(module), ...library });
  expect(targetsOf('milk')).toEqual(['Goat.milk']);
  expect(await source(`${module}#first`)).toContain('first<T>(');
  expect(await usages(`${module}#first`)).toEqual(['goat.ts:1', 'goat.ts:3']);
});

test("a package of stubs comes before a Python library's code", async () => {
  const packages = 'farm/.venv/Lib/site-packages';
  const { targetsOf, source } = await open({
    'farm/goat.py': 'import herd\nclass Goat:\n    def milk(self): ...\nherd.first([Goat()]).milk()\n',
    'farm/.venv/pyvenv.cfg': '',
    [`${packages}/herd/__init__.py`]: 'def first(all): return all[0]\n',
    [`${packages}/herd-stubs/__init__.pyi`]: 'def first[T](all: list[T]) -> T: ...\n',
    [`${packages}/types_herd-1.2.dist-info/RECORD`]: 'herd-stubs/__init__.pyi,,\n',
  });
  expect(targetsOf('milk')).toEqual(['Goat.milk']);
  expect(await source('herd.first')).toContain('of types-herd 1.2');
});
