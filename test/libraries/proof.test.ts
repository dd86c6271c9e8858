import { expect, test } from 'vitest';
import { expectEdges } from '../support/markers';
import { npmPackage, open } from './support';

const withHerd = (declarations: string, code: string) =>
  expectEdges({ ...npmPackage('farm/node_modules/herd', declarations), 'farm/a.ts': code });

test("a library's method stays possible where the workspace overrides it", () =>
  withHerd(
    `export declare class Model { save(): void }
export declare function first<T>(all: T[]): T;`,
    `import { Model, first } from 'herd';
class Animal extends Model {}
class Goat extends Animal { save() {} }
class Barn extends Model {}
export function run(animals: Animal[], barns: Barn[]) {
  first(animals).save(); // -> ?save
  first(barns).save(); // -> none
}`,
  ));

test("a call through a Go library's interface stays possible", async () => {
  const { targetsOf } = await open({
    'farm/go.mod': 'module farm\nrequire example.com/herd v1.0.0\n',
    '~/go/example.com/herd@v1.0.0/herd.go': `package herd
type Milker interface{ Milk() }
type Pail struct{}
func (Pail) Empty() {}
func Wrap(m Milker) Milker { return m }
func Fill(m Milker) Pail { return Pail{} }`,
    'farm/a.go': `package farm
import "example.com/herd"
type Goat struct{}
func (Goat) Milk() {}
func (Goat) Empty() {}
func run() { herd.Wrap(Goat{}).Milk(); herd.Fill(Goat{}).Empty() }`,
  });
  expect([targetsOf('Milk'), targetsOf('Empty')]).toEqual([['?'], []]);
});

test('a promise of something unknown is not taken for the value', () =>
  withHerd(
    'export declare function query<T>(load: () => T | Promise<T>): { data: T };',
    `import { query } from 'herd';
class Goat { milk() {} then() {} }
declare function loadAny(): Promise<any>;
declare function loadGoat(): Promise<Goat>;
query(loadAny).data.milk(); // -> ?milk
query(loadAny).data.then(); // -> ?then
query(loadGoat).data.milk(); // -> Goat.milk`,
  ));

test('a member that the inferred type lacks rules nothing out', () =>
  withHerd(
    'export declare function label(of: unknown): string;',
    `import { label } from 'herd';
class Goat { milk() {} }
const goat = new Goat();
label(goat).milk(); // -> ?milk
label(goat).mother.milk(); // -> ?milk`,
  ));

test("in an intersection, the workspace's member comes before a library's and an omitted one", () =>
  withHerd(
    `export interface Base { feed(): void }
export declare function first<T>(all: T[]): T;`,
    `import { first, type Base } from 'herd';
interface Own { feed(): void }
interface Old { feed(): void }
export function run(mixed: (Base & Own)[], renewed: Omit<Old, 'feed'> & Own) {
  first(mixed).feed(); // -> Own.feed
  renewed.feed(); // -> Own.feed
}`,
  ));

test("a part of Go's standard library that has a prelude is external for the rest", () =>
  expectEdges({
    'farm/go.mod': 'module farm\n',
    'farm/a.go': `package farm
import ("errors"; "sync")
type Gate struct{ mu sync.Mutex }
func New() {}
func (g *Gate) Lock() {
	g.mu.Lock() // -> none
	errors.New("shut") // -> none
}`,
  }));
