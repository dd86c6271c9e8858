import { describe, expect, test } from 'vitest';
import { expectEdges } from '../support/markers';
import { openWorkspace } from '../support/workspace';

const shapes = `export class Cart { total() {} static open() { return new Cart(); } self(): this { return this; } }
export class Bill { total() {} }
export class BigCart extends Cart { weigh() {} }`;
const withShapes = (code: string, name = 'use.ts') =>
  expectEdges({
    'shop/shapes.ts': shapes,
    [`shop/${name}`]: `import { Cart, Bill, BigCart } from './shapes';\n${code}`,
  });

describe('receivers', () => {
  test('a callback of a function whose type is declared on its constant', () =>
    withShapes(`
      const each: (use: (bill: Bill) => void) => void = (use) => {};
      each((bill) => {
        bill.total(); // -> Bill.total
      });`));

  test('annotations, initialisers, return types and await', () =>
    withShapes(`
      async function load() { return Cart.open(); }
      export async function run(bill: Bill, big: BigCart) {
        bill.total(); // -> Bill.total
        (await load()).total(); // -> load, Cart.total (inferred)
        big.self().weigh(); // -> Cart.self, BigCart.weigh
        const [first, second] = await Promise.all([load(), bill]);
        first.total(); // -> Cart.total (inferred)
        second.total(); // -> Bill.total (inferred)
        1 - bill!.total(); // -> Bill.total
      }`));

  test('containers, callbacks and generics', () =>
    withShapes(`
      class Box<T> { constructor(readonly item: T) {} map<U>(f: (item: T) => U): Box<U> { return new Box(f(this.item)); } }
      export function run(carts: Cart[], bills: Map<string, Bill>, byName: Record<string, Bill>) {
        carts.filter(Boolean).forEach((cart) => cart.total()); // -> Cart.total
        for (const [, bill] of bills) bill.total(); // -> Bill.total
        Object.values(byName)[0].total(); // -> Bill.total
        new Box(carts[0]).map(() => new Bill()).item.total(); // -> Box, Box.map, Bill, Bill.total
      }`));

  test('narrowing', () =>
    withShapes(`
      type Step = { kind: 'cart'; value: Cart } | { kind: 'bill'; value: Bill };
      const isBig = (cart: Cart): cart is BigCart => true;
      export function run(either: Cart | Bill, step: Step, cart: Cart) {
        either.total(); // -> Cart.total (inferred), ?total
        if (step.kind === 'bill') step.value.total(); // -> Bill.total
        if (isBig(cart)) cart.weigh(); // -> isBig, BigCart.weigh
        if (either instanceof Cart) return;
        either.total(); // -> Bill.total
      }`));

  test('indexed, conditional and literal types', () =>
    withShapes(`
      interface Events { opened: Cart; paid: Bill }
      declare function on<K extends keyof Events>(name: K, listener: (value: Events[K]) => void): void;
      declare function unwrap<T>(value: T): T extends Array<infer Item> ? Item : T;
      declare function make(kind: 'cart'): Cart;
      declare function make(kind: 'bill'): Bill;
      export function run(opened: ReturnType<typeof Cart.open>) {
        on('paid', (value) => value.total()); // -> on, Bill.total
        unwrap([new Bill()]).total(); // -> unwrap, Bill, Bill.total
        make('bill').total(); // -> make, Bill.total
        opened.total(); // -> Cart.total (inferred)
      }`));

  test('mixins, super and injected values', () =>
    withShapes(`
      import { container } from 'inversify';
      function Timed<T extends new () => object>(Base: T) { return class extends Base { elapsed() {} }; }
      class TimedCart extends Timed(Cart) {
        total() { super.total(); this.elapsed(); } // -> Cart.total (inferred), Timed.elapsed (inferred)
      }
      const Clocked = Timed(Bill);
      class Invoice extends Clocked {}
      new Invoice().total(); // -> Invoice, Bill.total (inferred)
      container.get(Bill).total(); // -> Bill.total (inferred)`));

  test('what is outside links to nothing, and what is unknown stays possible', () =>
    withShapes(`
      import { first } from 'lodash';
      export function run(text: string, anything: any, carts: Cart[], total: () => void) {
        text.total(); Object.assign({}, {}); total(); // -> none
        anything.total(); // -> ?total
        first(carts).total(); // -> ?total
      }`));

  test('JSDoc, prototypes and fields set in a constructor', () =>
    withShapes(
      `
      /** @param {Array<import('./shapes').Bill>} bills */
      function Till(bills) { this.bills = bills; this.cart = new Cart(); }
      Till.prototype.close = function () {
        this.bills[0].total(); // -> Bill.total
        this.cart.total(); // -> Cart.total
      };
      new Till([]).close(); // -> Till, Till.close
      const app = function () {};
      app.use = function () {};
      app.use(); // -> app.use
      Cart.open.call(null); // -> Cart.open`,
      'use.js',
    ));

  test('code that the grammar misreads', () =>
    withShapes(`
      interface Maker<in out T> {
        <A>(a: A): A
        <A>(a: A, b: T): A
      }
      export function run(bill: Bill, make: unknown) {
        if (!Cart.open<Bill>()) (bill.total as Function)() // -> Cart.open, Bill.total
      }`));
});

