package kotlin

import java.lang.Object as Any
import java.lang.Iterable as MutableIterable
import java.util.ArrayDeque
import java.util.ArrayList
import java.util.Collection
import java.util.Collection as MutableCollection
import java.util.Comparator
import java.util.HashMap
import java.util.HashSet
import java.util.Iterator
import java.util.Iterator as MutableIterator
import java.util.LinkedHashMap
import java.util.LinkedHashSet
import java.util.List
import java.util.List as MutableList
import java.util.Map
import java.util.Map as MutableMap
import java.util.Set
import java.util.Set as MutableSet
import primitive.Array
import primitive.Boolean
import primitive.Byte
import primitive.Char
import primitive.Double
import primitive.Float
import primitive.Int
import primitive.Long
import primitive.Short
import primitive.Void as Unit

typealias ByteArray = Array<Byte>
typealias CharArray = Array<Char>
typealias IntArray = Array<Int>
typealias LongArray = Array<Long>

class IntRange : Iterable<Int>
class Regex
interface Sequence<T> : Iterable<T>
data class Pair<A, B>(val first: A, val second: B)
data class Triple<A, B, C>(val first: A, val second: B, val third: C)
data class IndexedValue<T>(val index: Int, val value: T)
interface Lazy<T> {
  val value: T
}
class Result<T> {
  fun getOrNull(): T
  fun getOrThrow(): T
  fun getOrDefault(fallback: T): T
  fun getOrElse(fallback: (Throwable) -> T): T
  fun onSuccess(action: (T) -> Unit): Result<T>
  fun onFailure(action: (Throwable) -> Unit): Result<T>
  fun <R> map(change: (T) -> R): Result<R>
  fun <R> mapCatching(change: (T) -> R): Result<R>
  fun <R> fold(onSuccess: (T) -> R, onFailure: (Throwable) -> R): R
}

fun <T> T.apply(block: T.() -> Unit): T
fun <T> T.also(block: (T) -> Unit): T
fun <T, R> T.let(block: (T) -> R): R
fun <T, R> T.run(block: T.() -> R): R
fun <T, R> T.use(block: (T) -> R): R
fun <T> T.takeIf(test: (T) -> Boolean): T
fun <T> T.takeUnless(test: (T) -> Boolean): T
fun <A, B> A.to(second: B): Pair<A, B>
fun <R> run(block: () -> R): R
fun <T, R> with(receiver: T, block: T.() -> R): R
fun <R> runCatching(block: () -> R): Result<R>
fun <R> synchronized(lock: Any, block: () -> R): R
fun <T> lazy(create: () -> T): Lazy<T>
fun <T> lazy(mode: Any, create: () -> T): Lazy<T>
fun repeat(times: Int, action: (Int) -> Unit)
fun require(condition: Boolean, message: () -> Any = {})
fun check(condition: Boolean, message: () -> Any = {})
fun <T> requireNotNull(value: T, message: () -> Any = {}): T
fun <T> checkNotNull(value: T, message: () -> Any = {}): T
fun buildString(build: StringBuilder.() -> Unit): String
fun <T> buildList(build: List<T>.() -> Unit): List<T>
fun <T> buildSet(build: Set<T>.() -> Unit): Set<T>
fun <K, V> buildMap(build: Map<K, V>.() -> Unit): Map<K, V>
fun <T> generateSequence(first: T, next: (T) -> T): Sequence<T>
fun <T> compareBy(vararg keys: (T) -> Any): Comparator<T>
fun <T> emptyList(): List<T>
fun <T> emptySet(): Set<T>
fun <K, V> emptyMap(): Map<K, V>
fun <T> listOf(vararg items: T): List<T>
fun <T> listOfNotNull(vararg items: T): List<T>
fun <T> mutableListOf(vararg items: T): List<T>
fun <T> arrayListOf(vararg items: T): List<T>
fun <T> setOf(vararg items: T): Set<T>
fun <T> mutableSetOf(vararg items: T): Set<T>
fun <T> hashSetOf(vararg items: T): Set<T>
fun <T> linkedSetOf(vararg items: T): Set<T>
fun <K, V> mapOf(vararg entries: Pair<K, V>): Map<K, V>
fun <K, V> mutableMapOf(vararg entries: Pair<K, V>): Map<K, V>
fun <K, V> hashMapOf(vararg entries: Pair<K, V>): Map<K, V>
fun <K, V> linkedMapOf(vararg entries: Pair<K, V>): Map<K, V>
fun <T> arrayOf(vararg items: T): Array<T>
fun byteArrayOf(vararg items: Byte): ByteArray
fun intArrayOf(vararg items: Int): IntArray
fun <T> sequenceOf(vararg items: T): Sequence<T>
fun <T> minOf(vararg values: T): T
fun <T> maxOf(vararg values: T): T

