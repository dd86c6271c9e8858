import { sessions } from '../memory/support';

/** Opens workspaces that are closed after each test. */
export function workspaces() {
  const open = sessions();
  return async (...args: Parameters<typeof open>) => {
    const workspace = await open(...args);
    const search = async (query: string, input = {}): Promise<string[]> =>
      (await workspace.call('search_symbols', { query, ...input })).data.results.map(({ id }) => id);
    return Object.assign(workspace, { search });
  };
}

export const shop = {
  'shop/package.json': '{ "name": "shop", "bin": { "shop": "dist/cli.js" } }',
  'shop/src/money.ts': `/** Rounds an amount to whole cents. */
export function roundToCents(amount: number): number {
  return Math.round(amount * 100) / 100;
}
`,
  'shop/src/cart.ts': `import { roundToCents } from './money';

export class Cart {
  private prices: number[] = [];

  addItem(price: number) {
    if (price < 0) throw new Error('A price below zero cannot be put in the cart');
    this.prices.push(price);
  }

  /** The sum of all prices, less the discount. */
  total(discount: number): number {
    return roundToCents(this.prices.reduce((sum, price) => sum + price, 0) - discount);
  }
}
`,
  'shop/src/checkout.ts': `import { Cart } from './cart';

export function checkout(cart: Cart) {
  return charge(cart.total(0));
}

function charge(amount: number) {
  return { paid: amount };
}
`,
  'shop/src/cli.ts': `import { Cart } from './cart';
import { checkout } from './checkout';

export function run() {
  checkout(new Cart());
}
`,
  'shop/src/accounts.ts': `export function removeUser(id: string) {
  return id;
}

export function parseHTTPHeader(line: string) {
  return line.split(':');
}
`,
  'shop/test/cart.test.ts': `import { Cart } from '../src/cart';

function roundToCents() {}

test('total', () => {
  new Cart().total(0);
});
`,
};
