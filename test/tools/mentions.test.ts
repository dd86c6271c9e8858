import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { runTool } from '../../server/src/tools/run-tool';
import { openWorkspace } from '../support/workspace';

async function open(files, options = {}) {
  const workspace = await openWorkspace(files, options);
  onTestFinished(() => workspace.close());
  return { workspace, ask: (tool, input = {}) => runTool(workspace.engine, tool, input) };
}

const places = (list) => list.map(({ path, line }) => `${path}:${line}`).sort();

/** The lines that end in `HERE`, and no others, are mentions that may be uses. */
async function checkMentions(symbol, files) {
  const clean = Object.entries(files).map(([name, text]) => [`r/${name}`, `${text}`.replaceAll(' HERE', '')]);
  const { ask } = await open(Object.fromEntries(clean));
  const expected = Object.entries(files).flatMap(([name, text]) =>
    `${text}`.split('\n').flatMap((line, i) => (line.endsWith(' HERE') ? `${name}:${i + 1}` : [])),
  );
  for (const [tool, input] of [
    ['find_usages', { symbol }],
    ['get_callers', { symbol }],
    ['change_impact', { symbols: [symbol] }],
  ]) {
    const { data, text } = await ask(tool, input);
    expect(places(data.mentions.filter(({ kind }) => kind === 'code')), tool).toEqual(expected.sort());
    for (const place of expected) expect(text).toContain(place.split(':')[0]);
  }
}

describe('mentions', () => {
  test('are in templates, configuration, strings and other languages, but not in comments or prose', () =>
    checkMentions('cart_is_frozen', {
      'shop.py': `def cart_is_frozen(): pass
cart_is_frozen()
# cart_is_frozen is old
def other(cart_is_frozen):
    """Does what cart_is_frozen used to do."""
    return cart_is_frozen
schedule("shop.cart_is_frozen") HERE
my_cart_is_frozen = 1`,
      'cart.jinja': '{% if cart_is_frozen %} HERE\n{# cart_is_frozen #}',
      'jobs.yaml': '# cart_is_frozen\nnightly: shop:cart_is_frozen HERE',
      'page.njk': '<b>{{ cart_is_frozen() }}</b> HERE',
      'host.js': 'export const ask = (api) => api.cart_is_frozen(); HERE',
      'job.pl': 'cart_is_frozen $x; HERE',
      'README.md': 'Call `cart_is_frozen()`.',
    }));

  test('of a common word need the shape of a reference', () =>
    checkMentions('Cart.total', {
      'cart.rb': `class Cart
  def total; 1; end
end
class Bill
  def total; 2; end
  def show(cart); puts "The total is due"; end
end
def sum(total); total + 1; end
Bill.new.total`,
      'cart.ejs': '<p class="total-row">Your total today</p>\n<%= @cart.total %> HERE\n<%= t "your total here" %>',
      'fields.yml': 'sort: total HERE\ntitle: The total of it all',
      'README.md': 'The total is cart.total',
    }));

  test('include an import through an unknown alias, but not one of a library', () =>
    checkMentions('money.ts#format', {
      'src/money.ts': 'export function format() {}',
      'src/a.ts': "import { format } from 'Lib/money'; HERE\nformat(); HERE",
      'src/c.ts': "import * as all from 'Lib/money';\nuse(all.format); HERE",
      'src/b.ts': "import { format } from 'date-fns';\nformat();",
    }));

  test('in prose are named when the answer would be a zero, and a flood stays short', async () => {
    const { ask } = await open({
      'r/a.ts': 'export function isFrozen() {}\nexport function isOpen() {}',
      'r/notes.md': 'See isFrozen.',
      'r/list.liquid': '{{ isOpen() }}\n'.repeat(500),
    });
    const { text } = await ask('find_usages', { symbol: 'isFrozen' });
    expect(text).toContain('Also written in comments or prose on 1 line: r/notes.md:1');
    expect(text).toContain('1 template or other file not read as code (.liquid)');
    expect(text).not.toContain('none was skipped');
    const flood = await ask('find_usages', { symbol: 'isOpen' });
    expect(flood.data.mentions).toHaveLength(500);
    expect(flood.text).toContain('… 492 more');
  });

  test.each(['~/all', '@/all', '#all', 'Lib/money', '@lib/money'])(
    'of an old name include its import from %s',
    async (alias) => {
      const files = {
        'r/money.ts': 'export function format() {}',
        'r/a.ts': `import { format as show } from '${alias}';\nshow();`,
      };
      const { workspace, ask } = await open(files, { git: true });
      await workspace.write({ 'r/money.ts': 'export function print() {}' });
      const { text } = await ask('change_impact');
      expect(text).toContain('r/a.ts:1');
      expect(text).not.toContain('No use of a lost name');
    },
  );

  test.each([
    ['renamed', '<?php\nfunction isLocked() { return 1; }'],
    ['removed', '<?php\n'],
  ])('of a %s name keep a change from being called clean', async (_, after) => {
    const files = { 'r/shop.php': '<?php\nfunction isFrozen() { return 1; }', 'r/a.twig': '{{ isFrozen() }}' };
    const { workspace, ask } = await open(files, { git: true });
    await workspace.write({ 'r/shop.php': after });
    const { text } = await ask('change_impact');
    expect(text).toContain('## Old names still written\nr/a.twig:1: {{ isFrozen() }}');
    expect(text).not.toContain('No use of a lost name');
    await workspace.write({ 'r/a.twig': '' });
    expect((await ask('change_impact')).text).toContain('No use of a lost name');
  });
});

