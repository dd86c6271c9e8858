import { test } from 'vitest';
import { expectEdges } from '../support/markers';

const model = {
  'shop/src/shop/Item.java': `package shop;
public class Item { public int price() { return 0; } public Gift wrap() { return null; } public java.util.List<Gift> gifts() { return null; } }`,
  'shop/src/shop/Gift.java': 'package shop;\npublic class Gift { public int price() { return 0; } }',
};
const inShop = (code) => expectEdges({ ...model, 'shop/src/shop/Use.java': `package shop;\n${code}` });

test('chooses overloads as the compiler does: widening, then boxing, then variable arity', () =>
  inShop(`class Log {
  void put(long value) {}
  void put(Integer value) {}
  void put(Object value) {}
  void put(String text, Object... values) {}
  void put(CharSequence text) {}
  static <T> void all(T one) {}
  static <T> void all(T @Checked ... many) {}
  void use(int count, Integer boxed, String[] names) {
    put(count + 1); // -> Log.put
    put(boxed); // -> Log.put~2
    put(1.5); // -> Log.put~3
    put("%d", count); // -> Log.put~4
    put("n" + count); // -> Log.put~5
    all(names); // -> Log.all~2
    all(count); // -> Log.all
  }
}`));

test('chooses overloads by the shape of a lambda', () =>
  inShop(`import java.util.concurrent.Callable;
import java.util.function.*;
class Tasks {
  void run(Runnable task) {}
  void run(Callable<Gift> task) {}
  void run(Consumer<Item> task) {}
  void use(Item item) {
    run(() -> { item.wrap(); }); // -> Tasks.run, Item.wrap
    run(() -> item.wrap()); // -> Tasks.run~2, Item.wrap
    run(each -> each.price()); // -> Tasks.run~3, Item.price
  }
}`));

test('makes no edge where the arguments leave the overload open or rule it out', () =>
  inShop(`import org.library.*;
class Out extends Writer2 {
  Out(int size) {}
  Out(String name) {}
  void put(int value) {}
  void put(String value) {}
  void send(Item item) {}
  void use(Source source) {
    put(source.next()); // -> ?put
    send("text"); // -> none
    new Out(source.next()); // -> Out (inferred), ?Out
  }
}`));

test('passes types through streams, optionals, maps and futures', () =>
  inShop(`import java.util.*;
import java.util.concurrent.CompletableFuture;
import static java.util.stream.Collectors.*;
class Use {
  void use(List<Item> items, Item[] array, Map<String, ? extends Gift> gifts, CompletableFuture<Item> later) {
    items.stream().map(Item::wrap).findFirst().get().price(); // -> Gift.price
    items.stream().map(Item::gifts).flatMap(List::stream).forEach(gift -> gift.price()); // -> Gift.price
    items.stream().collect(groupingBy(item -> item.wrap())).keySet().forEach(key -> key.price()); // -> Item.wrap, Gift.price
    items.sort(Comparator.comparing(item -> item.price())); // -> Item.price
    Arrays.asList(array).get(0).price(); // -> Item.price
    for (var entry : gifts.entrySet()) entry.getValue().price(); // -> Gift.price
    later.thenApply(item -> item.wrap()).join().price(); // -> Item.wrap, Gift.price
    items.forEach(Item::price); // => references Item, references Item.price
  }
}`));

test('resolves records, patterns and enums', () =>
  inShop(`record Line(Item item, Gift gift) {}
enum Size { SMALL(1), LARGE(2); Size(int litres) {} void show() {} }
class Use {
  Gift it;
  void use(Object value, Size size) {
    new Line(null, null).item().price(); // -> Line, Line.item, Item.price
    if (value instanceof Item it) it.price(); // -> Item.price
    it.price(); // -> Gift.price
    if (value instanceof Line(var item, var gift)) gift.price(); // -> Gift.price
    Size.values()[0].show(); // -> Size.show
    switch (size) { case LARGE -> {} } // => references Size.LARGE
  }
}`));

test('finds names in the right enclosing or inherited type', () =>
  inShop(`interface Maker { static void make() {} }
class Base { private Item held; Base() {} Base(int size) {} void open() {} }
class Outer {
  Gift held;
  static void make() {}
  void open() {}
  class Inner extends Base implements Maker {
    Inner() { super(1); } // -> Base.Base~2
    void use(boolean first, Inner inner, Base base) {
      held.price(); // -> Gift.price
      make(); // -> Outer.make
      open(); // -> Base.open
      Outer.this.open(); // -> Outer.open
      (first ? inner : base).open(); // -> Base.open
      new Base() { void open() {} }; // => overrides Base.open
    }
  }
}`));

test("Lombok's accessors and builders lead to their fields", () =>
  inShop(`import lombok.*;
@Data @Builder class Order { private Item item; private boolean paid; }
class Use {
  void use(Order order) {
    order.getItem().price(); // -> Order.item, Item.price
    order.isPaid(); // -> Order.paid
    Order.builder().paid(true).build().getItem(); // -> Order, Order.paid, Order.item
  }
}`));
