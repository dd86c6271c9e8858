import { expect, test } from 'vitest';
import { extractFacts } from '../../server/src/extract/extractor';
import { expectEdges } from '../support/markers';

const problemOf = async (path, text) => (await extractFacts(path, `${text}\n`)).problem;
const namesIn = async (path, text) => (await extractFacts(path, text)).decls.map(({ name }) => name);

/** Every file reads in full, with either line ending, and has the marked edges. */
async function expectRead(files) {
  for (const [path, text] of Object.entries<string>(files))
    for (const saved of [text, text.replaceAll('\n', '\r\n')]) expect(await problemOf(path, saved), path).toBe('');
  await expectEdges(files);
}

const kotlinModel = {
  'shop/Model.kt': `package shop
open class Item {
  fun price() = 0
}
class Gift : Item() {
  fun wrap() = true
}
class Log {
  fun write() = 0
}
data class Line(val item: Item, val log: Log)
fun tax() = 0
val rate = 0
`,
};

test('Kotlin: strings with several dollar signs', async () => {
  const text = `package shop
fun use(item: Item) {
  val query = $$"""{ $rate \${tax()} $\${item.price()} \${ """ // -> Item.price
  val plain = $$"$rate" // => none
  val filled = $$"$$rate" // => references rate
  tax() // -> tax
}`;
  await expectRead({ ...kotlinModel, 'shop/Use.kt': text });
  const { exprs } = await extractFacts('a.kts', 'val a = $$"${shop.url}/$id"\n');
  expect(exprs.filter(({ kind }) => kind === 'string').map(({ name }) => name)).toEqual(['${shop.url}/$id']);
});

test('Kotlin: guards, context parameters and destructuring', () =>
  expectRead({
    ...kotlinModel,
    'shop/Use.kt': `package shop
fun pick(item: Item) = when (item) {
  is Gift if item.wrap() -> item.wrap() // -> Gift.wrap
  else if item.price() > 0 && // -> Item.price
    tax() > 0 -> false // -> tax
  else -> if (true) true else false
}
@Suppress("unused")
context(log: Log, _: Item) // => references Log, references Item
fun note(gift: Gift) = log.write() // -> Log.write
class Till {
  context(log: Log)
  val total: Int get() = log.write() // -> Log.write
}
fun within(block: context(Log) () -> Unit) = note(Gift()) // -> note, Gift
fun split(line: Line, lines: List<Line>) {
  val [first, second] = line
  second.write() // -> Log.write
  (val log, val bought = item) = line
  log.write() // -> Log.write
  bought.price() // -> Item.price
  for ([one, _] in lines) one.price() // -> Item.price
}`,
  }));

test('Kotlin: backing fields, annotations, and modifiers as names', () =>
  expectRead({
    ...kotlinModel,
    'shop/Use.kt': `package shop
annotation class Valid(val groups: Array<String> = [])
class Till<
  T : Item,
>(@all:Valid val item: Item, val badge: @Valid (Log.() -> Unit)) {
  val gift: Item
    field = Gift() // -> Gift
  var private = Log()
  val cost
    @Valid
    get() = gift.price() // -> Item.price
  fun override(log: Log) {
    private = log // => references Till.private
    private.write() // -> Log.write
    override(log) // -> Till.override
  }
}
class Small { companion object { val log = Log() } } // -> Log`,
  }));

test('Java: module imports, compact files, statements before super, and patterns', () =>
  expectRead({
    'shop/Shape.java': `package shop;
public sealed interface Shape {
  record Size(int width) { int twice() { return 0; } }
  record Box(Size size) implements Shape {}
  record Dot() implements Shape {}
}`,
    'shop/Base.java':
      'package shop; public class Base { public Base(int n) {} public static int check() { return 0; } }',
    'shop/Use.java': `package shop;
class Use extends Base {
  Use(int n) {
    if (n < 0) check(); // -> Base.check
    super(n); // -> Base.Base
  }
  Use() {
    var n = 1;
    this(n); // -> Use.Use
  }
  int area(Shape shape) {
    if (shape instanceof Shape.Box(Shape.Size(var width))) check(); // => references Shape, references Shape.Box, references Shape.Size
    switch (shape) {
      case Shape.Box _, Shape.Dot() -> check(); // => references Shape, references Shape.Box, references Shape.Dot
    }
    return switch (shape) {
      case Shape.Box(var size) when size.twice() > 0 -> 1; // -> Shape.Size.twice
      case final Shape.Box box -> box.size().twice(); // -> Shape.Box.size, Shape.Size.twice
      default -> 0;
    };
  }
}`,
    'shop/app/Main.java': `import module java.base;
import module shop;
int twice() { return Base.check(); } // -> Base.check
void main() { twice(); } // -> twice`,
  }));

