import { expect, test } from 'vitest';
import { usualPackageName } from '../../server/src/languages/go/modules';
import { expectEdges } from '../support/markers';
import { openWorkspace } from '../support/workspace';

const shop = { 'shop/go.mod': 'module example.com/shop\n' };
const items = `package shop
type Item struct{ Name string }
func (i *Item) Price() int { return 0 }
type Gift struct{}
func (Gift) Price() int { return 0 }
func find() (*Item, error)
`;

test('follows results, containers, ranges and type switches', () =>
  expectEdges({
    ...shop,
    'shop/items.go': items,
    'shop/use.go': `package shop
type Shelf []*Item
func use(byName map[string]Gift, shelf Shelf, arrivals chan *Item, any interface{}) {
  item, err := find()
  item.Price() // -> Item.Price
  err.Error() // -> none
  if gift, ok := byName["a"]; ok { gift.Price() } // -> Gift.Price
  for _, each := range append(shelf[1:], item) { each.Price() } // -> Item.Price
  for each := range arrivals { each.Price() } // -> Item.Price
  (<-arrivals).Price() // -> Item.Price
  switch value := any.(type) {
  case Gift: value.Price() // -> Gift.Price
  case *Item: value.Price() // -> Item.Price
  }
  (*Item).Price(item) // -> Item.Price
  _ = Shelf{{Name: "a"}} // => references Item.Name
}`,
  }));

test('passes types through generics, iterators and the standard library', () =>
  expectEdges({
    ...shop,
    'shop/items.go': items,
    'shop/use.go': `package shop
import ("iter"; "slices"; "sync/atomic")
type Stack[T any] struct{ items []T }
func (s *Stack[E]) Pop() E { return s.items[0] }
func (s *Stack[E]) All() iter.Seq[E]
func Map[A, B any](in []A, change func(A) B) []B
func Make[T any](size int) T
type Priced interface{ Price() int }
func total[T Priced](one T) { one.Price() } // -> Priced.Price
func use(stack Stack[Gift], latest atomic.Pointer[Item], makers []func(int) Gift, i int) {
  stack.Pop().Price() // -> Stack.Pop, Gift.Price
  for gift := range stack.All() { gift.Price() } // -> Stack.All, Gift.Price
  slices.Collect(stack.All())[0].Price() // -> Stack.All, Gift.Price
  Map([]int{1}, func(int) *Item { return nil })[0].Price() // -> Map, Item.Price
  Make[Gift](1).Price() // -> Make, Gift.Price
  makers[i](1).Price() // -> Gift.Price
  latest.Load().Price() // -> Item.Price
}`,
  }));

test('a local hides a package only after the signature, and a function variable is its own target', () =>
  expectEdges({
    ...shop,
    'shop/clock/clock.go': 'package timing\ntype Time struct{}\nfunc (Time) Day() {}\nfunc Now() Time',
    'shop/use.go': `package shop
import "example.com/shop/clock"
var now = timing.Now
func use(timing string, start timing.Time) {
  start.Day() // -> Time.Day
  now().Day() // -> now, Time.Day
}`,
  }));

test('tests, and programs that the build leaves out, keep their names to themselves', () =>
  expectEdges({
    ...shop,
    'shop/a_gen.go': '//go:build ignore\npackage main\nfunc Load() {}',
    'shop/load.go': 'package shop\nfunc Load() {}',
    'shop/a_test.go': `package shop_test
import "example.com/shop"
func Load() {}
func use() {
  shop.Load() // -> load.go#Load
  Load() // -> a_test.go#Load
}`,
  }));

test('a call leads to the usual build and stays possible for the other versions', () =>
  expectEdges({
    ...shop,
    'shop/a.go': '//go:build !(linux || darwin) && !js\n\npackage shop\nfunc lock() {}',
    'shop/b.go': '// +build linux darwin\n\npackage shop\nfunc lock() {}',
    'shop/file_darwin.go': 'package shop\nfunc (File) Sync() {}',
    'shop/file_linux.go': 'package shop\nfunc (File) Sync() {}',
    'shop/use.go': `package shop
type File struct{}
func use(file File) {
  lock() // -> b.go#lock (inferred), ?lock
  file.Sync() // -> file_linux.go#File.Sync (inferred), ?Sync
}`,
  }));

const kit = (folder) => ({
  [`${folder}/go.mod`]: 'module example.com/kit\n',
  [`${folder}/stamp/${folder}.go`]: 'package stamp\nfunc Next() {}',
});
const main = (target) => `package main\nimport "example.com/kit/stamp"\nfunc main() { stamp.Next() } // -> ${target}`;

test.each([
  ['replace', { 'desk/go.mod': 'module desk\nreplace (\n  example.com/kit v1.0.0 => ../second // ours\n)' }],
  ['go.work', { 'desk/go.mod': 'module desk', 'desk/go.work': 'use (\n  .\n  "../second"\n)' }],
])('%s chooses between two checkouts of a module', (_, manifests) =>
  expectEdges({ ...kit('first'), ...kit('second'), ...manifests, 'desk/main.go': main('second.go#Next') }),
);

test('without a go.mod, a path leads through the name of the repository', () =>
  expectEdges({ 'kit/stamp/stamp.go': 'package stamp\nfunc Next() {}', 'kit/main.go': main('Next') }));

test('a pinned version is noted until go.mod replaces it with the checkout', async () => {
  const requires = 'module desk\nrequire example.com/kit v1.4.0\n';
  const workspace = await openWorkspace({ ...kit('kit'), 'desk/go.mod': requires, 'desk/main.go': main('Next') });
  const notes = () => workspace.engine.graph.file('desk/main.go').notes.map(({ text }) => text);
  try {
    expect(notes()).toEqual([expect.stringContaining('example.com/kit v1.4.0')]);
    await workspace.write({ 'desk/go.mod': `${requires}replace example.com/kit => ../kit\n` });
    expect(notes()).toEqual([]);
  } finally {
    await workspace.close();
  }
});

test.each([
  ['github.com/go-git/go-git/v5', 'git'],
  ['gopkg.in/yaml.v3', 'yaml'],
  ['github.com/nats-io/nats.go', 'nats'],
  ['k8s.io/api/autoscaling/v2', 'v2'],
])('%s is usually the package %s', (path, name) => expect(usualPackageName(path)).toBe(name));

test('a local type hides another only after its declaration', () =>
  expectEdges({
    ...shop,
    'shop/items.go': items,
    'shop/use.go': `package shop
func use() {
	var before Gift
	type Gift struct{}
	before.Price() // -> items.go#Gift.Price
}`,
  }));
