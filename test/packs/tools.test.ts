import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { contractsOf } from '../../server/src/tools/contracts/service';
import { exportRecords } from '../../server/src/tools/graph/export';
import { formats } from '../../server/src/tools/review/formats';
import { reviewChange } from '../../server/src/tools/review/review';
import { npm, organisation, shopOrganisation as shop, sitesOf } from './support';

const edited = (key: string, from: string, to: string) => ({ [key]: shop[key].replace(from, to) });

describe('a review', () => {
  test('names the callers that a change breaks, with their commits and ages, in every format', async () => {
    const org = organisation({
      ...shop,
      'cart/index.test.ts': "import { parse } from '@shop/money';\ntest('reads', () => {\n  parse('1');\n});\n",
    });
    const { summary } = await org.pack('cart');
    const { engine } = await org.withOnly(['money']);
    org.write({
      ...edited('money/money.ts', 'function parse', 'function read'),
      ...edited('money/index.ts', 'parse', 'read'),
    });
    const review = await reviewChange(engine, 'HEAD');
    expect(sitesOf(review.findings.filter(({ level }) => level === 'error'))).toEqual(
      expect.arrayContaining(['cart/index.ts:2', 'cart/index.ts:5', 'cart/index.test.ts:3']),
    );
    expect([...review.tests, ...review.alsoCheck].filter(({ repo }) => repo !== 'money')).toEqual([]);
    for (const render of Object.values(formats))
      expect(render(review)).toMatch(new RegExp(`${summary.commit.slice(0, 7)}\`?, under a day old`));
  });

  test('says in every format that a pack could not be read', async () => {
    const org = organisation(shop);
    const { engine } = await org.withOnly(['orders']);
    fs.truncateSync(`${org.packs}/web.clewpack`, 20_000);
    org.write(edited('orders/index.ts', '/api/orders/', '/api/purchases/'));
    const review = await reviewChange(engine, 'HEAD');
    for (const render of Object.values(formats)) expect(render(review)).toMatch(/web\.clewpack`? is damaged/);
    expect(formats.text(review).split('\n')[0]).toContain('not complete');
  });
});

describe('rules and memories', () => {
  const check = '\n\n  ```clew\n  forbidCalls: [Math.round]\n  ```\n';
  const files = {
    ...shop,
    'money/AGENTS.md': `---\nrepos: ['*']\n---\n# Money\n\n- Never hold an amount of money in a float.${check}`,
    'tags/round.ts': 'export const near = Math.round(1.5);\n',
  };

  test("a pack's rules come up for its code, and never for a checkout's", async () => {
    const { ask } = await organisation(files).withOnly(['tags']);
    const task = 'hold an amount of money in a float';
    expect((await ask('rules', { action: 'list', paths: ['money'] })).text).toContain('Never hold');
    expect((await ask('rules', { task, paths: ['money/money.ts'] })).data.rules).toHaveLength(1);
    for (const input of [{}, { task }, { task, paths: ['round.ts'] }])
      expect((await ask('rules', input)).data.rules).toEqual([]);
    expect(await ask('rules', { action: 'check' })).toMatchObject({
      failed: false,
      data: { violations: [], problems: [] },
    });
    expect((await ask('smart_context', { task, symbols: ['Money.add'] })).data.rules).toHaveLength(1);
  });

  test("a checkout's checks leave packs alone", async () => {
    const { ask } = await organisation({ ...files, 'tags/AGENTS.md': files['money/AGENTS.md'] }).withOnly(['tags']);
    await ask('get_symbol_source', { symbols: ['Money.add'] });
    expect(sitesOf((await ask('rules', { action: 'check' })).data.violations)).toEqual(['tags/round.ts:1']);
  });

  test.each([true, false])(
    "a pack's memories come up for its code and stay as they are; source: %s",
    async (withSource) => {
      const org = organisation(shop);
      const author = await org.open(['money'], { home: `${org.home}-author` });
      await author.ask('store_memory', { action: 'confirm', id: 'rounding-0a1b2c3d' });
      org.commit('money');
      const { ask } = await org.withOnly(['tags'], { withSource });
      const fresh = [{ id: 'rounding-0a1b2c3d', stale: false }];
      expect((await ask('surface_memories', { symbols: ['Money.add'] })).data.memories).toMatchObject(fresh);
      expect((await ask('query_memories', { query: 'money' })).data.memories).toMatchObject(fresh);
      expect((await ask('query_memories')).data.memories).toEqual([]);
      expect((await ask('surface_memories', { task: 'adding rounds half up' })).data.memories).toEqual([]);
      const id = fresh[0].id;
      for (const input of [
        { action: 'confirm', id },
        { action: 'forget', id },
        { action: 'edit', id, text: 'Other.' },
        { text: 'Other.', supersedes: id },
        { text: 'Other.', repo: 'money' },
      ])
        await expect(ask('store_memory', input)).rejects.toThrow(/read-only pack/);
      const { memory } = (await ask('store_memory', { text: 'Slow.', scope: 'team', anchors: ['Money.add'] })).data;
      expect(memory.file).toContain(org.rootOf('tags'));
      await ask('repo_map');
      expect((await ask('query_memories')).data.memories).toMatchObject([{ id: memory.id, stale: false }]);
    },
  );
});

describe('a refactoring', () => {
  test('refuses a packed symbol, a packed destination and a name that a pack fixes', async () => {
    const { ask } = await organisation(shop).withOnly(['cart']);
    for (const [tool, input] of [
      ['rename_symbol', { symbol: 'Money.add', to: 'plus' }],
      ['move_symbol', { symbol: 'money/round.ts#round', to: 'cart/round.ts' }],
      ['inline_symbol', { symbol: 'money/round.ts#round' }],
      ['move_symbol', { symbol: 'eachPrice', to: 'money/round.ts' }],
      ['rename_symbol', { symbol: 'Cart.price', to: 'cost' }],
    ] as const)
      expect((await ask(tool, { ...input, apply: true })).text).toMatch(/^Refused.*read-only pack/);
  });

  test.each([true, false])('changes the checkout, and names the uses in packs; source: %s', async (withSource) => {
    const { ask } = await organisation(shop).withOnly(['money'], { withSource });
    for (const [tool, input, uses] of [
      ['move_symbol', { symbol: 'parse', to: 'parse.ts' }, 'cart/index.ts:5'],
      ['rename_symbol', { symbol: 'Priced.price', to: 'cost' }, 'cart/index.ts:4'],
      ['rename_symbol', { symbol: 'Money.add', to: 'plus', apply: true }, 'orders/index.ts:6'],
    ] as const) {
      const { text, data } = await ask(tool, input);
      expect(text).toContain('Warning: read-only packs use it');
      expect(sitesOf(data.inPacks)).toContain(uses);
      expect(data.files.filter(({ repo }) => repo !== 'money')).toEqual([]);
      expect(data.diff).toContain('--- a/money.ts');
    }
  });
});

test.each([true, false])('find_unused lists nothing that a pack has or uses; source: %s', async (withSource) => {
  const org = organisation({
    'app/package.json': npm('app', {}, '1.0.0', { private: true }),
    'app/index.ts': "import './util';\n",
    'app/util.ts': 'export function shared() {}\nexport function forgotten() {}\n',
    'other/package.json': npm('other', { app: '*' }),
    'other/index.ts': 'function idle() {}\nexport {};\n',
    'other/a.test.ts': "import { shared } from 'app/util';\nshared();\n",
  });
  const names = async ({ ask }) => {
    const { unused, testOnly, notes } = (await ask('find_unused')).data;
    return [...unused, ...testOnly].map(({ name }) => name).concat(notes);
  };
  expect(await names(await org.open(['app'], { home: `${org.home}-alone` }))).toEqual(['shared', 'forgotten']);
  const user = await org.withOnly(['app'], { withSource });
  expect(await names(user)).toEqual(['forgotten']);
  await expect(user.ask('find_unused', { repo: 'other' })).rejects.toThrow(/packs, which are not judged/);
});

test('a map and a context do not depend on earlier questions, and reach the packs that they name', async () => {
  const { ask, mounted } = await organisation(shop).withOnly(['cart']);
  const task = 'add money to the price of the orders in a cart';
  const both = async () => [await ask('repo_map'), await ask('smart_context', { task })];
  const first = await both();
  await ask('get_callers', { symbol: 'Money.add' });
  await ask('search_symbols', { query: 'money' });
  expect(await both()).toEqual(first);
  expect(mounted()).toEqual([]);
  expect((await ask('repo_map', { path: 'money' })).text).toContain('class Money');
  for (const named of ['the money library', '@shop/money'])
    expect((await ask('smart_context', { task: `round amounts in ${named}` })).text).toContain('money/round.ts');
});

test('a map does not take the packs from a question that runs beside it', async () => {
  const { ask } = await organisation(shop).withOnly(['tags']);
  let isDone = false;
  const callers = ask('get_callers', { symbol: 'getOrder' }).finally(() => (isDone = true));
  while (!isDone) await ask('repo_map');
  expect(sitesOf((await callers).data.callers)).toEqual(['web/index.ts:2']);
});

test('the status lists sources and packs, and an empty answer says how many were searched', async () => {
  const org = organisation(shop);
  await org.pack('tags');
  fs.writeFileSync(`${org.packs}/broken.clewpack`, 'nothing');
  const { ask } = await org.withOnly(['tags'], { withSource: false });
  expect((await ask('get_callers', { symbol: 'page' })).text).toContain(
    '1 repository and 1 of 4 packs (1 without source)',
  );
  const { text, data } = await ask('index_status');
  expect(text).toContain('broken.clewpack is not a Clew pack');
  expect(text).toContain(`From ${org.packs}: 5 packs`);
  expect(text).toMatch(/tags at \w{7}, under a day old: replaced by the checkout tags\n {2}web at .*: loaded\n/);
  expect(text).toMatch(/money at .*without source: not loaded/);
  expect(data.repositories.map(({ name }) => name)).toEqual(['tags']);
});

test('a pack without source says so where source would be', async () => {
  const { ask } = await organisation(shop).withOnly([], { withSource: false });
  for (const [tool, input] of [
    ['get_symbol_source', { symbols: ['Money.add'] }],
    ['get_symbol_source', { symbols: ['money/money.ts:1-3'] }],
    ['get_symbol_source', { path: 'money/money.ts' }],
    ['get_callers', { symbol: 'Money.add' }],
    ['smart_context', { task: 'Money.add' }],
  ] as const)
    expect((await ask(tool, input)).text).toContain('(packed without source)');
});

test('the export is the same with packs tracked', async () => {
  const org = organisation(shop);
  await org.withOnly(['cart']);
  const exported = async (tracked: boolean) => {
    const { engine } = await org.open(['cart'], { tracked });
    await engine.catchUp();
    await contractsOf(engine);
    return [...exportRecords(engine)];
  };
  expect(await exported(true)).toEqual(await exported(false));
});

test("a pack's name stops its tracking, unless it comes with others", async () => {
  const org = organisation(shop);
  const { ask, engine } = await org.withOnly(['tags']);
  await expect(ask('track_repository', { path: 'money', remove: true })).rejects.toThrow(/with 3 other packs/);
  await ask('track_repository', { path: org.packs, remove: true });
  await ask('track_repository', { path: `${org.packs}/money.clewpack` });
  expect((await ask('track_repository', { path: 'money', remove: true })).data.changed).toBe(true);
  expect(engine.packSources).toEqual([]);
});
