import { expect, test } from 'vitest';
import { refactorings } from './support';

const { applied, refused } = refactorings();

test('takes comments and imports along, exports what it needs, and rewrites every kind of importer', async () => {
  const fixture = `
//- cart.ts
import { basename, join } from 'node:path';
import type { Item } from './types';

const rate = 2;

/** Sums. */
export function total(items: Item[]): string; // one
export function total(items: Item[], unit = ''): string {
  return join('a', String(items.length * rate)) + unit;
}

export const label = () => basename('/x') + total([]);
//- types.ts
export interface Item {}
//- barrel.ts
export * from './cart';
export { total as sum } from './cart';
//- main.ts
import { label, total as add } from "./cart.js"
import * as cart from "./cart.js"
import { sum, total } from "./barrel.js"
console.log(label(), add([1]), cart.total([]), sum([]), total([]))
`;
  expect(await applied(fixture, { symbol: 'cart.ts#total', to: 'lib/sums.ts' })).toMatchInlineSnapshot(`
    "
    //- barrel.ts
    export * from './cart';
    export { total, total as sum } from './lib/sums';
    //- cart.ts
    import { basename } from 'node:path';
    import { total } from './lib/sums';

    export const label = () => basename('/x') + total([]);
    //- lib/sums.ts
    import { join } from 'node:path';
    import type { Item } from '../types';

    const rate = 2;

    /** Sums. */
    export function total(items: Item[]): string; // one
    export function total(items: Item[], unit = ''): string {
      return join('a', String(items.length * rate)) + unit;
    }
    //- main.ts
    import { label } from "./cart.js"
    import { total as add } from "./lib/sums.js"
    import * as sums from "./lib/sums.js"
    import { sum, total } from "./barrel.js"
    console.log(label(), add([1]), sums.total([]), sum([]), total([]))
    Note: Moved along, since only total needs them: rate.
    "
  `);
});

test('into a file that imports it, before its first use and under a free name for what clashes', async () => {
  const fixture = `
//- a.mjs
export const unit = 'kg';
export default class Scale {
  show = () => ({ unit });
}
//- main.mjs
import Weigher from './a.mjs';

const unit = 'lb';

class Fine extends Weigher {}
console.log(new Fine().show(), unit, { Weigher: 1 });
`;
  expect(await applied(fixture, { symbol: 'Scale', to: 'main.mjs' })).toMatchInlineSnapshot(`
    "
    //- a.mjs
    export const unit = 'kg';
    //- main.mjs
    import { unit as unitA } from './a.mjs';

    const unit = 'lb';

    export class Scale {
      show = () => ({ unit: unitA });
    }

    class Fine extends Scale {}
    console.log(new Fine().show(), unit, { Weigher: 1 });
    "
  `);
});

test('CommonJS', async () => {
  const fixture = `
//- a.js
const path = require('path');

const sep = '-';

function slug(name) {
  return path.basename(name) + sep;
}

module.exports = { slug, other: 1 };
//- main.js
const { slug, other } = require('./a');
const a = require('./a');
console.log(slug('/x/y'), a.slug('z'), other);
`;
  expect(await applied(fixture, { symbol: 'a.js#slug', to: 'slug.js' })).toMatchInlineSnapshot(`
    "
    //- a.js
    module.exports = { other: 1 };
    //- main.js
    const { other } = require('./a');
    const { slug } = require('./slug');
    const slug2 = require('./slug');
    console.log(slug('/x/y'), slug2.slug('z'), other);
    //- slug.js
    const path = require('path');

    const sep = '-';

    function slug(name) {
      return path.basename(name) + sep;
    }

    module.exports = { slug };
    Note: Moved along, since only slug needs them: sep.
    "
  `);
});

test('path aliases, and a module that is taken whole', async () => {
  const fixture = `
//- tsconfig.json
{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }
//- src/a.ts
export const one = 1;
//- main.ts
import { one } from '@/a';
import('@/a').then((a) => console.log(one, Object.keys(a)));
`;
  expect(await applied(fixture, { symbol: 'one', to: 'src/deep/b.ts' })).toMatchInlineSnapshot(`
    "
    //- main.ts
    import { one } from '@/deep/b';
    import('@/a').then((a) => console.log(one, Object.keys(a)));
    //- src/a.ts
    export { one } from './deep/b';
    //- src/deep/b.ts
    export const one = 1;
    Note: r/src/a.ts still exports one, since r/main.ts:2 takes the module as a whole.
    "
  `);
});

test('to a library in another repository', async () => {
  const fixture = `
//- /app/package.json
{ "name": "app", "dependencies": { "@acme/lib": "*" } }
//- /app/a.ts
import { pad } from '@acme/lib';

export const title = (text: string) => pad(text);
//- /app/b.ts
import { title } from './a';
title('');
//- /lib/package.json
{ "name": "@acme/lib", "main": "src/index.ts" }
//- /lib/src/index.ts
export { pad } from './pad';
//- /lib/src/pad.ts
export const pad = (text: string) => text;
`;
  expect(await applied(fixture, { symbol: 'title', to: 'lib/src/pad.ts' })).toMatchInlineSnapshot(`
    "
    //- /app/a.ts
    export {};
    //- /app/b.ts
    import { title } from '@acme/lib';
    title('');
    //- /lib/src/index.ts
    export { pad, title } from './pad';
    //- /lib/src/pad.ts
    export const pad = (text: string) => text;

    export const title = (text: string) => pad(text);
    "
  `);
});

test.each([
  ['export const x = 1;', 'const x = 2;\nexport {};', 'b.ts:1: the name x is taken'],
  ['export const x = () => name;', 'export const name = 1;', 'b.ts:1: name means something else here than at r/a.ts:1'],
  ['let n = 0;\nexport const x = () => n++;', 'export {};', 'a.ts:2: n is assigned here'],
  [
    'export class A {}\nexport class x extends A {}\nnew x();',
    'export {};',
    'in the import cycle r/a.ts → r/b.ts → r/a.ts, A would be needed',
  ],
  [
    'const all = [];\nexport const x = all.length;\nall.push(1);',
    'export {};',
    'a.ts:2: when r/b.ts loads, this line runs before r/a.ts:3 and would run after it, and both use all',
  ],
  ['export const x = 1, y = 2;', 'export {};', 'declares more than x'],
  ['export const x = import.meta.url;', 'export {};', 'import.meta depends on the file'],
  ['export class A { x() {} }', 'export {};', 'A.x is not a top-level declaration'],
  ['export const x = 1;', 'export const = ;', 'b.ts:1: the file is not read in full'],
])('refuses %j', async (a, b, reason) => {
  expect(await refused(`//- a.ts\n${a}\n//- b.ts\n${b}\n`, { symbol: 'a.ts#x', to: 'b.ts' })).toContain(reason);
});