async function callersOf(symbol, files) {
  const { ask } = await open(files);
  return (await ask('get_callers', { symbol })).data.callers.map(({ path, confidence }) => `${path} ${confidence}`);
}

describe('a bare call that nothing in scope declares', () => {
  test.each([
    ['ts', 'export function ring() {}', 'export const go = () => ring();'],
    ['py', 'def ring(): pass', 'ring()'],
    ['php', '<?php namespace A; function ring() {}', '<?php namespace B; ring();'],
    ['kt', 'package a\nfun ring() {}', 'package b\nfun go() { ring() }'],
    ['rb', 'module A\n  def ring; end\nend', 'class B\n  def go; ring(1); end\nend'],
    ['lua', 'local function ring() end', 'ring()'],
  ])('is possible in %s', async (ending, declaration, call) => {
    const files = { [`r/a.${ending}`]: declaration, [`r/b.${ending}`]: call };
    expect(await callersOf('ring', files)).toEqual([`b.${ending} possible`]);
  });

  test('cannot mean a method where that needs a receiver', async () => {
    expect(await callersOf('Door.open', { 'r/a.py': 'class Door:\n  def open(self): pass\nopen("x")' })).toEqual([]);
  });
});

describe('a limit keeps the candidate', () => {
  const each = (count, write, between = '') => Array.from({ length: count }, (_, i) => write(i)).join(between);
  const classes = `class Base { run() {} }\nexport class Odd { run() {} }\n${each(13, (i) => `class C${i} extends Base { c${i} = 1; }\n`)}`;
  test.each([
    ['a union', 'ts', `${classes}function go(x: ${each(13, (i) => `C${i} | `)}Odd) { x.run(); }`],
    ['a list', 'ts', `${classes}for (const x of [${each(70, () => 'new Base(), ')}new Odd()]) x.run();`],
    [
      'returns',
      'ts',
      `${classes}function make(n) { ${each(30, (i) => `if (n === ${i}) return new Base();`)} return new Odd(); }\nmake(1).run();`,
    ],
    [
      'a dictionary',
      'py',
      `class Base:\n  def run(self): pass\nclass Odd:\n  def run(self): pass\nall = {${each(20, (i) => `"k${i}": Base(), `)}"z": Odd()}\ndef go(k): all[k].run()`,
    ],
  ])('past the end of %s', async (_, ending, text) => {
    expect(await callersOf('Odd.run', { [`r/a.${ending}`]: text })).toEqual([`a.${ending} possible`]);
  });
});

test.each([
  {
    'r/saver.ts':
      'export interface Saver { save(): void }\nexport interface Sub extends Saver {}\nexport const go = (s: Saver) => s.save();',
    'r/base.js': 'export class Base { save() {} }',
    'r/panel.tsx':
      "import { Sub } from './saver';\nimport { Base } from './base';\nclass Panel extends Base implements Sub {}",
  },
  {
    'r/saver.java': 'interface Saver { void save(int n); }\nclass Go { void go(Saver s) { s.save(1); } }',
    'r/panel.kt': 'open class Base { fun save(n: Int) {} }\nclass Panel : Base(), Saver',
  },
])('a call through an interface reaches an inherited method in another dialect (%#)', async (files) => {
  expect(await callersOf('Base.save', files)).toEqual([expect.stringMatching(/^saver\.\w+ inferred$/)]);
});

describe('imports resolve', () => {
  const files = {
    'shop/main.py': 'from shop.routes.cart import total\ntotal()',
    'shop/shop/__init__.py': '',
    'shop/shop/app.py': 'from shop.routes.cart import total\ntotal()',
    'shop/shop/routes/__init__.py': '',
    'shop/shop/routes/cart.py': 'def total(): pass',
    'shop/shop/routes/pay.py': 'from shop.routes import cart\ncart.total()',
  };
  test.each([
    [['shop', 'shop/shop'], 3],
    [['shop', 'shop/shop/routes'], 3],
    [['shop/shop'], 2],
    [['shop/shop/routes'], 1],
  ])('with the roots %j', async (roots, count) => {
    const { workspace, ask } = await open(files);
    workspace.engine.setRoots(roots.map((root) => path.join(workspace.folder, root)));
    const { callers } = (await ask('get_callers', { symbol: 'total' })).data;
    expect(callers.map(({ confidence }) => confidence)).toEqual(Array(count).fill('exact'));
  });

  test('from an outer root into an inner one by a relative path', async () => {
    const { workspace, ask } = await open({
      'r/a.ts': "import { total } from './lib/b';\ntotal();",
      'r/lib/b.ts': 'export function total() {}',
    });
    workspace.engine.setRoots([...workspace.roots, path.join(workspace.roots[0], 'lib')]);
    expect((await ask('get_callers', { symbol: 'total' })).data.callers).toMatchObject([{ confidence: 'exact' }]);
  });
});
