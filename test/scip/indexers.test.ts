import fs from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { organisation } from '../packs/support';
import { callersIn, folderWith, indexRust, indexTypeScript, only } from './support';

const tsconfig = JSON.stringify({ compilerOptions: { target: 'es2022', module: 'nodenext', types: [], lib: ['es5'] } });
const files = {
  'money/package.json': '{"name":"@shop/money","version":"1.2.0","main":"dist/index.js"}',
  'money/tsconfig.json': tsconfig,
  'money/src/index.ts': "export { round as roundCents } from './round';\nexport * from './money';\n",
  'money/src/round.ts':
    '\ufeffexport const round = (value: number) => value;\r\nexport const parse = () => round(1);\r\n',
  'money/src/money.ts': `import { round } from './round';
export interface Priced {
  price(): Money;
}
/** An amount. */
export class Money {
  constructor(readonly cents: number) {}
  add(other: Money): Money {
    const sign = '😀é'; return new Money(round(other.cents));
  }
}
export function parse(text: string): Money {
  return new Money([1].map(round)[0]);
}
export const sizes: number[] | undefined = [];
export const first = () => sizes![0];
`,
  'cart/package.json': '{"name":"cart","version":"1.0.0","dependencies":{"@shop/money":"^1.0.0"}}',
  'cart/tsconfig.json': tsconfig,
  'cart/cart.ts': `import { Money, parse, roundCents, type Priced } from '@shop/money';
export class Cart implements Priced {
  price(): Money {
    roundCents(2);
    parse('1');
    return new Money(2).add(new Money(3));
  }
}
export function total(item: Priced) {
  return item.price();
}
`,
  'geo/Cargo.toml': '[package]\nname = "geo-kit"\nversion = "0.3.0"\nedition = "2021"\n',
  'geo/src/lib.rs': `pub mod shapes;
pub use shapes::Square;
pub trait Area {
    fn area(&self) -> f64;
}
pub fn double(x: f64) -> f64 {
    x * 2.0
}
`,
  'geo/src/shapes.rs': `use crate::Area;
pub struct Square {
    pub side: f64,
}
impl Square {
    /// Makes one.
    pub fn new(side: f64) -> Self {
        let _sign = "é😀"; Square { side: crate::double(side) }
    }
}
impl Area for Square {
    fn area(&self) -> f64 {
        self.side
    }
}
pub fn double() {}
pub enum Size {
    Big(u8),
}
pub fn grow(size: Size) -> Size {
    match size {
        Size::Big(by) => Size::Big(by + 1),
    }
}
`,
  'app/Cargo.toml':
    '[package]\nname = "app"\nversion = "0.1.0"\nedition = "2021"\n[dependencies]\ngeo-kit = { path = "../geo", version = "0.3" }\n',
  'app/src/main.rs': `use geo_kit::{Area, Square};
fn sum(shape: &dyn Area) -> f64 {
    shape.area()
}
fn main() {
    let side = geo_kit::double(1.0);
    sum(&Square::new(side));
    geo_kit::shapes::double();
}
`,
};
/** The built package, as npm installs it. */
const installed = {
  'cart/node_modules/@shop/money/package.json': files['money/package.json'],
  'cart/node_modules/@shop/money/dist/index.d.ts': files['money/src/index.ts'],
  'cart/node_modules/@shop/money/dist/round.d.ts': 'export declare const round: (value: number) => number;\n',
  'cart/node_modules/@shop/money/dist/money.d.ts': `export interface Priced { price(): Money; }
export declare class Money { constructor(cents: number); add(other: Money): Money; }
export declare function parse(text: string): Money;
`,
};

const indexed = folderWith({ ...files, ...installed });
beforeAll(() => {
  for (const name of ['money', 'cart']) indexTypeScript(indexed.at(name));
  for (const name of ['geo', 'app']) indexRust(indexed.at(name));
}, 180_000);
afterAll(indexed.remove);

type Form = 'index' | 'checkout' | 'pack';

async function openAs(forms: Record<string, Form>) {
  const named = (form: Form) => Object.keys(forms).filter((name) => forms[name] === form);
  const org = organisation({ ...only(files, ...named('checkout'), ...named('pack')), 'empty/README.md': '' });
  const user = await org.open(['empty', ...named('checkout')]);
  for (const name of named('pack')) await user.ask('track_repository', { path: (await org.pack(name)).file });
  for (const name of named('index')) await user.ask('track_repository', { path: indexed.at(`${name}/index.scip`) });
  return { ...user, callers: async (symbol: string) => callersIn(await user.ask('get_callers', { symbol })) };
}

describe.each<[Form, Form]>([
  ['index', 'index'],
  ['checkout', 'index'],
  ['pack', 'index'],
  ['index', 'checkout'],
  ['index', 'pack'],
])('a library as %s and its user as %s', (library, user) => {
  test('scip-typescript', async () => {
    const { callers } = await openAs({ money: library, cart: user });
    expect(await callers('money/src/round.ts#round')).toEqual([
      'cart/cart.ts:4',
      'money/src/money.ts:9',
      'money/src/round.ts:2',
    ]);
    expect(await callers('money/src/money.ts#parse')).toEqual(['cart/cart.ts:5']);
    expect(await callers('money/src/round.ts#parse')).toEqual([]);
    expect(await callers('Money.add')).toEqual(['cart/cart.ts:6']);
    expect(await callers('money/src/money.ts#Money')).toEqual([
      'cart/cart.ts:6',
      'cart/cart.ts:6',
      'money/src/money.ts:13',
      'money/src/money.ts:9',
    ]);
    expect(await callers('Cart.price')).toEqual(['cart/cart.ts:10']);
  });

  test('rust-analyzer', async () => {
    const { callers } = await openAs({ geo: library, app: user });
    expect(await callers('geo/src/lib.rs#double')).toEqual(['app/src/main.rs:6', 'geo/src/shapes.rs:8']);
    expect(await callers('geo/src/shapes.rs#double')).toEqual(['app/src/main.rs:8']);
    expect(await callers('Square.new')).toEqual(['app/src/main.rs:7']);
    expect(await callers('Square.area')).toEqual(['app/src/main.rs:3']);
  });
});

test('gives the source, and finds symbols by their comments', async () => {
  const { ask } = await openAs({ money: 'index', geo: 'index' });
  const { text } = await ask('get_symbol_source', { symbols: ['Square.new', 'Money.add'] });
  expect(text).toContain('crate::double(side)');
  expect(text).toContain('round(other.cents)');
  expect(text).not.toContain('self.side');
  expect((await ask('search_symbols', { query: 'amount' })).text).toContain('Money');
});

test('does not show a source that has changed since it was indexed', async () => {
  const copy = folderWith({ 'geo/src/lib.rs': `// A new line.\n${files['geo/src/lib.rs']}` });
  fs.copyFileSync(indexed.at('geo/index.scip'), copy.at('geo/index.scip'));
  const { ask } = await openAs({});
  await ask('track_repository', { path: copy.at('geo/index.scip') });
  expect((await ask('find_usages', { symbol: 'geo/src/lib.rs#double' })).text).toContain('shapes.rs:8');
  const { text } = await ask('index_status');
  expect(text).toContain('has changed since the index was made');
  expect(text).toContain('is not beside the index');
  copy.remove();
});

test('takes neither a pattern nor a non-null index for a call', async () => {
  const { callers } = await openAs({ money: 'index', geo: 'index' });
  expect(await callers('sizes')).toEqual([]);
  expect(await callers('Size.Big')).toEqual(['geo/src/shapes.rs:22']);
});
