package scala

import java.lang.{Object => Any, Object => AnyRef, Object => AnyVal}
import primitive.{Boolean, Byte, Char, Double, Float, Int, Long, Short, Void => Unit}

// One class stands for all the sequences and sets, which differ in nothing that decides a call's target.
class Seq[A] {
  def apply(at: Int): A
  def lift(at: Int): Option[A]
  def head: A
  def last: A
  def min: A
  def max: A
  def sum: A
  def headOption: Option[A]
  def lastOption: Option[A]
  def minOption: Option[A]
  def maxOption: Option[A]
  def tail: Seq[A]
  def init: Seq[A]
  def reverse: Seq[A]
  def distinct: Seq[A]
  def sorted: Seq[A]
  def toList: Seq[A]
  def toSeq: Seq[A]
  def toSet: Seq[A]
  def toVector: Seq[A]
  def toArray: Seq[A]
  def toIndexedSeq: Seq[A]
  def iterator: Seq[A]
  def view: Seq[A]
  def size: Int
  def length: Int
  def isEmpty: Boolean
  def nonEmpty: Boolean
  def filter(by: A => Any): Seq[A]
  def filterNot(by: A => Any): Seq[A]
  def withFilter(by: A => Any): Seq[A]
  def takeWhile(by: A => Any): Seq[A]
  def dropWhile(by: A => Any): Seq[A]
  def sortBy(by: A => Any): Seq[A]
  def distinctBy(by: A => Any): Seq[A]
  def tapEach(by: A => Any): Seq[A]
  def take(count: Int): Seq[A]
  def takeRight(count: Int): Seq[A]
  def drop(count: Int): Seq[A]
  def dropRight(count: Int): Seq[A]
  def ++(other: Any): Seq[A]
  def ++:(other: Any): Seq[A]
  def :::(other: Any): Seq[A]
  def concat(other: Any): Seq[A]
  def diff(other: Any): Seq[A]
  def intersect(other: Any): Seq[A]
  def --(other: Any): Seq[A]
  def :+(other: Any): Seq[A]
  def +(other: Any): Seq[A]
  def -(other: Any): Seq[A]
  def appended(other: Any): Seq[A]
  def ::[B](item: B): Seq[A]
  def +:[B](item: B): Seq[A]
  def prepended[B](item: B): Seq[A]
  def exists(test: A => Boolean): Boolean
  def forall(test: A => Boolean): Boolean
  def count(test: A => Boolean): Int
  def indexWhere(test: A => Boolean): Int
  def find(by: A => Any): Option[A]
  def findLast(by: A => Any): Option[A]
  def minByOption(by: A => Any): Option[A]
  def maxByOption(by: A => Any): Option[A]
  def minBy(key: A => Any): A
  def maxBy(key: A => Any): A
  def map[B](change: A => B): Seq[B]
  def collect[B](change: A => B): Seq[B]
  def partition(test: A => Boolean): (Seq[A], Seq[A])
  def span(test: A => Boolean): (Seq[A], Seq[A])
  def reduce(join: (A, A) => A): A
  def reduceLeft(join: (A, A) => A): A
  def grouped(size: Int): Seq[Seq[A]]
  def sliding(size: Int): Seq[Seq[A]]
  def foreach(action: A => Any): Unit
  def flatMap[B](change: A => Seq[B]): Seq[B]
  def collectFirst[B](change: A => B): Option[B]
  def foldLeft[B](first: B)(add: (B, A) => B): B
  def foldRight[B](last: B)(add: (A, B) => B): B
  def groupBy[K](key: A => K): Map[K, Seq[A]]
  def sortWith(isBefore: (A, A) => Boolean): Seq[A]
  def slice(from: Int, until: Int): Seq[A]
  def zip[B](other: Seq[B]): Seq[(A, B)]
  def zipWithIndex: Seq[(A, Int)]
  def mkString(parts: String*): String
}
object Seq {
  def apply[A](items: A*): Seq[A]
  def empty[A]: Seq[A]
  def fill[A](count: Int)(item: A): Seq[A]
}
type List[A] = Seq[A]
val List = Seq
type Vector[A] = Seq[A]
val Vector = Seq
type Set[A] = Seq[A]
val Set = Seq
type Array[A] = Seq[A]
val Array = Seq
type IndexedSeq[A] = Seq[A]
val IndexedSeq = Seq
type Iterable[A] = Seq[A]
val Iterable = Seq
type Iterator[A] = Seq[A]
val Iterator = Seq
type LazyList[A] = Seq[A]
val LazyList = Seq

class Map[K, V] extends Seq[(K, V)] {
  def apply(key: K): V
  def get(key: K): Option[V]
  def getOrElse(key: K, fallback: Any): V
  def getOrElseUpdate(key: K, create: Any): V
  def updated(key: K, value: Any): Map[K, V]
  def filter(by: ((K, V)) => Any): Map[K, V]
  def mapValues[W](change: V => W): Map[K, W]
  def keys: Seq[K]
  def keySet: Seq[K]
  def values: Seq[V]
  def view: Map[K, V]
  def toMap: Map[K, V]
  def +(entry: Any): Map[K, V]
  def -(key: Any): Map[K, V]
  def ++(other: Any): Map[K, V]
}
object Map {
  def apply[K, V](entries: (K, V)*): Map[K, V]
  def empty[K, V]: Map[K, V]
}

// An option is a sequence to `flatMap`.
class Option[A] extends Seq[A] {
  def get: A
  def orNull: A
  def getOrElse(fallback: Any): A
  def orElse(fallback: Any): Option[A]
  def filter(by: A => Any): Option[A]
  def filterNot(by: A => Any): Option[A]
  def map[B](change: A => B): Option[B]
  def collect[B](change: A => B): Option[B]
  def flatMap[B](change: A => Seq[B]): Option[B]
  def fold[B](fallback: B)(change: A => B): B
  def toRight[L](left: L): Either[L, A]
}
object Option {
  def apply[A](value: A): Option[A]
  def empty[A]: Option[A]
  def when[A](condition: Boolean)(value: A): Option[A]
}
case class Some[A](value: A) extends Option[A]
val None = null
val Nil = null

class Either[L, R] {
  def map[B](change: R => B): Either[L, B]
  def flatMap[B](change: R => Either[L, B]): Either[L, B]
  def fold[B](left: L => B, right: R => B): B
  def foreach(action: R => Any): Unit
  def exists(test: R => Boolean): Boolean
  def getOrElse(fallback: Any): R
  def toOption: Option[R]
}
case class Left[L, R](value: L) extends Either[L, R]
case class Right[L, R](value: R) extends Either[L, R]

type PartialFunction[A, B] = A => B
def identity[A](value: A): A
def implicitly[A]: A
def summon[A]: A