test('C#: extension members, the field keyword and newer constraints', () =>
  expectRead({
    'shop/Shop.cs': `namespace Shop;
class Item { public int Price() => 0; public Item Next { get; set; } }
class Cart { public Item First() => null; }
static class Carts {
  extension(Cart cart) {
    public Item Top => cart.First(); // -> Cart.First
    public Item Last { get { return cart.First(); } } // -> Cart.First
    public Item Pick() => cart.First(); // -> Cart.First
    public static Cart Empty() => new Cart();
    public static Cart Shared => null;
  }
}
closed class Till<T> where T : allows ref struct {
  Item Held { get; set { field.Price(); } } // -> Item.Price
  void Use(Cart cart, Item item) {
    cart.Pick().Price(); // -> Carts.Pick, Item.Price
    cart.Top.Price(); // -> Item.Price
    _ = cart.Top; // => references Carts.Top
    Cart.Empty().First(); // -> Carts.Empty, Cart.First
    Cart.Shared.First(); // -> Cart.First
    item?.Next = cart.First(); // -> Cart.First
    outer: for (;;) { break outer; }
  }
}
class Older {
  Cart field;
  Item Top { get { return field.First(); } } // -> Cart.First
}`,
  }));

test('Scala: givens, match as a method, and lambdas after a colon', () =>
  expectRead({
    'shop/Shop.scala': `package shop
trait Ord[A]:
  def rank(a: A): Int
class Item:
  def price: Int = 0
  def tax(): Int = 0
case class Line(item: Item)
object Shop:
  private enum Slot:
    case Free, Taken
  given listOrd: [A] => (inner: Ord[A]) => Ord[List[A]]:
    def rank(a: List[A]): Int = inner.rank(a.head) // -> Ord.rank
  given [A: Ord] => Ord[Option[A]]:
    def rank(a: Option[A]): Int = free() // -> Shop.free
  def free(): Int = 0
  def serve(make: Item => Int, size: Int): Int = 0
  def use(line: Line, item: Item, items: List[Item], pairs: List[(Int, Item)]) =
    item.match
      case same => same.tax() // -> Item.tax
    pairs.foreach: (_, second) =>
      val cost = second.tax() // -> Item.tax (inferred)
      cost
    items.map: one => one.tax() // -> Item.tax
    if (free() > 0 && free() < 9)
      || item.tax() > 0 // -> Item.tax
    then free()
    line match
      case Line(bought) =>
        serve(
          make = one =>
            one.tax(), // -> Item.tax
          size = bought.tax() // -> Item.tax
        )
      case _ => free() // -> Shop.free
`,
  }));

test('Swift: concurrency, ownership, macros, raw strings and raw identifiers', async () => {
  const text = `struct Item { func price() -> Int { 0 } }
func load() async throws(Shop.Failure) -> sending Item { Item() }
func tax() -> Int { 0 }
struct Row<let count: Int> {
  var items: [3 of Item]
  var fixed: InlineArray<3, Item>
}
class Till {
  nonisolated(nonsending) func run(then: @isolated(any) () -> Void) async {
    if let item = try? await load() { // -> load
      unsafe item.price() // -> Item.price
    } else {
      print(#"a "quoted" \\(tax())"#) // -> none
      print(#"\\#(tax())"#) // -> tax
    }
    do throws(Shop.Failure) { try await load() } catch {} // -> load
  }
  isolated deinit { tax() } // -> tax
}
@Test func \`adds the tax\`(at: SourceLocation = #_sourceLocation) {
  #expect(tax() == 0) // -> tax
}
#Preview { Item().price() } // -> Item, Item.price
`;
  await expectRead({ 'shop/Shop.swift': text });
  expect(await namesIn('Shop.swift', text)).toContain('`adds the tax`');
});

test('Rust: the 2024 edition', () =>
  expectRead({
    'shop/src/lib.rs': `pub struct Item;
impl Item { fn price(&self) -> u8 { 0 } }
unsafe extern "C" {
    pub safe fn tax() -> u8;
    pub safe static RATE: u8;
}
struct Pair { item: Item }
fn weigh(item: &Item) {}
fn all<'a>(found: Option<Item>, raw: Item, pair: Pair) -> impl Sized + use<'a> {
    if let Some(item) = found && item.price() > tax() {} // -> Item.price, tax
    weigh(&raw); // -> weigh
    let borrowed = &raw;
    borrowed.price(); // -> Item.price
    let Pair { #[cfg(unix)] item } = pair;
    let later = async || item.price(); // -> Item.price
}`,
  }));

test('C: C23 and GNU extensions', () =>
  expectRead({
    'shop/shop.c': `enum size : unsigned char { SMALL, LARGE };
struct [[deprecated]] item { int price; };
unsigned _BitInt(12) narrow = 3uwb;
struct item *first(void) { return 0; }
const char logo[] = {
#embed "logo.png"
  , 0 };
[[nodiscard]] int total(int count) {
  auto item = first(); // -> first
  typeof_unqual(count) sum = item->price; // => references item.price
  switch (count) { case 1 ... 3: return LARGE; } // => references LARGE
  void *next = &&done;
  goto *next;
done:
}`,
  }));

