import { testCases } from './support';

testCases(
  `
=== imports, aliases, barrels and shorthand properties
rename total sum
applied: import { sum, sum as t } from './index';⏎const o = { total: sum };⏎console.log(o.total(), t(), sum());
//- a.ts
/** See {@link total}. */
export function total() { return 1; }
//- index.ts
export { total } from './a';
//- main.ts
import { total, total as t } from './index';
const o = { total };
console.log(o.total(), t(), total());
=== a field in patterns, literals and types
rename Box.width w
applied: const b: Box = { w: width };⏎const show = ({ w: width }: Box): Box['w'] => width;⏎type P = Pick<Box, 'w'>;⏎const loose = { w: 2 };
//- main.ts
interface Box { width: number }
const width = 1;
const b: Box = { width };
const show = ({ width }: Box): Box['width'] => width;
type P = Pick<Box, 'width'>;
const loose = { width: 2 };
console.log(show(b), b['width'], show(loose));
=== a class that fits an interface without naming it
rename Shape.area size
applied: class Dot { size() { return 0; } }⏎class Plot { area() { return 9; } }
//- main.ts
interface Shape { area(): number }
class Dot { area() { return 0; } }
class Plot { area() { return 9; } }
const measure = (shape: Shape) => shape.area();
console.log(measure(new Dot()), new Plot().area());
=== a parameter property
rename Cart.items goods
applied: constructor(private goods: number[]) { if (goods) console.log(this.goods); }
//- main.ts
class Cart { constructor(private items: number[]) { if (items) console.log(this.items); } }
new Cart([1]);
=== CommonJS exports
rename a.cjs#total sum
applied: module.exports = { sum };⏎//- main.cjs⏎const { sum } = require('./a.cjs');
//- a.cjs
function total() { return 1; }
module.exports = { total };
//- main.cjs
const { total } = require('./a.cjs');
console.log(total());
=== both tags of a component
rename Card Tile
applied: <Tile>x</Tile>
//- a.tsx
function Card(props: { children: string }) { return <b>{props.children}</b>; }
export const page = <Card>x</Card>;
=== a Vue template
rename price cost
applied: {{ cost(1) }}
//- a.ts
export const price = (n: number) => n;
//- Shop.vue
<script setup lang="ts">
import { price } from './a';
</script>
<template><p>{{ price(1) }}</p></template>
=== another repository
rename total sum
applied: //- /app/use.ts⏎import { sum } from 'lib';
//- /lib/package.json
{ "name": "lib", "main": "index.ts" }
//- /lib/index.ts
export const total = () => 1;
//- /app/package.json
{ "name": "app", "dependencies": { "lib": "*" } }
//- /app/use.ts
import { total } from 'lib';
total();
=== a local that would capture a use
rename total sum
refused: main.ts:2: total would be captured here by the sum at r/main.ts:2
//- main.ts
const total = () => 1;
console.log(((sum: number) => sum + total())(1));
=== a global that would be captured
rename total parseInt
refused: parseInt is used here for something else
//- main.ts
const total = () => 1;
console.log(parseInt('2'), total());
=== a name that an importer has taken
rename total sum
refused: b.ts:2: the name sum is already taken
//- a.ts
export const total = 1;
//- b.ts
import { total } from './a';
export const sum = 2;
=== a name that a subclass has taken
rename A.f g
refused: the name g is already taken in B
//- a.ts
class A { f() {} }
class B extends A { g() {} }
=== a reserved word
rename f class
refused: class is a reserved word
//- a.ts
function f() {}
=== text that is no name
rename f a-b
refused: "a-b" is not a valid name
//- a.ts
function f() {}
=== an unproved site
rename Cart.total sum
refused: a.ts:2: this may depend on the old name
//- a.ts
class Cart { total() {} }
export const pay = (cart: any) => cart.total();
=== __all__, global, patches and quoted types
rename Cart Basket
applied: __all__ = ['Basket']⏎class Basket:⏎    def copy(self) -> 'Basket':⏎        global Basket
//- shop.py
__all__ = ['Cart']
class Cart:
    def copy(self) -> 'Cart':
        global Cart
        return Cart()
//- main.py
from shop import *
print(bool(Cart().copy()))
=== a field of a dataclass
rename Line.count amount
applied: line = replace(Line(amount=1), amount=2)⏎print(line.amount, getattr(line, 'amount'), dict(count=1))
//- main.py
from dataclasses import dataclass, replace
@dataclass
class Line:
    count: int
line = replace(Line(count=1), count=2)
print(line.count, getattr(line, 'count'), dict(count=1))
=== a parameter, with its overrides and keyword arguments
rename A.pay.amount cents
applied: def pay(self, cents): return cents + 1⏎def run(a: A): return a.pay(cents=1)
//- main.py
class A:
    def pay(self, amount):
        if amount: return 0
class B(A):
    def pay(self, amount): return amount + 1
def run(a: A): return a.pay(amount=1)
print(run(A()), run(B()))
=== a mixin that overrides a sibling base
rename Base.greet hail
applied: class Loud:⏎    def hail
//- main.py
class Base:
    def greet(self): return 1
    def run(self): return self.greet()
class Loud:
    def greet(self): return 2
class Both(Loud, Base): pass
print(Both().run())
=== a special method
rename A.__len__ size
refused: gives the name __len__ a meaning
//- a.py
class A:
    def __len__(self): return 0
=== an override of a library's method
rename A.default fallback
refused: outside the workspace
//- a.py
import json
class A(json.JSONEncoder):
    def default(self, o): return super().default(o)
=== a name that is put together at run time
rename A.on_open opened
refused: a.py:3: this may depend on the old name
//- a.py
class A:
    def on_open(self): pass
    def send(self, event): getattr(self, f'on_{event}')()
=== a path in a configuration file
rename nightly daily
refused: jobs.yaml:1: this may depend on the old name
//- tasks.py
def nightly(): pass
//- jobs.yaml
run: tasks.nightly
=== a column
rename Book.title heading
applied: Book.title is stored in the column
//- shop/models.py
from django.db import models
class Book(models.Model):
    title = models.CharField(max_length=9)
=== a field that crosses a contract
rename Boat.hullName name
applied: crosses a contract. The other side is web/boat.ts:3
//- /api/package.json
{ "name": "api", "dependencies": { "express": "4" } }
//- /api/app.ts
import express from 'express';
interface Boat { hullName: string }
const find = (): Boat => ({ hullName: 'a' });
express().get('/boat', (req, res) => res.json(find()));
//- /web/boat.ts
export async function show() {
  const boat = await (await fetch('/boat')).json();
  return boat.hullName;
}
=== an embedded Go type
rename Base Core
applied: // Core is embedded.⏎type Core struct{ N int }⏎type Top struct{ Core }⏎func main() { println(Top{Core: Core{N: 1}}.Core.N) }
//- go.mod
module m
//- main.go
package main
// Base is embedded.
type Base struct{ N int }
type Top struct{ Base }
func main() { println(Top{Base: Base{N: 1}}.Base.N) }
=== Go's interfaces, named or not
rename Dot.Area Size
applied: type Shape interface{ Size() int }
//- go.mod
module m
//- main.go
package main
type Shape interface{ Area() int }
type Dot struct{}
func (Dot) Area() int { return 1 }
func main() { var s Shape = Dot{}; if s.(interface{ Area() int }).Area() != 1 { panic(1) } }
=== a Go name that another package needs
rename Total total
refused: total would not be exported
//- go.mod
module m
//- a/a.go
package a
func Total() {}
//- b/b.go
package b
import "m/a"
func F() { a.Total() }
=== a Java class, its constructors and its file
rename Cart Basket
applied: //- p/Basket.java⏎package p;⏎public class Basket { Basket() {} static Basket of() { return new Basket(); } }⏎//- q/Use.java⏎package q;⏎import static p.Basket.of;
//- p/Cart.java
package p;
public class Cart { Cart() {} static Cart of() { return new Cart(); } }
//- q/Use.java
package q;
import static p.Cart.of;
class Use { Object o = of(); }
=== Java overloads, but not a field of the same name
rename A.java:3 put
applied: int add;⏎  void put(int n) { put(""); add++; }⏎  void put(String s) {}
//- A.java
class A {
  int add;
  void add(int n) { add(""); add++; }
  void add(String s) {}
}
=== a Java method of a standard interface
rename A.run go
refused: outside the workspace
//- A.java
class A implements Runnable { @Override public void run() {} }
=== a Rust field
rename Point.x left
applied: fn make(x: i32) -> Point { Point { left: x } }⏎fn read(p: Point) -> i32 { let Point { left: x } = p; let Point { left: y } = make(x); y }
//- Cargo.toml
[package]
name = "m"
//- src/lib.rs
struct Point { x: i32 }
fn make(x: i32) -> Point { Point { x } }
fn read(p: Point) -> i32 { let Point { x } = p; let Point { x: y } = make(x); y }
=== a Rust trait's method
rename Dot.area size
applied: trait Shape { fn size(&self); }
//- Cargo.toml
[package]
name = "m"
//- src/lib.rs
trait Shape { fn area(&self); }
struct Dot;
impl Shape for Dot { fn area(&self) {} }
=== a C function and its prototype, but not a static namesake
rename a.c#total sum
applied: int sum(void) { return 1; }⏎//- a.h⏎int sum(void);⏎//- b.c⏎#include "a.h"⏎int f(void) { return sum(); }
//- a.h
int total(void);
//- a.c
#include "a.h"
int total(void) { return 1; }
//- b.c
#include "a.h"
int f(void) { return total(); }
//- c.c
static int total(void) { return 2; }
=== a language whose edges are not measured
rename total sum
refused: ruby is not supported
//- a.rb
def total; end
`,
  () => 'rename_symbol',
);
