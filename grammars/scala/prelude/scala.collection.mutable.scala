package scala.collection.mutable

class ArrayBuffer[A] extends Seq[A]
object ArrayBuffer {
  def apply[A](items: A*): ArrayBuffer[A]
  def empty[A]: ArrayBuffer[A]
}
class Buffer[A] extends Seq[A]
object Buffer {
  def apply[A](items: A*): Buffer[A]
  def empty[A]: Buffer[A]
}
class ListBuffer[A] extends Seq[A]
object ListBuffer {
  def apply[A](items: A*): ListBuffer[A]
  def empty[A]: ListBuffer[A]
}
class Queue[A] extends Seq[A]
object Queue {
  def apply[A](items: A*): Queue[A]
  def empty[A]: Queue[A]
}
class HashSet[A] extends Seq[A]
object HashSet {
  def apply[A](items: A*): HashSet[A]
  def empty[A]: HashSet[A]
}
class HashMap[K, V] extends Map[K, V]
object HashMap {
  def apply[K, V](entries: (K, V)*): HashMap[K, V]
  def empty[K, V]: HashMap[K, V]
}