test('overrides, implementations and references', () =>
  withShapes(`
    interface Payer { pay(): void }
    class Till extends Cart implements Payer { // => extends Cart, implements Payer
      total() {} // => overrides Cart.total
      pay = () => {}; // => overrides Payer.pay
    }
    const cash: Payer = {
      pay() {}, // => overrides Payer.pay
    };`));

test.each(['vue', 'svelte', 'html'])('the script block of a .%s file', (ending) =>
  expectEdges({
    'shop/shapes.ts': shapes,
    [`shop/view.${ending}`]: `<p>Cart.open()</p>\n<script>\nimport { Cart } from './shapes';\nCart.open(); // -> Cart.open\n</script>`,
  }),
);

describe('modules', () => {
  const define = 'export function tax() {}';

  test('barrels in a circle, tsconfig paths through extends, and CommonJS classes', () =>
    expectEdges({
      'shop/base.json': '{ /* shared */ "compilerOptions": { "paths": { "#money/*": ["money/*"] } } }',
      'shop/tsconfig.json': '{ "extends": "./base" }',
      'shop/money/index.ts': "export * from './all'; export * as rates from './tax.js';",
      'shop/money/all.ts': "export * from '.'; export { tax as levy } from './tax';",
      'shop/money/tax.ts': define,
      'shop/till.cjs': 'class Till { open() {} }\nmodule.exports = Till;',
      'shop/use.ts': `import { levy, rates, absent } from '#money/index';
        const Till = require('./till.cjs');
        levy(); // -> tax
        rates.tax(); // -> tax
        absent(); // -> ?absent
        new Till().open(); // -> Till, Till.open`,
    }));

  test('a build folder leads to its source, and a fixture is not the package', () =>
    expectEdges({
      'shop/packages/money/package.json': '{ "name": "money", "main": "lib/index.js" }',
      'shop/packages/money/src/index.ts': define,
      'shop/packages/money/src/deep/fee.ts': 'export function fee() {}',
      'shop/test/fixtures/left-pad/package.json': '{ "name": "left-pad" }',
      'shop/test/fixtures/left-pad/index.js': 'export function pad() {}',
      'shop/use.ts': `import { tax } from 'money'; import { fee } from 'money/lib/deep/fee'; import { pad } from 'left-pad';
        tax(); fee(); pad(); // -> tax, fee`,
    }));

  test('globals that a repository declares', () =>
    expectEdges({
      'shop/api.ts':
        'export interface Host { zoom(): void }\ndeclare global { interface Window { host: Host } interface File {} }',
      'shop/env.d.ts': 'declare function track(): void;',
      'shop/use.ts': 'export {};\nwindow.host.zoom(); track(); new File([], ""); // -> Host.zoom, track',
    }));

  test('the version that is asked for chooses the checkout, and one that does not fit is noted', async () => {
    const files = {
      'old/package.json': '{ "name": "money", "version": "1.4.0" }',
      'old/index.ts': define,
      'new/package.json': '{ "name": "money", "version": "2.1.0" }',
      'new/index.ts': define,
      'shop/package.json': '{ "dependencies": { "money": "^1.2.0" } }',
      'shop/use.ts': "import { tax } from 'money';\ntax(); // -> old/index.ts#tax",
    };
    await expectEdges(files);
    const workspace = await openWorkspace({ ...files, 'shop/package.json': '{ "dependencies": { "money": "^3" } }' });
    expect(workspace.engine.graph.file('shop/use.ts')?.notes[0].text).toMatch(/asks for money \^3, but .* is \d/);
    await workspace.close();
  });
});

