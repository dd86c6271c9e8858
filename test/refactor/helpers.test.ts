import { testCases } from './support';

testCases(`
=== helpers go along unexported, and a shared one stays
move price b.ts
applied: //- b.ts⏎import { shared } from './a';⏎⏎const rate = 2;⏎⏎const scale = (n: number) => n * rate;⏎⏎export function price
//- a.ts
const rate = 2;
const shared = () => 1;

const scale = (n: number) => n * rate;

export function price(n: number) { return scale(n) + shared(); }
export const other = () => shared();
//- main.ts
import { other, price } from './a';
console.log(price(1), other());
=== a helper that a Python test reaches stays
move price b.py
applied: only price needs them: _scale.
//- a.py
def _scale(n): return n * 2
def _round(n): return n
def price(n): return _round(_scale(n))
//- main.py
import a
print(a.price(1), a._round(1))
=== a helper whose name is taken stays
move price b.mjs
applied: export function scale
//- a.mjs
function scale(n) { return n * 2; }
export function price(n) { return scale(n); }
//- b.mjs
export const scale = 3;
//- main.mjs
import { price } from './a.mjs';
console.log(price(1));
=== a Go helper keeps its small letter
move Price b
applied: func Price(n int) int { return scale(n) }⏎⏎func scale(n int) int { return n * 2 }
//- go.mod
module m
//- a/a.go
package a

func scale(n int) int { return n * 2 }

func Price(n int) int { return scale(n) }
//- main.go
package main

import "fmt"
import "m/a"

func main() { fmt.Println(a.Price(1)) }
`);