test('C: macros that only an error gives away keep the calls in them', () =>
  expectRead({
    'shop/shop.c': `int tax(int rate) { return rate; }
SHOP_API size_t (*hook)(void);
static void printflike(1, 2)
report(const char *format, ...) {}
int total(int tax_rate) {
  report("a"); // -> report
  if (compare(tax(1), 2, >)) return 0; // -> tax
  GUARDED(if (tax_rate) tax(2);); // -> tax
  int sum UNINITIALISED(0);
  SHOP_EPILOGUE
}`,
  }));

test("C++: Qt's keywords and macros", () =>
  expectRead({
    'shop/till.cpp': `struct Item { int price() const; };
class Till : public QObject {
  Q_OBJECT
  QML_ELEMENT
  Q_PROPERTY(int total READ total NOTIFY changed)
public slots:
  void add(Till *other, std::vector<Item> items);
signals:
  void changed();
  void paid(int sum);
};
void Till::add(Till *other, std::vector<Item> items) {
  emit changed(); // -> Till.changed
  if (other) emit other->paid(1); // -> Till.paid
  else Q_EMIT paid(2); // -> Till.paid
  foreach (const Item &item, items) item.price(); // -> Item.price
  forever { changed(); } // -> Till.changed
  connect(other, SIGNAL(moved(const QString &, int)), this, SLOT(close()));
  Q_UNUSED(other)
}
void emit(int code);
void plain() { emit(1); } // -> emit`,
  }));

test('C++: modules, C++20 and C++23', async () => {
  const user = `import std;
import shop;
void remove(double) = delete;
int use(Item item) {
  if consteval { tax(); } // -> tax
  auto later = [] static { return tax(); }; // -> tax
  return item.price(); // -> Item.price
}`;
  await expectRead({
    'shop/shop.cppm': `export module shop;
export import :parts;
export struct Item {
  int flags : 3 = 1;
  int price() const { return 0; }
};
export { int tax() { return 0; } }`,
    'shop/use.cpp': user,
  });
  expect(await namesIn('use.cpp', user)).not.toContain('std');
});

test.each([
  ['a.kt', 'val a = $$"$b"\nfun f( {'],
  ['a.kt', 'fun f() = when (a) {\n  is B if -> 1\n}'],
  ['A.java', 'class A { A() { int a = 1; super(a; } }'],
  ['a.cs', 'class A<T> where T : allows ref struct { int f() => ; }'],
  ['a.scala', 'def f = a.match\n  case => 1\nval = 2'],
  ['a.swift', 'func f() async {\n  let a = await\n  #expect(\n}'],
  ['a.rs', 'unsafe extern "C" { safe fn f(; }'],
  ['a.c', 'int f(void) {\n  g(1 +);\n}'],
  ['a.c', 'int f(void) {\n  g(1)\n}'],
  ['a.c', 'int f(void) {\n  CHECK(1);\n'],
  ['a.cpp', 'void A::f() {\n  emit changed(;\n}'],
])('a broken %s is still reported', async (path, text) => expect(await problemOf(path, text)).toMatch(/^syntax error/));

test('says so when a header is Objective-C', async () =>
  expect(await problemOf('a.h', '@interface Badge : NSView\n@end')).toContain('Objective-C'));

test("Qt's translations are not taken for TypeScript", async () => {
  const text = '<?xml version="1.0"?>\n<!DOCTYPE TS>\n<TS><source>class Till {}</source></TS>';
  expect(await problemOf('shop_de.ts', text)).toBe('');
  expect(await namesIn('shop_de.ts', text)).not.toContain('Till');
});

test('Kotlin: a raw string that ends in quotes', () =>
  expectRead({
    'shop/Label.kt': `object Label {
        private const val CROP = """--crop "a=\\"b\\"""""
        val quoted = """say "hi""""
        fun print() {}
        fun use() = print() // -> Label.print
      }`,
  }));

test('Scala: a string of several lines in a lambda that a comma ends', () =>
  expectRead({
    'shop/Label.scala': `object Label {
  def name(a: Int): String = ""
  def either(one: Int => String, many: Int => String): String = ""
  def text: String = identity(
    either(
      one = a =>
        s"""|One
            |\${name(a)}
            |""".stripMargin,
      many = b =>
        name(b) // -> Label.name
    )
  )
}`,
  }));

test('Swift: the empty tuple as the body of a case', () =>
  expectRead({
    'shop/Till.swift': `func ring() {}
      func press(key: Int) {
        switch key {
        case 1:
          ()
        default:
          ()
        }
        ring() // -> ring
      }`,
  }));
