import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { commitAll } from '../support/folders';
import { npm, organisation, shopOrganisation, sitesOf } from './support';

describe('callers across packs equal those of the sources indexed together', () => {
  const cases: [string, string, string[]][] = [
    [
      'a function, also under the name that another pack gives it',
      'money/money.ts#parse',
      ['cart/index.ts:5', 'orders/index.ts:6'],
    ],
    ['an export under another name', 'money/round.ts#round', ['money/money.ts:9', 'orders/index.ts:7']],
    ['a default export', 'formatAmount', ['orders/index.ts:7']],
    [
      'a method of a value that another pack returns or hands to a callback',
      'Money.add',
      ['cart/index.ts:5', 'orders/index.ts:10', 'orders/index.ts:6'],
    ],
    [
      "a method that is called through another pack's interface",
      'Cart.price',
      ['cart/index.ts:9', 'orders/index.ts:10', 'orders/index.ts:6'],
    ],
    ['the handler of a route', 'getOrder', ['web/index.ts:2']],
  ];
  for (const withSource of [true, false]) {
    test.each(cases)(`%s, ${withSource ? 'with' : 'without'} source`, async (_, symbol, expected) => {
      const org = organisation(shopOrganisation);
      const callers = async ({ ask }) => sitesOf((await ask('get_callers', { symbol })).data.callers);
      expect(await callers(await org.withOnly([], { withSource }))).toEqual(expected);
      expect(await callers(await org.together())).toEqual(expected);
    });
  }

  const goInterface = {
    'lib/go.mod': 'module example.com/acme/ledger\n',
    'lib/book.go': 'package ledger\ntype Ledger struct{}\nfunc (l *Ledger) Post() {}\n',
    'app/go.mod': 'module example.com/acme/app\n',
    'app/run.go': 'package app\ntype Poster interface{ Post() }\nfunc Run(p Poster) { p.Post() }\n',
    'main/go.mod':
      'module example.com/acme/main\nrequire example.com/acme/ledger v1.0.0\nrequire example.com/acme/app v1.0.0\n',
  };
  const languages: [string, string, Record<string, string>][] = [
    [
      'CommonJS',
      'postEntry',
      {
        'lib/package.json': npm('ledger', {}, '1.0.0', { main: 'index.js' }),
        'lib/index.js': 'exports = module.exports = function postEntry() {};\n',
        'app/package.json': npm('app', { ledger: '1' }),
        'app/index.js': "const post = require('ledger');\nfunction run() {\n  post();\n}\n",
      },
    ],
    [
      'Python',
      'Ledger.post',
      {
        'lib/pyproject.toml': '[project]\nname = "acme-ledger"\nversion = "1.0"\n',
        'lib/src/ledger/__init__.py': 'class Ledger:\n    def post(self):\n        pass\n',
        'app/pyproject.toml': '[project]\nname = "app"\ndependencies = ["acme-ledger"]\n',
        'app/main.py': 'from ledger import Ledger\ndef run():\n    Ledger().post()\n',
      },
    ],
    [
      'Go',
      'Ledger.Post',
      {
        'lib/go.mod': 'module example.com/acme/ledger\n',
        'lib/book/book.go':
          'package book\ntype Ledger struct{}\nfunc New() *Ledger { return nil }\nfunc (l *Ledger) Post() {}\n',
        'app/go.mod': 'module example.com/acme/app\nrequire example.com/acme/ledger v1.0.0\n',
        'app/main.go': 'package main\nimport "example.com/acme/ledger/book"\nfunc main() { book.New().Post() }\n',
      },
    ],
    [
      'Go, through an interface of a package that does not know the type',
      'Ledger.Post',
      {
        ...goInterface,
        'main/main.go': 'package main\nimport (_ "example.com/acme/ledger"; _ "example.com/acme/app")\n',
      },
    ],
    [
      'Go, where only a manifest brings the type and the interface together',
      'Ledger.Post',
      {
        ...goInterface,
        'main/main.go': 'package main\nimport _ "example.com/elsewhere/wiring"\n',
      },
    ],
    [
      'Java',
      'Ledger.post',
      {
        'lib/src/acme/ledger/Ledger.java': 'package acme.ledger;\npublic class Ledger { public void post() {} }\n',
        'app/src/acme/app/Main.java':
          'package acme.app;\nimport acme.ledger.*;\nclass Main { void run(Ledger l) { l.post(); } }\n',
      },
    ],
    [
      'C#',
      'Ledger.Post',
      {
        'lib/Ledger.cs': 'namespace Acme.Books {\npublic class Ledger { public void Post() {} } }\n',
        'app/Main.cs': 'using Acme.Books;\nnamespace Acme.App;\nclass Main { void Run(Ledger l) { l.Post(); } }\n',
      },
    ],
    [
      'Rust',
      'Ledger.post',
      {
        'lib/Cargo.toml': '[package]\nname = "acme-ledger"\nversion = "1.0.0"\n',
        'lib/src/lib.rs':
          'pub struct Ledger;\nimpl Ledger { pub fn new() -> Ledger { Ledger } pub fn post(&self) {} }\n',
        'app/Cargo.toml': '[package]\nname = "app"\nversion = "1.0.0"\n[dependencies]\nacme-ledger = "1"\n',
        'app/src/main.rs': '\nfn main() {\n  acme_ledger::Ledger::new().post();\n}\n',
      },
    ],
    [
      'C',
      'ledger_post',
      {
        'lib/include/ledger.h': 'int ledger_post(void);\n',
        'lib/ledger.c': '#include "ledger.h"\nint ledger_post(void) { return 0; }\n',
        'app/main.c': '#include <ledger.h>\n\nint main(void) { return ledger_post(); }\n',
      },
    ],
    [
      'PHP',
      'Ledger.post',
      {
        'lib/composer.json': JSON.stringify({ name: 'acme/books', autoload: { 'psr-4': { 'Acme\\Books\\': 'src/' } } }),
        'app/composer.json': JSON.stringify({ name: 'acme/app', require: { 'acme/books': '*' } }),
        'lib/src/Ledger.php': '<?php\nnamespace Acme\\Books;\nclass Ledger { public function post() {} }\n',
        'app/main.php': '<?php\nuse Acme\\Books\\Ledger;\nfunction run(Ledger $l) { $l->post(); }\n',
      },
    ],
  ];
  test.each(languages)('%s, up and down', async (_, symbol, files) => {
    const org = organisation(files);
    const up = await org.withOnly([]);
    const { callers } = (await up.ask('get_callers', { symbol })).data;
    expect(sitesOf(callers)).toEqual([expect.stringMatching(/^app\/.*:3$/)]);
    if ('main/main.go' in files) return;
    const down = await org.open(['app'], { home: `${org.home}-2` });
    await down.ask('track_repository', { path: `${org.packs}/lib.clewpack` });
    expect((await down.ask('get_call_chain', { symbol: callers[0].id })).text).toContain(symbol);
  });
});