test('a call through an interface reaches a method that its implementer inherits', async () => {
  const workspace = await openWorkspace({
    'shop/pay.ts': `export interface Payer { pay(): void }
      class Wallet { pay(): void {} }
      class Unrelated { pay(): void {} }
      class Phone extends Wallet implements Payer {}
      export function settle(payer: Payer) { payer.pay(); }`,
  });
  const { graph, calls } = workspace.engine;
  const callersOf = (name) =>
    calls.callersOf(graph.byId(`shop/pay.ts#${name}`)).map(({ from, via }) => [graph.nameOf(from), via]);
  expect(callersOf('Wallet.pay')).toEqual([['settle', 'dispatch']]);
  expect(callersOf('Unrelated.pay')).toEqual([]);
  await workspace.close();
});

test('fields are used by object literals, JSX attributes and quoted keys', () =>
  withShapes(
    `
    interface Props { title: string; onPay: (bill: Bill) => void }
    function Till(props: Props) {}
    Till({ title: 'a' }); // => references Props.title
    const loose = () => ({ title: 'a' }); // => references ?title
    <Till title="a" />; // => references Till, references Props.title
    <Till onPay={(bill) => bill.total()} />; // -> Bill.total
    new Bill()['total'](); // -> Bill, Bill.total`,
    'use.tsx',
  ));

test.each([
  ['vue', '<Badge @click="cart.total()" /> {{ close() }} // -> Cart.total, ?close'],
  ['svelte', '<Badge on:click={() => cart.total()} /> {close()} // -> Cart.total'],
])('the template of a .%s file', (ending, template) =>
  expectEdges({
    'shop/shapes.ts': shapes,
    [`shop/view.${ending}`]: `<script>\nimport { Cart } from './shapes';\nconst cart = new Cart();\n</script>\n${template}`,
  }),
);

test('a large barrel finds a name in a module whose path does not suggest it', () =>
  expectEdges({
    ...Object.fromEntries([...'abcdef'].map((name) => [`shop/${name}.ts`, `export function ${name}() {}`])),
    'shop/f.ts': "export { hidden as tax } from './deep';",
    'shop/deep.ts': 'export function hidden() {}',
    'shop/other/a.ts': 'export function tax() {}',
    'shop/index.ts': [...'abcdef'].map((name) => `export * from './${name}';`).join('\n'),
    'shop/use.ts': "import { e, tax } from '.';\ne(); tax(); // -> e, hidden",
  }));

test('a local hides a name only where the language says so', () =>
  expectEdges({
    'shop/tax.js': 'exports.tax = function () {};',
    'shop/bill.js': `const { tax } = require('./tax');
      exports.tax = function () { tax(); }; // -> tax.js#tax`,
    'shop/scopes.ts': `function rate() {}
      function inDefault(given = rate()) { const rate = given; } // -> rate
      function besideType<rate>() { rate(); } // -> rate
      class Till { @log(rate()) open(rate) {} } // -> rate
      function afterLoop(all) { for (var rate of all) {} rate(); } // -> none
      function afterBlock() { { var rate = () => 1; } rate(); } // -> afterBlock.rate
      const Shelf = class rate { copy() { return new rate(); } }; // -> Shelf`,
  }));
