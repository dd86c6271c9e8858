import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { git } from '../support/folders';
import { refactorings, testCases } from './support';

const { open } = refactorings();

testCases(
  `
=== a Jinja template
rename Cart.total amount
applied: <p>{{ cart.amount() }} total</p>
//- app.py
from flask import render_template
class Cart:
    def total(self): return 1
def show(): return render_template('cart.html', cart=Cart())
//- templates/cart.html
<p>{{ cart.total() }} total</p>
=== a template's value of unknown type
rename Cart.total amount
refused: templates/cart.html:1: this may depend on the old name
//- app.py
from flask import render_template
class Cart:
    def total(self): return 1
def show(cart): return render_template('cart.html', cart=cart)
//- templates/cart.html
<p>{{ cart.total() }}</p>
=== a Django filter, whose name is its function's
rename money cash
applied: {{ 1|cash }}
//- shop/templatetags/shop.py
from django import template
register = template.Library()
@register.filter
def money(n): return n
//- shop/templates/cart.html
{% load shop %}{{ 1|money }}
=== an Angular template
rename Cart.total amount
applied: <b [title]="amount">{{ amount }}</b>
//- cart.ts
import { Component } from '@angular/core';
@Component({ selector: 'app-cart', templateUrl: './cart.html' })
export class Cart { total = 1; }
//- cart.html
<b [title]="total">{{ total }}</b>
=== a template's variable that would capture a use
rename Cart.total item
refused: cart.html:1: total would be captured here by the template's item
//- cart.ts
import { Component } from '@angular/core';
@Component({ selector: 'app-cart', templateUrl: './cart.html' })
export class Cart { total = 1; items = [1]; }
//- cart.html
<b *ngFor="let item of items">{{ item / total }}</b>
=== a Go template
rename Cart.Total Amount
applied: <p>{{ .Amount }}</p>
//- go.mod
module m
//- web.go
package web
import ("html/template"; "io")
type Cart struct{ Total int }
func Show(w io.Writer) { template.Must(template.ParseFiles("cart.tmpl")).Execute(w, Cart{}) }
//- cart.tmpl
<p>{{ .Total }}</p>
=== a Svelte shorthand attribute
rename Shop.svelte#price cost
applied: <Tag price={cost} />
//- Tag.svelte
<script>export let price;</script>
//- Shop.svelte
<script>
import Tag from './Tag.svelte';
const price = 1;
</script>
<Tag {price} />
=== a Vue shorthand attribute
rename Shop.vue#price cost
applied: <Tag :price="cost" />
//- Shop.vue
<script setup>
const price = 1;
</script>
<template><Tag :price /></template>
=== a prop that a tag passes
rename Tag.svelte#price cost
refused: Shop.svelte:2: this may depend on the old name
//- Tag.svelte
<script>export let price;</script>
//- Shop.svelte
<script>import Tag from './Tag.svelte';</script>
<Tag on:click={() => 1} price={1} />
=== a test's title, and data that it expects
rename Box.maxWidth limit
applied: limit: number
//- box.ts
export interface Box { maxWidth: number; depth: number; height: number }
//- box.test.ts
describe('maxWidth', () => expect(JSON.parse(text)).toEqual({ maxWidth: 1 }));
=== a member that is added to a global type
rename fromText parse
refused: defined outside the workspace
//- a.ts
declare global { interface Uint8ArrayConstructor { fromText(text: string): Uint8Array } }
export const bytes = Uint8Array.fromText('');
=== a field, but not a keyword that a constructor passes on
rename Base.size extent
applied: print(Sub(size=2).extent)
//- main.py
class Base:
    def __init__(self, size): self.size = size
class Sub(Base):
    def __init__(self, **rest): super().__init__(**rest)
print(Sub(size=2).size)
=== a parameter that a subclass may pass on
rename Base.__init__.size extent
refused: main.py:5: this may depend on the old name
//- main.py
class Base:
    def __init__(self, size): pass
class Sub(Base):
    def __init__(self, **rest): super().__init__(**rest)
Sub(size=2)
=== a field that a library's class may own
rename Wrapper.width span
refused: a.py:3: this may depend on the old name
//- a.py
import textwrap
class Wrapper(textwrap.TextWrapper):
    def widen(self): self.width = self.width + 1
=== a key that is looked up by a value
rename codes.n newline
refused: a.js:2: this may depend on the old name
//- a.js
const codes = { n: 10, t: 9 };
export const codeOf = (letter) => codes[letter];
=== a key of a record
rename codes.n newline
refused: a.ts:1: this may depend on the old name
//- a.ts
export const codes: Record<string, number> = { n: 10, t: 9 };
=== a Go interface that a library's type satisfies
rename Logger.Logf Note
refused: a_test.go:5: a type outside the workspace supplies Logf here
//- go.mod
module m
//- a_test.go
package a
import "testing"
type Logger interface{ Logf(string, ...any) }
func run(l Logger) {}
func TestRun(t *testing.T) { run(t) }
=== a property that is assigned to a function
rename a.ts:3 skip
applied: visit.skip = () => 1;⏎visit.skip();
//- a.ts
const visit: {
  (): void;
  stop(): number;
} = () => {};
visit.stop = () => 1;
visit.stop();
=== a keyword that sets a field by its name
rename Box.size extent
refused: a.py:5: this may depend on the old name
//- a.py
class Box:
    size = 0
def fill(box, **fields):
    for key, value in fields.items(): setattr(box, key, value)
fill(Box(), size=2)
=== a class that reports its own name
rename Circle Disc
refused: a.py:4: this may depend on the old name
//- a.py
class Shape:
    def kind(self): return type(self).__name__
class Circle(Shape): pass
assert Circle().kind() == 'Circle'
=== a Go interface that a value is asserted to have
rename Shape.Area Size
applied: v.(Shape).Size()
//- go.mod
module m
//- a.go
package a
type Shape interface{ Area() int }
func measure(v any) int { return v.(Shape).Area() }
=== a function that each branch defines
rename main.py:3 pick
applied: else:⏎        def pick(): return 2⏎    return pick()
//- main.py
def run(flag):
    if flag:
        def get(): return 1
    else:
        def get(): return 2
    return get()
print(run(True), run(False))
=== a call in a script that is a string
rename show display
refused: b.py:3: this may depend on the old name
//- shop.py
def show(): pass
//- b.py
script = """
import shop
shop.show()
"""
=== a plug-in that is loaded by its path
rename Hooks.start begin
refused: plugin.cjs:1: this may depend on the old name
//- a.ts
export interface Hooks { start?(): void; stop?(): void }
//- plugin.cjs
module.exports = { start() {} };
=== a key of an argument whose type is unknown
rename enter begin
refused: a.ts:2: this may depend on the old name
//- a.ts
import { walk } from 'walker';
export function run() { walk({ enter() {} }); }
=== an argument of a function that does not say what it takes
rename Hooks.start begin
refused: a.ts:3: this may depend on the old name
//- a.ts
interface Hooks { start?(): void }
function run(hooks: unknown) { (hooks as Hooks).start?.(); }
run({ start() {} });
=== a method that a state names
rename Door.open unlock
refused: a.ts:2: this may depend on the old name
//- a.ts
class Door {
  state = 'open' as const;
  open() {}
  step() { this[this.state](); }
}
=== a class's name that a string is compared with
rename Box Crate
refused: a.ts:2: this may depend on the old name
//- a.ts
class Box {}
export const isBox = (value: object) => value.constructor.name === 'Box';
=== a notebook
rename total amount
applied: ["from shop import amount\\n", "x = 1\\namount()"]
//- shop.py
def total(): return 1
//- try.ipynb
{"cells": [{"cell_type": "code", "source": ["from shop import total\\n", "x = 1\\ntotal()"]}], "metadata": {}, "nbformat": 4}
=== a Go module in another repository
rename Total Sum
applied: func F() { lib.Sum() }
//- /lib/go.mod
module example.com/lib
//- /lib/lib.go
package lib
func Total() {}
//- /app/go.mod
module example.com/app
require example.com/lib v1.0.0
//- /app/app.go
package app
import "example.com/lib"
func F() { lib.Total() }
=== a Java method that Kotlin calls
rename Cart.total amount
applied: fun pay(cart: Cart) = cart.amount()
//- Cart.java
public class Cart { public int total() { return 1; } }
//- pay.kt
fun pay(cart: Cart) = cart.total()
`,
  () => 'rename_symbol',
);

