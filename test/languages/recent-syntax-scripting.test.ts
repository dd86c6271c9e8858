import { expect, test } from 'vitest';
import { extractFacts } from '../../server/src/extract/extractor';
import { expectEdges } from '../support/markers';

const problemOf = async (path: string, text: string) => (await extractFacts(path, text)).problem;

/** Every file reads in full, with either line ending, and has the marked edges. */
async function expectRead(files: Record<string, string>) {
  for (const [path, text] of Object.entries(files)) {
    if (/\.(mod|json|yaml)$/.test(path)) continue;
    for (const saved of [text, text.replaceAll('\n', '\r\n')])
      expect(await problemOf(path, `${saved}\n`), path).toBe('');
  }
  await expectEdges(files);
}

test('Go: new of a value, generic methods, and promoted fields as keys', () =>
  expectRead({
    'shop/go.mod': 'module shop',
    'shop/cart.go': `package shop
      type Base struct{ ID int }
      type Cart struct{ Base }
      type Price int
      var empty Cart
      const free Price = 0
      func (c Cart) Total() Price { return 0 }
      func (c *Cart) Map[T any](f func(Cart) T) T { return f(open()) } // -> open
      func (p Price) Round() {}
      func open() Cart { return Cart{ID: 1} } // => references Cart, references Base.ID
      func use(carts []Cart, i int) {
        new(open()).Total() // -> open, Cart.Total
        new(Cart).Total() // -> Cart, Cart.Total
        new(Cart{}).Total() // -> Cart, Cart.Total
        new(empty).Total() // -> Cart.Total
        new(free).Round() // -> Price.Round
        _ = new(empty) // => references empty
        new(carts[i]).Total() // -> Cart.Total
        new(carts[0]).Total() // -> Cart.Total
        _, _, _ = new([]Cart), new(map[string]struct{}), new(func() (int, error)) // -> none
        _, _ = new([]Cart{open()}), new("new(" + ")") // -> open
        empty.Map(func(c Cart) Price { return 1 }).Round() // -> Cart.Map, Price.Round
        empty.Map[Price](nil).Round() // -> Cart.Map, Price.Round
      }`,
  }));

test('TypeScript: tags with type arguments, import types, phases and attributes', () =>
  expectRead({
    'shop/cart.ts': `export class Cart<T = 1> { total() {} }
      export function sql<Row>(text: TemplateStringsArray, ...values: unknown[]): Row { return null! }
      export function tax() {}`,
    'shop/plain.ts': `import { Cart, sql } from './cart';
      sql<Cart>\`select\`.total(); // -> sql, Cart.total`,
    'shop/till.tsx': `import { Cart, sql, tax } from './cart';
      import defer * as later from './cart';
      export { tax as duty } from './cart' with { type: 'js' };
      interface Stock {
        cart: Cart
        in_stock: Cart
      }
      function close(carts: import('./cart').Cart<2>[], stock: Stock, unique: Cart[]) {
        sql<{ cart: Cart; on: () => void }>\`a \${tax()}\`.cart.total(); // -> sql, tax, Cart.total
        sql<{ cart: Cart }>\`a\`; // => references Cart
        carts[0].total(); // -> Cart.total
        stock.in_stock.total(); // -> Cart.total
        later.tax(); // -> tax
        for (using cart of unique) cart.total(); // -> Cart.total
        for (let i = 0; i < unique.length; i++) unique[i].total(); // -> Cart.total
        return <a href="?a=1&b=2">&& Tax & duty {tax()}</a>; // -> tax
      }`,
  }));

test('respelling leaves names, strings and lines as they were written', async () => {
  const { decls, exprs } = await extractFacts('a.ts', 'const a = `x<br>`;\ntag<{ b: 1 }>`y`;\nfunction last() {}');
  expect(exprs.filter(({ kind }) => kind === 'string').map(({ name }) => name)).toContain('x<br>');
  expect(decls.find(({ name }) => name === 'last')).toMatchObject({ line: 3, at: 46 });
});

