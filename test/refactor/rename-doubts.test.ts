import { testCases } from './support';

const shapes = `//- shapes.ts
export class Cart { total = 1; lines: Bill[] = []; }
export class Bill { total = 2; }`;

const doubt = 'this may depend on the old name';

// Sites that no declared type settles: those that are proved or ruled out all the same, and those that stay in doubt.
testCases(
  `
=== the keys of an expected object, at any depth
rename Bill.total sum
applied: toMatchObject({ total: 1, lines: [{ sum: 2 }, expect.objectContaining({ sum: total })] })
${shapes}
//- a.test.ts
import { Cart } from './shapes';
const total = 2;
expect(new Cart()).toMatchObject({ total: 1, lines: [{ total: 2 }, expect.objectContaining({ total })] });
=== a property that an assertion names
rename Bill.total sum
applied: expect(new Bill()).not.toHaveProperty('sum');⏎expect(new Cart()).toHaveProperty('total');
${shapes}
//- a.test.ts
import { Bill, Cart } from './shapes';
expect(new Bill()).not.toHaveProperty('total');
expect(new Cart()).toHaveProperty('total');
=== an object that is expected of an unknown value
rename Bill.total sum
refused: a.test.ts:1: ${doubt}
${shapes}
//- a.test.ts
export const check = (value: any) => expect(value).toMatchObject({ total: 2 });
=== an object that a test's helper builds
rename Bill.total sum
refused: a.test.ts:1: ${doubt}
${shapes}
//- a.test.ts
export function bill(total: number): Record<string, any> { return { total }; }
=== an object that is copied onto a value
rename Bill.total sum
applied: Object.assign(new Bill(), { sum: 3 });⏎Object.assign(new Cart(), { total: 3 });
${shapes}
//- a.ts
import { Bill, Cart } from './shapes';
Object.assign(new Bill(), { total: 3 });
Object.assign(new Cart(), { total: 3 });
=== properties that are defined on a value
rename Cart.lines rows
applied: { rows: { enumerable: false } }
${shapes}
//- a.ts
import { Cart } from './shapes';
Object.defineProperties(new Cart(), { lines: { enumerable: false } });
=== a static method that is named like one of Object's
rename Cart.create open
applied: Cart.open();
//- a.ts
class Cart extends Array { static create() {} }
Cart.create();
=== a function that is named like a built-in type
rename bigint big
applied: function big(): bigint {
//- a.ts
export function bigint(): bigint { return 1n; }
=== a member that a generic type is indexed by
rename Box.item content
applied: Box<T>['content']
//- a.ts
interface Box<T> { item: T }
export type Item<T> = Box<T>['item'];
=== the result types of an overload and its implementation
rename Size.width span
applied: measure(a?: string): { span: number } | null {
//- a.ts
interface Size { width: number }
export function measure(a: string): Size;
export function measure(a?: string): { width: number } | null { return null; }
=== the result types of a method and its override
rename Size.width span
applied: size(): { span: number };
//- a.ts
interface Size { width: number }
interface Shape { size(): Size }
export interface Box extends Shape { size(): { width: number }; }
=== values that are declared as any
rename Bill.total sum
applied: console.log(bill.sum, open().total, open().lines[0]?.sum, (new Bill() as any).sum);
${shapes}
//- main.ts
import { Bill, Cart } from './shapes';
function open(): any { return new Cart(); }
const bill: any = new Bill();
console.log(bill.total, open().total, open().lines[0]?.total, (new Bill() as any).total);
=== a callback's parameter that is declared as any
rename Bill.total sum
applied: new Cart().lines.map((line: any) => line.sum);
${shapes}
//- a.ts
import { Cart } from './shapes';
new Cart().lines.map((line: any) => line.total);
=== a type argument of any, under a constraint
rename Bill.total sum
applied: box.item.sum
${shapes}
//- a.ts
import { Bill } from './shapes';
interface Box<T extends Bill> { item: T }
export const read = (box: Box<any>) => box.item.total;
=== a function that may also return an unknown value
rename Bill.total sum
refused: a.ts:3: ${doubt}
${shapes}
//- a.ts
import { Cart } from './shapes';
function open(given: any): any { if (given) return given; return new Cart(); }
open(1).total;
=== a method whose override returns something else
rename Bill.total sum
refused: a.ts:4: ${doubt}
${shapes}
//- a.ts
import { Bill, Cart } from './shapes';
class Shop { open(): any { return new Cart(); } }
class Bank extends Shop { open(): any { return new Bill(); } }
export const read = (shop: Shop) => shop.open().total;
=== an array that is filled through any
rename Bill.total sum
refused: a.ts:4: ${doubt}
${shapes}
//- a.ts
import { Bill, Cart } from './shapes';
const all: any = [new Cart()];
all.push(new Bill());
all[1].total;
=== a key whose value the member could not hold
rename Rule.match pattern
applied: pattern?: RegExp
//- a.ts
export interface Rule { match?: RegExp }
//- a.test.ts
export const check = (value: any) => expect(value).toMatchObject({ match: [1] });
=== a key of a written type, in an argument
rename Options.width span
applied: draw({ span: 1 });
//- a.ts
type Options = { width?: number };
function draw(options: Options) { return options.width; }
draw({ width: 1 });
=== a key of an array's elements
rename a.ts:2 span
applied: rows[i].span
//- a.ts
const rows = [
  { width() { return 1; } },
];
export const read = (i: number) => rows[i].width();
=== a type in a namespace under declare
rename Shape.Kind Sort
applied: let kind: Shape.Sort;
//- a.ts
export declare namespace Shape { type Kind = 'round'; }
let kind: Shape.Kind;
=== a type, but not the static value of its name
rename a.ts:2 Round
applied: const shape: Shape.Round = Shape.ROUND;
//- a.ts
export declare namespace Shape {
  type ROUND = 'round';
}
export class Shape { static ROUND: Shape.ROUND = 'round'; }
const shape: Shape.ROUND = Shape.ROUND;
=== a static value, but not the type of its name
rename a.ts:3 round
applied: const shape: Shape.ROUND = Shape.round;
//- a.ts
export declare namespace Shape { type ROUND = 'round'; }
export class Shape {
  static ROUND: Shape.ROUND = 'round';
}
const shape: Shape.ROUND = Shape.ROUND;
=== the default export of a module that is loaded by its path
rename Rule.default usual
applied: usual: boolean
//- a.ts
export interface Rule { default: boolean }
export const load = async (path: string) => (await import(path)).default;
=== a local function, and a global of its name
rename run.check verify
applied: return verify();
//- a.ts
export function run() { const check = () => 1; return check(); }
//- b.ts
check();
=== a constant, and a local of its name in a shorthand
rename a.ts#size extent
applied: const extent = 1;
//- a.ts
export const size = 1;
//- b.ts
export function send(post: any) { const size = 2; post({ size }); }
=== a keyword that sets a field of another class
rename Page.size extent
applied: self.extent = 1
//- a.py
class Page:
    def __init__(self): self.size = 1
class Box:
    size = 0
def make(**fields):
    box = Box()
    for key, value in fields.items(): setattr(box, key, value)
make(size=2)
=== a keyword of a library's class
rename Editor.env variables
applied: subprocess.Popen(args, env=self.variables)
//- a.py
import subprocess
class Editor:
    def __init__(self, env): self.env = env
    def run(self, args): subprocess.Popen(args, env=self.env)
=== a method of a proxy, which only outside code calls
rename Echo.peek look
refused: a.py:3: ${doubt}
//- a.py
class Echo:
    def __getattr__(self, name): return getattr(self.inner, name)
    def peek(self): pass
=== a method that is called by a name in a variable
rename Machine.stream flow
refused: a.ts:3: ${doubt}
//- a.ts
class Machine { stream() { return 1; } }
export function run(machine: Machine) {
  let state = 'stream' as const;
  return machine[state]();
}
=== a dictionary's key
rename Box.max_size limit
applied: info["max_size"] = self.limit
//- a.py
class Box:
    def __init__(self): self.max_size = 1
    def describe(self, info: dict): info["max_size"] = self.max_size
=== a key of an object's own dictionary
rename Box.max_size limit
refused: a.py:4: ${doubt}
//- a.py
class Box:
    def __init__(self): self.max_size = 1
info: dict = vars(Box())
info["max_size"]
`,
  () => 'rename_symbol',
);