test('git takes the diff of a renamed file, and memories follow its class and members', async () => {
  const { call, roots, folder } = await open(
    { 'r/Cart.java': 'public class Cart {\n  int total() { return 1; }\n  Cart copy() { return new Cart(); }\n}\n' },
    { git: true },
  );
  const rename = { symbol: 'Cart.java#Cart', to: 'Basket' };
  fs.writeFileSync(path.join(folder, 'rename.diff'), (await call('rename_symbol', rename)).data.diff);
  git(roots[0], 'apply', '--check', '../rename.diff');
  await call('store_memory', { text: 'Before tax.', anchors: ['Cart.total', 'Cart.copy'] });
  await call('rename_symbol', { ...rename, apply: true });
  await call('rename_symbol', { symbol: 'Basket.total', to: 'sum', apply: true });
  const targets = ['r/Basket.java#Basket.sum', 'r/Basket.java#Basket.copy'];
  expect((await call('query_memories')).data.memories).toMatchObject([
    { stale: false, anchors: targets.map((target) => ({ target })) },
  ]);
});

test('force renames what is proved, and lists the rest unchanged', async () => {
  const rest = '// Asks for the subTotal.\nexport const pay = (cart: any) => cart.subTotal();\n';
  const { call, roots } = await open({ 'r/a.ts': `class Cart { subTotal() {} }\n${rest}` });
  const { data } = await call('rename_symbol', { symbol: 'Cart.subTotal', to: 'net', apply: true, force: true });
  expect(data).toMatchObject({ outcome: 'applied', unproved: [{ line: 3 }], mentions: [{ line: 2 }] });
  expect(fs.readFileSync(path.join(roots[0], 'a.ts'), 'utf8')).toBe(`class Cart { net() {} }\n${rest}`);
});