// Arrays, sequences and maps have these too: they are looked up on the list of their items.
fun <T> Iterable<T>.first(test: (T) -> Boolean = {}): T
fun <T> Iterable<T>.firstOrNull(test: (T) -> Boolean = {}): T
fun <T> Iterable<T>.last(test: (T) -> Boolean = {}): T
fun <T> Iterable<T>.lastOrNull(test: (T) -> Boolean = {}): T
fun <T> Iterable<T>.single(test: (T) -> Boolean = {}): T
fun <T> Iterable<T>.singleOrNull(test: (T) -> Boolean = {}): T
fun <T> Iterable<T>.find(test: (T) -> Boolean = {}): T
fun <T> Iterable<T>.findLast(test: (T) -> Boolean = {}): T
fun <T> Iterable<T>.getOrNull(at: Int): T
fun <T> Iterable<T>.elementAt(at: Int): T
fun <T> Iterable<T>.removeFirst(): T
fun <T> Iterable<T>.removeLast(): T
fun <T> Iterable<T>.removeFirstOrNull(): T
fun <T> Iterable<T>.removeLastOrNull(): T
fun <T> Iterable<T>.random(): T
fun <T> Iterable<T>.min(): T
fun <T> Iterable<T>.max(): T
fun <T> Iterable<T>.minOrNull(): T
fun <T> Iterable<T>.maxOrNull(): T
fun <T> Iterable<T>.removeAt(at: Int): T
fun <T> Iterable<T>.minBy(key: (T) -> Any): T
fun <T> Iterable<T>.maxBy(key: (T) -> Any): T
fun <T> Iterable<T>.minByOrNull(key: (T) -> Any): T
fun <T> Iterable<T>.maxByOrNull(key: (T) -> Any): T
fun <T> Iterable<T>.any(test: (T) -> Boolean = {}): Boolean
fun <T> Iterable<T>.all(test: (T) -> Boolean = {}): Boolean
fun <T> Iterable<T>.none(test: (T) -> Boolean = {}): Boolean
fun <T> Iterable<T>.removeAll(test: (T) -> Boolean = {}): Boolean
fun <T> Iterable<T>.count(test: (T) -> Boolean = {}): Int
fun <T> Iterable<T>.indexOfFirst(test: (T) -> Boolean = {}): Int
fun <T> Iterable<T>.indexOfLast(test: (T) -> Boolean = {}): Int
fun <T> Iterable<T>.filter(by: (T) -> Any): List<T>
fun <T> Iterable<T>.filterNot(by: (T) -> Any): List<T>
fun <T> Iterable<T>.takeWhile(by: (T) -> Any): List<T>
fun <T> Iterable<T>.dropWhile(by: (T) -> Any): List<T>
fun <T> Iterable<T>.onEach(by: (T) -> Any): List<T>
fun <T> Iterable<T>.sortedBy(by: (T) -> Any): List<T>
fun <T> Iterable<T>.sortedByDescending(by: (T) -> Any): List<T>
fun <T> Iterable<T>.distinctBy(by: (T) -> Any): List<T>
fun <T> Iterable<T>.sortBy(by: (T) -> Any): List<T>
fun <T> Iterable<T>.toList(): List<T>
fun <T> Iterable<T>.toMutableList(): List<T>
fun <T> Iterable<T>.distinct(): List<T>
fun <T> Iterable<T>.sorted(): List<T>
fun <T> Iterable<T>.sortedDescending(): List<T>
fun <T> Iterable<T>.reversed(): List<T>
fun <T> Iterable<T>.asReversed(): List<T>
fun <T> Iterable<T>.shuffled(): List<T>
fun <T> Iterable<T>.filterNotNull(): List<T>
fun <T> Iterable<T>.asSequence(): List<T>
fun <T> Iterable<T>.asIterable(): List<T>
fun <T> Iterable<T>.toSet(): Set<T>
fun <T> Iterable<T>.toMutableSet(): Set<T>
fun <T> Iterable<T>.toHashSet(): Set<T>
fun <T> Iterable<T>.toSortedSet(): Set<T>
fun <T> Iterable<T>.take(count: Int): List<T>
fun <T> Iterable<T>.takeLast(count: Int): List<T>
fun <T> Iterable<T>.drop(count: Int): List<T>
fun <T> Iterable<T>.dropLast(count: Int): List<T>
fun <T> Iterable<T>.plus(other: Any): List<T>
fun <T> Iterable<T>.minus(other: Any): List<T>
fun <T, R> Iterable<T>.map(change: (T) -> R): List<R>
fun <T, R> Iterable<T>.mapNotNull(change: (T) -> R): List<R>
fun <T, R> Iterable<T>.mapIndexed(change: (Int, T) -> R): List<R>
fun <T, R> Iterable<T>.mapIndexedNotNull(change: (Int, T) -> R): List<R>
fun <T, C> Iterable<T>.mapTo(into: C, change: (T) -> Any): C
fun <T, C> Iterable<T>.mapNotNullTo(into: C, change: (T) -> Any): C
fun <T, C> Iterable<T>.flatMapTo(into: C, change: (T) -> Any): C
fun <T, C> Iterable<T>.filterTo(into: C, change: (T) -> Any): C
fun <T, R> Iterable<T>.sumOf(value: (T) -> R): R
fun <T, R> Iterable<T>.maxOf(value: (T) -> R): R
fun <T, R> Iterable<T>.minOf(value: (T) -> R): R
fun <T, R> Iterable<T>.maxOfOrNull(value: (T) -> R): R
fun <T, R> Iterable<T>.firstNotNullOf(value: (T) -> R): R
fun <T, R> Iterable<T>.firstNotNullOfOrNull(value: (T) -> R): R
fun <T> Iterable<T>.forEach(action: (T) -> Unit)
fun <T> Iterable<T>.forEachIndexed(action: (Int, T) -> Unit)
fun <T> Iterable<T>.filterIndexed(test: (Int, T) -> Boolean): List<T>
fun <T> Iterable<T>.sortedWith(order: Comparator<T>): List<T>
fun <T> Iterable<T>.toTypedArray(): Array<T>
fun <T> Iterable<T>.withIndex(): List<IndexedValue<T>>
fun <T> Iterable<T>.chunked(size: Int): List<List<T>>
fun <T> Iterable<T>.partition(test: (T) -> Boolean): Pair<List<T>, List<T>>
fun <T> Iterable<T>.reduce(join: (T, T) -> T): T
fun <T> Iterable<T>.joinToString(separator: String = "", prefix: String = "", postfix: String = "", limit: Int = 0, truncated: String = "", transform: (T) -> Any = {}): String
fun <T> Iterable<Iterable<T>>.flatten(): List<T>
fun <R> Iterable<*>.filterIsInstance(): List<R>
fun <T, R> Iterable<T>.flatMap(change: (T) -> Iterable<R>): List<R>
fun <T, R> Iterable<T>.fold(first: R, add: (R, T) -> R): R
fun <T, R> Iterable<T>.zip(other: Iterable<R>): List<Pair<T, R>>
fun <T, K> Iterable<T>.groupBy(key: (T) -> K): Map<K, List<T>>
fun <T, K> Iterable<T>.associateBy(key: (T) -> K): Map<K, T>
fun <T, V> Iterable<T>.associateWith(value: (T) -> V): Map<T, V>
fun <T, K, V> Iterable<T>.associate(entry: (T) -> Pair<K, V>): Map<K, V>
fun <K, V> Iterable<Pair<K, V>>.toMap(): Map<K, V>
fun <T> T.orEmpty(): T
val Iterable<*>.size: Int

