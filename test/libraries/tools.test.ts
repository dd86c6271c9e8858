import { expect, test } from 'vitest';
import { ecosystems } from './ecosystems';
import { npmPackage, open } from './support';

const herd = npmPackage(
  'farm/node_modules/herd',
  `export interface Reply { status: number }
export declare class Client {
  /** Asks politely. */
  get(url: string): Reply;
  get(url: URL): Reply;
  close(): void;
}
export default function connect(): Client;`,
);

test('a member is found though nothing uses it, and comes with its comment and overloads', async () => {
  const { source, ask } = await open({ ...herd, 'farm/a.ts': "import { Client } from 'herd';\nnew Client();" });
  expect(await source('Client.get')).toMatch(/Asks politely[^]*url: string[^]*url: URL/);
  expect((await ask('find_usages', { symbol: 'Client.close' })).text).toContain('no proved use');
  expect(await source('Client.open')).toContain('No symbol is named');
});

test('uses are found in files that import nothing from the library, and unproved ones are possible', async () => {
  const { usages } = await open({
    ...herd,
    'farm/api.ts': "import connect from 'herd';\nexport const load = () => connect().get('/');",
    'farm/page.ts': `import { load } from './api';
load().status;
(globalThis as any).last.status;
({ status: 1 }).status;`,
  });
  expect(await usages('Reply.status')).toEqual(['page.ts:2', 'page.ts:3?']);
});

test('uses are found under the names that imports and exports give', async () => {
  const { usages } = await open({
    ...herd,
    'farm/a.ts': "import dial from 'herd';\ndial();",
    'farm/barrel.ts': "export { default as ring } from 'herd';",
    'farm/b.ts': "import { ring as call } from './barrel';\ncall();",
  });
  for (const name of ['herd#connect', 'herd#default', 'herd'])
    expect(await usages(name), name).toEqual(expect.arrayContaining(['a.ts:2', 'b.ts:2']));
});

test("the workspace's symbol comes first, and `module#name` reaches the library's", async () => {
  const { source } = await open({
    ...herd,
    'farm/a.ts': "import * as herd from 'herd';\nexport class Client { get() { return herd; } }",
  });
  for (const name of ['Client.get', 'Client#get', 'a.ts#Client.get'])
    expect(await source(name)).toContain('farm/a.ts:2');
  expect(await source('herd#Client.get')).toContain('of herd 1.0.0');
});

test('a package without declarations shows its code, and proves nothing in the graph', async () => {
  const { source, usages, targetsOf } = await open({
    'farm/node_modules/herd/package.json': '{ "version": "0.3.0", "main": "lib/main" }',
    'farm/node_modules/herd/lib/main.js': "exports.first = require('./first');",
    'farm/node_modules/herd/lib/first.js': 'module.exports = function first(all) {\n  return all[0];\n};',
    'farm/a.js': "const herd = require('herd');\nclass Goat { milk() {} }\nherd.first([new Goat()]).milk();",
  });
  expect(await source('herd.first')).toMatch(/of herd 0\.3\.0[^]*return all\[0\]/);
  expect(await usages('herd.first')).toEqual(['a.js:3']);
  expect(targetsOf('milk')).toEqual(['?']);
});

test("a PHP facade has the methods that its comment lists, and the workspace's own stays unproved", async () => {
  const { app, installed } = ecosystems.Composer;
  const { source, usages, targetsOf } = await open({
    ...app,
    ...installed(1),
    'farm/vendor/acme/herd/src/Shop.php': `<?php
namespace Herd;
/**
 * @method static \\Herd\\Receipt buy(string $what)
 */
class Shop {}`,
    'farm/Goat.php': `<?php
\\Herd\\Shop::buy('hay')->milk();
/** @method static void shear() */
class Barber {}
class Shearer { function shear() {} }
Barber::shear();`,
  });
  expect(await source('Shop::buy')).toContain('4\t * @method static \\Herd\\Receipt buy(string $what)');
  expect(await usages('Herd\\Receipt::milk')).toEqual(['Goat.php:2']);
  expect(targetsOf('shear')).toEqual(['?']);
});

test("a crate's macro is found, by path and through #[macro_use]", async () => {
  const { app, installed } = ecosystems.Cargo;
  const { source, usages } = await open({
    ...app,
    ...installed(1),
    '~/cargo/registry/src/index.crates.io-0/herd-1.0.0/src/macros.rs':
      '#[macro_export]\nmacro_rules! bleat { () => {} }',
    'farm/src/main.rs': '#[macro_use]\nextern crate herd;\nfn main() {\n    bleat!();\n    herd::bleat!();\n}',
  });
  expect(await source('herd::bleat')).toContain('macro_rules! bleat');
  expect(await usages('herd::bleat')).toEqual(['src/main.rs:4', 'src/main.rs:5']);
});