test('JavaScript: Flow, and JSX attributes that are keywords', () =>
  expectRead({
    'shop/cart.js': 'export default class Cart { total() {} }\nexport function tax() {}',
    'shop/index.js': "export Basket from './cart';",
    'shop/fade.jsx': `import { tax } from './cart';
      export const Fade = () => <div a={1} in={tax()} class="b" />; // -> tax`,
    'shop/till.js': `// @flow
      import { Basket } from './index';
      import Cart, { tax } from './cart';
      export opaque type Id: string = string;
      type Props = {|
        ...Other,
        onError: ?({ code: number }, [Id, Cart]) => void,
        +cart: Cart,
        onClose: (Cart, string) => void,
        onOpen: Cart => void,
        names: { [string]: ?Id, ... },
      |};
      export component Till(cart: Cart) renders Row { cart.total(); } // -> Cart.total
      const close = (props: Props, other: ?Cart): Cart | null => {
        props.cart.total(); // -> Cart.total
        new Basket().total(); // -> Cart, Cart.total
        return <b>{(tax(): any)}</b>; // -> tax
      };`,
  }));

test('Vue, Svelte and HTML: JSX, blocks on one line, and the tags of server templates', () =>
  expectRead({
    'shop/tax.ts': 'export function tax() {}',
    'shop/Row.vue': `<template><Title /><textarea v-model="a" /></template>
      <script setup lang="tsx">import { tax } from './tax';
      const cell = <b>{tax()}</b>; // -> tax
      </script>`,
    'shop/Row.svelte': `<script module>let a = 1</script><script>import { tax } from './tax';
      tax(); // -> tax
      </script>{@html \`<script>\${a}</script>\`}`,
    'shop/list.scala.html': `<script>function list() {}
      @* a note *@ @rows.map { row => @if(row.isOpen(now)){
      list(@row.id, '@link(row, "a")'); // -> list
      } else { var @row.id = @(1 + 2); } }
      </script>`,
    'shop/page.html': `<script>function show() {}
      {# a note #}{% if user %}
      show({{ user|tojson }}, "{{ T "name" }}"); // -> show
      {% else %}
      show(<%= guest %>); // -> show
      {% endif %}</script>`,
    'shop/choice.html': `<script>function pick() {}
      pick({% if a %} 1 {% else %} 2 {% endif %}); // -> pick
      </script>`,
  }));

test('Python: type parameter defaults, lazy imports, unpacking in comprehensions and outdented lines', () =>
  expectRead({
    'shop/cart.py': 'class Cart:\n  def total(self): ...\n  def parts(self) -> list["Cart"]: ...\ndef tax(): ...',
    'shop/till.py': `lazy from cart import Cart, tax
class Box[T = Cart, *Ts = *tuple[int], **P = [int]]: # => references Cart
    def get(self) -> T: ...
def close(box: Box[Cart], carts: list[Cart]):
    box.get().total() # -> Box.get, Cart.total
    [*cart.parts() for cart in carts][0].total() # -> Cart.parts (inferred), Cart.total (inferred)
    {**tax() for cart in carts} # -> tax
    t"{tax()}" # -> tax
    try:
        due = (1 +
  tax()) # -> tax
    except KeyError, ValueError:
        Cart().total() # -> Cart, Cart.total`,
  }));

test('PHP: promoted hooks and visibility, pipes, clone, partial application and Blade', () =>
  expectRead({
    'shop/Cart.php': '<?php namespace App; class Cart { function total() {} } function open($a, $b = 1): Cart {}',
    'shop/feed.blade.php': '<?xml version="1.0"?>\n{{-- <?php old( --}}\n@if ($a) {{ $b }} @endif',
    'shop/Till.php': `<?php namespace Shop;
      use App\\{Cart, function open,};
      class Till {
        function __construct(
          final public private(set) Cart $cart,
          public int $id { set => open($value); }, // -> open
        ) {}
        function close() {
          (void) $this->cart->total(); // -> Cart.total
          clone($this->cart, ['a' => 1])->total(); // -> Cart.total
          (1 |> open(...))->total(); // -> open, Cart.total
          (1 |> open(?, 2))->total(); // -> open, Cart.total
          open(1, ...)->total(); // -> open, ?total
          new Cart()->total(); // -> Cart, Cart.total
        }
      }`,
  }));

test('Ruby: leading operators, it, anonymous arguments and endless commands', () =>
  expectRead({
    'shop/till.rb': `class Till
      def it; end
      def tax(*); end
      def open? = tax 1 # -> Till.tax
      def close(items, &)
        items.each { it } # -> ?each
        due = open? # -> Till.open?
          # A remark.
          && tax # -> Till.tax
        tax due, &
      end
      def last = close([]) # -> Till.close
    end`,
  }));

test('Elixir: sigils of several letters and stepped ranges', () =>
  expectRead({
    'shop/till.ex': `defmodule Till do
      def tax(a), do: a
      def close, do: tax({~HTML"<b>", 1..9//2, ..}) # -> Till.tax
    end`,
  }));

