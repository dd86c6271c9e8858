import { test } from 'vitest';
import { expectEdges } from '../support/markers';

const model = {
  'shop/Model.scala': `package shop
class Gift { def price: Int = 0 }
case class Item(gift: Gift) {
  def price(): Int = 0
  def +(other: Item): Item = this
  def *(times: Int): Item = this
}
object Item { def apply(name: String): Item = ??? }
`,
};
const inShop = (code, more = {}) => expectEdges({ ...model, ...more, 'shop/Use.scala': `package shop\n${code}\n` });

test('passes types through collections, placeholders, patterns and for', () =>
  inShop(`object Use {
  def use(items: List[Item], byName: Map[String, Item], one: Option[Item]) = {
    items.map(_.gift).head.price // -> Gift.price
    items.foldLeft(0)((sum, item) => sum + item.price()) // -> Item.price
    byName.foreach { case (_, item) => item.price } // -> Item.price
    one match { case Some(Item(gift)) => gift.price } // -> Gift.price
    (for (item <- items) yield item.gift).head.price // -> Gift.price
    items(0).price() // -> Item.price
    items.map(extension => extension.price()) // -> Item.price
  }
}`));

test('tells a class from its companion, and ranks operators', () =>
  inShop(`class Sum { def +(item: Item): Gift = ???; def *(times: Int): Sum = this }
object Use {
  def use(gift: Gift, sum: Sum, item: Item) = {
    Item(gift).price() // -> Item, Item.price
    Item("tea").price() // -> Item.apply, Item.price
    sum + item * 2 // -> Sum.+, Item.*
  }
}`));

test('finds extension methods, implicit classes and self types', () =>
  inShop(`trait Store { def save(): Unit }
trait Keyed[A] {
  extension (a: A) def key: Int
}
object Syntax {
  implicit class RichText(text: String) { def toItem: Item = ??? }
  extension (gift: Gift) def label: String = ""
}
trait Use { self: Store =>
  import Syntax._
  def use(gift: Gift, outside: java.net.URI) = {
    "tea".toItem.price() // -> Syntax.RichText.toItem (inferred), Item.price (inferred)
    gift.label // -> Syntax.Gift.label (inferred)
    outside.key // -> none
    save() // -> Store.save
  }
}`));

test('follows relative imports and package objects, and calls Java', () =>
  inShop(
    `import tax.Rates
import util._
object Use {
  def use(till: Till) = {
    Rates.standard // -> Rates.standard
    round(1) // -> util.round
    till.total // -> Till.total
  }
}`,
    {
      'shop/Rates.scala': 'package shop.tax\nobject Rates { def standard = 20 }',
      'shop/package.scala': 'package shop\npackage object util { def round(amount: Int) = amount }',
      'shop/Till.java': 'package shop;\npublic class Till { public int total() { return 0; } }',
    },
  ));

test('implicit classes of tuples are told apart by their parts', () =>
  expectEdges({
    'shop/Syntax.scala': `class Shelf
class Box
object Syntax {
  implicit class OfShelf(self: (Shelf, Box)) { def label: String = "" }
  implicit class OfBoxes(self: (Box, Box)) { def label: String = "" }
  implicit class OfThree(self: (Shelf, Box, Box)) { def label: String = "" }
  def use(shelf: Shelf, box: Box) = {
    (shelf, box).label // -> Syntax.OfShelf.label (inferred)
    val boxes = (box, box)
    boxes.label // -> Syntax.OfBoxes.label (inferred)
  }
}`,
  }));