val <K, V> Map<K, V>.keys: Set<K>
val <K, V> Map<K, V>.values: Collection<V>
val <K, V> Map<K, V>.entries: Set<Map.Entry<K, V>>
fun <K, V> Map<K, V>.getValue(key: K): V
fun <K, V> Map<K, V>.getOrPut(key: K, create: () -> V): V
fun <K, V> Map<K, V>.getOrElse(key: K, fallback: () -> V): V
fun <K, V> Map<K, V>.toMap(): Map<K, V>
fun <K, V> Map<K, V>.toMutableMap(): Map<K, V>
fun <K, V> Map<K, V>.filter(test: (Map.Entry<K, V>) -> Boolean): Map<K, V>
fun <K, V> Map<K, V>.filterKeys(test: (K) -> Boolean): Map<K, V>
fun <K, V> Map<K, V>.filterValues(test: (V) -> Boolean): Map<K, V>
fun <K, V, R> Map<K, V>.mapKeys(change: (Map.Entry<K, V>) -> R): Map<R, V>
fun <K, V, R> Map<K, V>.mapValues(change: (Map.Entry<K, V>) -> R): Map<K, R>

val <T> T.javaClass: Class<T>
val <T> Class<T>.kotlin: kotlin.reflect.KClass<T>
val CharSequence.length: Int
fun String.trimIndent(vararg parts: Any): String
fun String.trimMargin(vararg parts: Any): String
fun String.trimStart(vararg parts: Any): String
fun String.trimEnd(vararg parts: Any): String
fun String.lowercase(vararg parts: Any): String
fun String.uppercase(vararg parts: Any): String
fun String.removePrefix(vararg parts: Any): String
fun String.removeSuffix(vararg parts: Any): String
fun String.substringAfter(vararg parts: Any): String
fun String.substringBefore(vararg parts: Any): String
fun String.substringAfterLast(vararg parts: Any): String
fun String.substringBeforeLast(vararg parts: Any): String
fun String.toByteArray(vararg charset: Any): ByteArray
fun Int.and(other: Int): Int
fun Int.or(other: Int): Int
fun Int.shl(bits: Int): Int
fun Int.shr(bits: Int): Int
fun Any.toInt(): Int
fun Any.toLong(): Long
fun Any.toDouble(): Double
fun Any.toFloat(): Float
fun Any.toByte(): Byte