test('Dart: dot shorthands, primary constructors, extension types and patterns', () =>
  expectRead({
    'shop/till.dart': `library;
      enum Size(final int grams) { small(1), large(2); }
      class Cart {
        new();
        new empty();
        factory parse(String text) => .empty(); // -> Cart.empty
        void total() {}
      }
      class Base { void log() {} }
      class const Order(final Cart cart, {required var Cart spare, Size size = .small}) extends Base {
        this : assert(true) { small(); } // -> small
        void close() { cart.total(); log(); } // -> Cart.total, Base.log
      }
      class Marker;
      extension type Ticket(Cart cart) { void punch() {} }
      void small() {}
      void weigh(Size size, {Cart? cart}) {}
      void use(Order order, Ticket ticket, Object any) {
        Size size = .small; // => references Size, references Size.small
        weigh(.large, cart: .parse('')); // -> weigh, Cart.parse
        weigh(.large); // => references Size.large
        Cart cart = .new(); // -> Cart
        if (any == .small) {} // => references ?small
        order.spare.total(); // -> Cart.total
        Order(cart, spare: cart).close(); // -> Order, Order.close
        ticket.cart.total(); // -> Cart.total
        ticket.punch(); // -> Ticket.punch
        var all = [?order.cart.total()]; // -> Cart.total
        if (any case Order(:final spare)) spare.total(); // -> Cart.total
        var (small, _) = (() {}, 1);
        small(); // -> none
      }`,
  }));

test("Lua: 5.5's globals and named varargs, and LuaJIT's operators", () =>
  expectRead({
    'shop/till.lua': `global <const> *
      global print, due
      global function tax(...rest) end
      local <const> a, b = 1, 2
      for i = 1, 2LL do
        due += tax() -- -> tax
        if a != b && !tax() then continue end -- -> tax
        due = a ? tax() : b -- -> tax
        due = a?.b ?? tax() -- -> tax
      end`,
  }));

test('Bash: calls inside arithmetic, parameter operators, patterns and here-documents', () =>
  expectRead({
    'shop/lib.sh': 'tax() { :; }\nlog() { :; }',
    'shop/till.sh': `source "\${DIR:-.}/lib.sh"
close() {
  due=\${ tax; } # -> tax
  echo $((0x\${a} + 10#$(tax))) # -> tax
  echo "\${a%%]*} \${b:-$(tax);c}" # -> tax
  exec {fd}<>file
  case $a in
    "$b" | !(c|d)) log ;; # -> log
  esac
  cat <<A <<'B'; log # -> log
$(tax) # -> tax
A
$(tax) # -> none
B
  [[ $a =~ ^(b|c)\\ [0-9]+$ ]] && log # -> log
}`,
  }));

test.each([
  ['a.go', 'package a\nvar b = new(f())\nfunc c( {', 3],
  ['a.ts', 'tag<{ a: b }>`c`;\n\nconst = ;', 3],
  ['a.js', 'function a(b: string) {}\nconst = ;', 2],
  ['a.html', '<script>a({{ b }});\nconst = ;</script>', 2],
  ['a.py', 'class A[T = int]: ...\ndef (:', 2],
  ['a.php', '<?php (void) a();\n$b = ;', 2],
  ['a.rb', 'a = b\n  && c\nd(]', 3],
  ['a.dart', 'class A(final int b);\nvar c = ;', 2],
  ['a.lua', 'global a\n\n\nlocal b = "c",', 4],
  ['b.sh', 'case $a in b\n  c ;;\n  d) e ;;\nesac', 1],
  ['a.sh', 'a=${ b; }\n\nc )', 3],
])('%s that is really broken says where', async (path, text, line) => {
  expect(await problemOf(path, `${text}\n`)).toBe(`syntax error at line ${line}`);
});

test('Dart: void as the type argument of a call', () =>
  expectRead({
    'shop/lib/cart.dart': `class Page<T> { Page(int size); }
      class Till { void ask<T>(int times) {} }
      void open(Till till) {
        final page = Page<void>(1); // -> Page
        till.ask<void>(2); // -> Till.ask
      }`,
  }));

test('Bash: expansions in the subscript of an assignment', () =>
  expectRead({
    'shop/stock.sh': `shelf() { :; }
      count() {
        sizes[$id/$key]="$1"
        sizes[$group-$id]+=1
        sizes[$(shelf)/$key]=2 # -> shelf
      }`,
  }));
