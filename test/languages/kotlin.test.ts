import { test } from 'vitest';
import { expectEdges } from '../support/markers';

const model = {
  'shop/Model.kt': `package shop
class Gift {
  fun price() = 0
}
class Item {
  fun price() = 0
  fun wrap(): Gift = Gift()
  companion object {
    fun empty(): Item = Item()
  }
}
data class Line(val item: Item, val gift: Gift)
`,
};
const inShop = (code, more = {}) => expectEdges({ ...model, ...more, 'shop/Use.kt': `package shop\n${code}\n` });

test('passes types through scope functions, collections and destructuring', () =>
  inShop(`fun use(items: List<Item>, gifts: Map<String, Gift>, line: Line, many: Array<Item>) {
  items.map { it.wrap() }.first().price() // -> Item.wrap, Gift.price
  gifts.forEach { (_, gift) -> gift.price() } // -> Gift.price (inferred)
  many.filter { run { it.price() > 0 } } // -> Item.price
  Item.empty().apply { wrap() }.let { it.price() } // -> Item.Companion.empty, Item.wrap, Item.price
  val (_, gift) = line
  gift.price() // -> Gift.price
  val later by lazy { line.gift }
  println("\${later.price()}") // -> Gift.price
}`));

test('chooses extensions by their receiver, and members before them', () =>
  inShop(`fun Item.label() {}
fun Gift.label() {}
fun Item.price(tax: Int) {}
fun List<Item>.total() {}
@JvmName("giftTotal") fun List<Gift>.total() {}
fun use(gift: Gift, item: Item, gifts: List<Gift>) {
  gift.label() // -> label~2
  item.price() // -> Item.price
  item.price(2) // -> price
  gifts.total() // -> total~2
  with(item) { label() } // -> label
}`));

test('gives a trailing lambda its receiver past default arguments', () =>
  inShop(`fun build(name: String = "", size: Int = 0, fill: Gift.() -> Unit) {}
fun price() = 1
fun use(price: Int) {
  build(size = 2) { price() } // -> build, Gift.price
  price() // -> price
}`));

test('finds a companion that has a name', () =>
  inShop(`class Till {
  companion object Factory {
    fun open(): Gift = Gift()
  }
  fun use() = open().price() // -> Till.Factory.open, Gift.price
}
fun use() = Till.open() // -> Till.Factory.open`));

test('follows smart casts', () =>
  inShop(`fun Any.use(value: Any) {
  when (value) {
    is Item -> value.price() // -> Item.price
    is Gift -> value.price() // -> Gift.price
  }
  if (this is Item) wrap() // -> Item.wrap
  if (value !is Gift) return
  value.price() // -> Gift.price
}`));

test('calls Java and is called from it', () =>
  inShop(
    `fun restock(store: Store) {
  store.gift.price() // -> Store.getGift, Gift.price
}`,
    {
      'shop/Store.java': `package shop;
public class Store {
  public Gift getGift() { return null; }
  void use(Line line) {
    line.getItem().price(); // -> Line.item, Item.price
    Item.Companion.empty(); // -> Item.Companion.empty
    UseKt.restock(this); // -> restock
  }
}`,
    },
  ));

test('reads the forms that the grammar gets wrong', () =>
  inShop(`annotation class Service(val name: String)
interface Priced
fun <T> load(id: Int): T = TODO()
@Service("till") // => references Service
class Till
private constructor(val gift: Gift, other: Priced) : Priced by other {
  fun broken() {
    val = = when
  }

  fun open(size: Int) {
    load<Item>(1).price() // -> load, Item.price
    !gift.price().equals(1) // -> Gift.price
    open(2) // -> Till.open
  }
}`));

test('a superclass is constructed also without arguments', () =>
  expectEdges({
    'shop/Status.kt': `open class Status
      class Paid : Status() // -> Status`,
  }));