describe('only what a question needs is loaded', () => {
  test('the packs that use the name and depend on its package', async () => {
    const user = await organisation(shopOrganisation).withOnly([]);
    await user.ask('index_status');
    expect(user.mounted()).toEqual([]);
    await user.ask('get_symbol_source', { symbols: ['Money.add'] });
    expect(user.mounted()).toEqual(['money']);
    await user.ask('get_callers', { symbol: 'Money.add' });
    expect(user.mounted()).toEqual(['cart', 'money', 'orders']);
  });

  test('a repeated question changes nothing', async () => {
    const user = await organisation(shopOrganisation).withOnly([]);
    const first = await user.ask('get_callers', { symbol: 'Money.add', depth: 3 });
    const { version } = user.engine;
    expect(await user.ask('get_callers', { symbol: 'Money.add', depth: 3 })).toEqual(first);
    expect(user.engine.version).toBe(version);
  });
});

test('a chain runs from a checkout through a route and three packs', async () => {
  const user = await organisation(shopOrganisation).withOnly(['web']);
  const { text } = await user.ask('get_call_chain', { symbol: 'page', to: 'money/round.ts#round' });
  for (const hop of ['showOrder', 'getOrder', 'round']) expect(text).toContain(hop);
  const up = await (
    await organisation(shopOrganisation).withOnly(['money'])
  ).ask('get_callers', { symbol: 'round', depth: 3 });
  expect(up.data.callers.map(({ name }) => name)).toContain('page');
});

test('an answer gives the source, the commit and the age of a pack', async () => {
  const org = organisation(shopOrganisation);
  const { summary } = await org.pack('money');
  const { text, data } = await (await org.withOnly([])).ask('get_symbol_source', { symbols: ['Money.add'] });
  expect(text).toContain('return new Money(round(this.cents + other.cents));');
  expect(text).toContain(`money at ${summary.commit.slice(0, 7)}, under a day old`);
  expect(data.packs).toEqual([expect.objectContaining({ repo: 'money', commit: summary.commit, ageDays: 0 })]);
});

test('symbols are found by what their comments say, also without source, and text by a pattern', async () => {
  const org = organisation(shopOrganisation);
  const user = await org.withOnly([], { withSource: false });
  expect((await user.ask('search_symbols', { query: 'smallest unit of currency' })).data.results[0].name).toBe('Money');
  await org.pack('money');
  expect(sitesOf((await user.ask('search_text', { patterns: ['Math\\.rou'] })).data.matches)).toEqual([
    'money/round.ts:2',
  ]);
});

