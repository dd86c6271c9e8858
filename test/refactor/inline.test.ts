import { expect, test } from 'vitest';
import { refactorings } from './support';

const { applied, refused } = refactorings();

test('TypeScript keeps precedence, order and single evaluation, and brings imports', async () => {
  const fixture = `
//- math.ts
import { EOL } from 'node:os';

const scale = 10;

/** Mixes. */
export function mix(a: number, b = 1): number {
  return b * scale + a * a + EOL.length;
}

export const other = 1;
//- barrel.ts
export { mix as blend, other } from './math';
//- main.ts
import { blend } from './barrel';
import * as math from './math';

let count = 0;
const next = () => ++count;
const n = 3;

function twice(scale: number) {
  const result = blend(next(), 2);
  return result + blend(scale);
}
console.log(2 * blend(n, 4), math.mix(1 + n), blend(blend(1)), blend(next()), twice(2), count);
`;
  expect(await applied(fixture, { symbol: 'mix', force: true })).toMatchInlineSnapshot(`
    "
    //- barrel.ts
    export { other } from './math';
    //- main.ts
    import { EOL } from 'node:os';
    import { scale as scaleMath } from './math';

    let count = 0;
    const next = () => ++count;
    const n = 3;

    function twice(scale: number) {
      const a = next();
      const result = 2 * scaleMath + a * a + EOL.length;
      return result + (1 * scaleMath + scale * scale + EOL.length);
    }
    console.log(2 * (4 * scaleMath + n * n + EOL.length), ((a: number, b = 1): number => b * scaleMath + a * a + EOL.length)(1 + n), ((a: number, b = 1): number => b * scaleMath + a * a + EOL.length)(1 * scaleMath + 1 * 1 + EOL.length), ((a: number, b = 1): number => b * scaleMath + a * a + EOL.length)(next()), twice(2), count);
    //- math.ts
    export const scale = 10;

    export const other = 1;
    "
  `);
});

test('a constant in every position', async () => {
  const fixture = `
//- main.mjs
const gap = -1 + 3
const size = gap
console.log({ gap }, gap.toFixed(1), 5 - gap, -gap, gap ** 2, \`\${gap}\`, ((gap) => gap)(size))
`;
  expect(await applied(fixture, { symbol: 'gap' })).toMatchInlineSnapshot(`
    "
    //- main.mjs
    const size = -1 + 3
    console.log({ gap: -1 + 3 }, (-1 + 3).toFixed(1), 5 - (-1 + 3), -(-1 + 3), (-1 + 3) ** 2, \`\${-1 + 3}\`, ((gap) => gap)(size))
    "
  `);
});

test('an argument is not captured, and a function that is passed around stays', async () => {
  const fixture = `
//- main.mjs
const shift = (list, by) => list.map((x) => x + by);
const x = 5;
const y = 6;
console.log(shift([1], x), shift([1], y), [[1]].map(shift));
`;
  expect(await applied(fixture, { symbol: 'shift', force: true })).toMatchInlineSnapshot(`
    "
    //- main.mjs
    const shift = (list, by) => list.map((x) => x + by);
    const x = 5;
    const y = 6;
    console.log(((list, by) => list.map((x) => x + by))([1], x), [1].map((x) => x + y), [[1]].map(shift));
    Note: shift stays, since an expression cannot replace it at r/main.mjs:4.
    "
  `);
});

test('Python matches keywords, and minds f-strings', async () => {
  const fixture = `
//- text.py
import os


def label(name, mark="!"):
    """Labels."""
    return os.sep + name + mark if name else "none"


OTHER = 1
//- main.py
import text
from text import label


def ask():
    print("asked")
    return "x"


def show():
    return label(ask())


word = "a"
print(label(word).upper(), text.label(mark="?", name="b"), f"{label(word)}", show(), label(ask()))
`;
  expect(await applied(fixture, { symbol: 'label', force: true })).toMatchInlineSnapshot(`
    "
    //- main.py
    import os


    def ask():
        print("asked")
        return "x"


    def show():
        name = ask()
        return os.sep + name + "!" if name else "none"


    word = "a"
    print((os.sep + word + "!" if word else "none").upper(), os.sep + "b" + "?" if "b" else "none", f"{os.sep + word + '!' if word else 'none'}", show(), (lambda name, mark="!": os.sep + name + mark if name else "none")(ask()))
    //- text.py
    OTHER = 1
    "
  `);
});

const goProgram = `
//- go.mod
module example.com/r

go 1.21
//- calc/calc.go
package calc

import "math"

const Step uint8 = 200 + 50

// Half halves.
func Half(x float64) float64 { return math.Abs(x) + x/2 }
//- main.go
package main

import (
\t"fmt"

\t"example.com/r/calc"
)

func next() float64 { fmt.Println("next"); return 3 }

func main() {
\tn := 5.0
\tfirst := calc.Half(next())
\tcalc.Half(n)
\tstep := calc.Step
\tfmt.Println(first, 2*calc.Half(n), calc.Half(1), calc.Half(next()), step+10)
}
`;

test('Go keeps the types of arguments', async () => {
  expect(await applied(goProgram, { symbol: 'Half', force: true })).toMatchInlineSnapshot(`
    "
    //- calc/calc.go
    package calc

    const Step uint8 = 200 + 50
    //- main.go
    package main

    import (
    	"fmt"
    	"math"

    	"example.com/r/calc"
    )

    func next() float64 { fmt.Println("next"); return 3 }

    func main() {
    	n := 5.0
    	var x float64 = next()
    	first := math.Abs(x) + x/2
    	_ = math.Abs(n) + n/2
    	step := calc.Step
    	fmt.Println(first, 2*(math.Abs(n) + n/2), math.Abs(float64(1)) + float64(1)/2, func(x float64) float64 { return math.Abs(x) + x/2 }(next()), step+10)
    }
    "
  `);
});

test('Go keeps the type of a constant', async () => {
  expect(await applied(goProgram, { symbol: 'Step' })).toContain('step := uint8(200 + 50)');
});

test.each([
  ['a.ts', 'const x = (n) => n && x(n - 1);\nx(1);', 'a.ts:1: x is recursive'],
  ['a.ts', 'const x = [];\nx.push(1);', 'another value or object each time'],
  ['a.ts', 'let x = 1;\nf(x);', 'a variable, not a constant'],
  ['a.ts', 'function x() { f(); return 1; }\nx();', 'not a single expression'],
  ['a.ts', 'function x() { return this.n; }\nx();', 'this would mean something else'],
  ['a.ts', 'const k = 1;\nconst x = () => k;\nfunction f(k) { return x(); }', 'a.ts:3: k means something else here'],
  ['a.py', 'def x(a=[]): return a\nx()', 'evaluated once and shared'],
  ['a.py', 'x = 1\ndef f():\n    global x\n    x = 2', 'a.py:4: x is assigned here'],
  ['a.go', 'package a\nvar x = 1\nvar y = x', 'not a constant or a function'],
  ['a.rs', 'fn x() -> i32 { 1 }', 'rust is not supported'],
])('refuses %s %j', async (file, code, reason) => {
  expect(await refused(`//- ${file}\n${code}\n`, { symbol: 'x' })).toContain(reason);
});

test('a call that only a function literal could replace is refused unless forced', async () => {
  const fixture = '//- main.mjs\nconst square = (x) => x * x;\nconsole.log(1, square(Number("3")));\n';
  expect(await refused(fixture, { symbol: 'square' })).toContain('main.mjs:2: only a function literal');
  expect(await applied(fixture, { symbol: 'square', force: true })).toContain('((x) => x * x)(Number("3"))');
});