test("a checkout replaces its pack, and its edits reach the packs' edges", async () => {
  const org = organisation(shopOrganisation);
  await org.pack('money');
  const user = await org.withOnly(['money']);
  const callers = async (symbol: string) => sitesOf((await user.ask('get_callers', { symbol })).data.callers);
  expect(await callers('parse')).toEqual(['cart/index.ts:5', 'orders/index.ts:6']);
  expect(user.mounted()).not.toContain('money');
  org.write({ 'money/money.ts': shopOrganisation['money/money.ts'].replace('function parse', 'function read') });
  expect(await callers('read')).toEqual([]);
});

test("a provider's change names what it breaks in packs", async () => {
  const org = organisation(shopOrganisation);
  const provider = await org.withOnly(['orders']);
  org.write({ 'orders/index.ts': shopOrganisation['orders/index.ts'].replace('/api/orders/', '/api/purchases/') });
  const { data, failed } = await provider.ask('contracts', { action: 'check', base: 'HEAD' });
  expect(failed).toBe(true);
  expect(sitesOf(data.findings.filter(({ severity }) => severity === 'error'))).toEqual(['web/index.ts:2']);

  const other = organisation(shopOrganisation);
  const library = await other.withOnly(['money']);
  other.write({
    'money/money.ts': shopOrganisation['money/money.ts'].replace(
      'add(other: Money)',
      'add(other: Money, rate: number)',
    ),
  });
  expect(sitesOf((await library.ask('change_impact')).data.unfinished)).toEqual([
    'cart/index.ts:5',
    'orders/index.ts:10',
    'orders/index.ts:6',
  ]);
});

test('a consumer is linked to the version that it pins', async () => {
  const library = (version: string) => ({
    'lib/package.json': npm('lib', {}, version),
    'lib/index.ts': 'export function run() {}\n',
  });
  const user = (name: string, range: string) => ({
    [`${name}/package.json`]: npm(name, { lib: range }),
    [`${name}/index.ts`]: "import { run } from 'lib';\nrun();\n",
  });
  const org = organisation({ ...library('1.4.0'), ...user('old', '^1.0.0'), ...user('new', '^2.0.0') });
  await org.pack('lib', {}, `${org.packs}/lib-1.clewpack`);
  org.write(library('2.0.0'));
  commitAll(org.rootOf('lib'));
  const { ask } = await org.withOnly([]);
  expect(sitesOf((await ask('get_callers', { symbol: 'run' })).data.callers)).toEqual(['new/index.ts:2']);
  expect(sitesOf((await ask('get_callers', { symbol: 'lib@1.4.0/index.ts#run' })).data.callers)).toEqual([
    'old/index.ts:2',
  ]);
});

test('a pack that cannot be read is named, so that its callers are not taken for none', async () => {
  const org = organisation(shopOrganisation);
  const { ask } = await org.withOnly([]);
  fs.truncateSync(`${org.packs}/orders.clewpack`, 20_000);
  const { text, data } = await ask('get_callers', { symbol: 'formatAmount' });
  expect(text).toMatch(/^Not complete: .*orders\.clewpack is damaged/);
  expect(data.packGaps).toHaveLength(1);
});

test('packs leave the graph when they are no longer tracked, and never enter the snapshot', async () => {
  const org = organisation(shopOrganisation);
  const user = await org.withOnly(['cart']);
  const repos = ({ engine }) => [...new Set(engine.graph.files().map(({ repo }) => repo))];
  await user.ask('get_call_chain', { symbol: 'Cart.price' });
  expect(repos(user)).toContain('money');
  await user.engine.close();
  expect(repos(await org.open(['cart']))).toEqual(['cart']);
  const next = await org.open(['cart'], { tracked: true });
  await next.ask('get_call_chain', { symbol: 'Cart.price' });
  await next.ask('track_repository', { path: org.packs, remove: true });
  expect((await next.ask('get_call_chain', { symbol: 'Cart.price' })).text).not.toContain('money/');
  expect(repos(next)).toEqual(['cart']);
});

test('a pack that another of its name hides is named', async () => {
  const org = organisation({ 'a/x.ts': '', 'b/y.ts': '', 'app/z.ts': '' });
  for (const repo of ['a', 'b']) await org.pack(repo, { name: 'api' });
  const { text } = await (await org.open(['app'])).ask('track_repository', { path: org.packs });
  expect(text).toMatch(/[ab]\.clewpack is not used, since [ab]\.clewpack has the same name/);
});
