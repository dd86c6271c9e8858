package java.util;

import java.io.Serializable;
import java.util.function.*;
import java.util.stream.*;

interface Iterator<E> { boolean hasNext(); E next(); default void remove() {} default void forEachRemaining(Consumer<E> action) {} }
interface ListIterator<E> extends Iterator<E> { E previous(); boolean hasPrevious(); int nextIndex(); int previousIndex(); void set(E item); void add(E item); }
interface Enumeration<E> { boolean hasMoreElements(); E nextElement(); default Iterator<E> asIterator() {} }
interface Spliterator<T> { boolean tryAdvance(Consumer<T> action); Spliterator<T> trySplit(); long estimateSize(); void forEachRemaining(Consumer<T> action); }
interface RandomAccess {}
interface EventListener {}
class EventObject implements Serializable { Object source; Object getSource(); }

interface Collection<E> extends Iterable<E> {
  int size(); boolean isEmpty(); void clear(); boolean contains(Object item); boolean containsAll(Collection<?> items);
  boolean add(E item); boolean addAll(Collection<E> items); boolean remove(Object item); boolean removeAll(Collection<?> items);
  boolean retainAll(Collection<?> items); boolean removeIf(Predicate<E> test); Stream<E> stream(); Stream<E> parallelStream();
  Object[] toArray(); <T> T[] toArray(T[] into); <T> T[] toArray(IntFunction<T[]> create);
}
interface List<E> extends Collection<E> {
  E get(int at); E getFirst(); E getLast(); E set(int at, E item); E remove(int at); E removeFirst(); E removeLast();
  void add(int at, E item); boolean addAll(int at, Collection<E> items); int indexOf(Object item); int lastIndexOf(Object item);
  List<E> subList(int from, int to); List<E> reversed(); ListIterator<E> listIterator(); ListIterator<E> listIterator(int at);
  void sort(Comparator<E> order); void replaceAll(UnaryOperator<E> change); static <T> List<T> of(T... items); static <T> List<T> copyOf(Collection<T> items);
}
interface Set<E> extends Collection<E> { static <T> Set<T> of(T... items); static <T> Set<T> copyOf(Collection<T> items); }
interface SortedSet<E> extends Set<E> { E first(); E last(); Comparator<E> comparator(); SortedSet<E> headSet(E to); SortedSet<E> tailSet(E from); SortedSet<E> subSet(E from, E to); }
interface NavigableSet<E> extends SortedSet<E> {
  E lower(E item); E floor(E item); E ceiling(E item); E higher(E item); E pollFirst(); E pollLast(); NavigableSet<E> descendingSet(); Iterator<E> descendingIterator();
}
interface Queue<E> extends Collection<E> { boolean offer(E item); E poll(); E peek(); E remove(); E element(); }
interface Deque<E> extends Queue<E> {
  void push(E item); void addFirst(E item); void addLast(E item); E pop(); E getFirst(); E getLast(); E peekFirst(); E peekLast();
  E pollFirst(); E pollLast(); E removeFirst(); E removeLast(); Iterator<E> descendingIterator();
}
class AbstractCollection<E> implements Collection<E> {}
class AbstractList<E> extends AbstractCollection<E> implements List<E> { int modCount; void removeRange(int from, int to); }
class AbstractSet<E> extends AbstractCollection<E> implements Set<E> {}
class AbstractQueue<E> extends AbstractCollection<E> implements Queue<E> {}
class ArrayList<E> extends AbstractList<E> implements RandomAccess, Cloneable, Serializable { ArrayList() {} ArrayList(int size) {} ArrayList(Collection<E> items) {} }
class LinkedList<E> extends AbstractList<E> implements Deque<E>, Cloneable, Serializable { LinkedList() {} LinkedList(Collection<E> items) {} }
class Vector<E> extends AbstractList<E> implements RandomAccess, Cloneable, Serializable { E elementAt(int at); E firstElement(); E lastElement(); Enumeration<E> elements(); }
class Stack<E> extends Vector<E> { E push(E item); E pop(); E peek(); }
class ArrayDeque<E> extends AbstractCollection<E> implements Deque<E>, Cloneable, Serializable {}
class PriorityQueue<E> extends AbstractQueue<E> implements Serializable { PriorityQueue(Comparator<E> order) {} PriorityQueue(int size, Comparator<E> order) {} }
class HashSet<E> extends AbstractSet<E> implements Cloneable, Serializable { HashSet() {} HashSet(int size) {} HashSet(Collection<E> items) {} }
class LinkedHashSet<E> extends HashSet<E> { LinkedHashSet() {} LinkedHashSet(int size) {} LinkedHashSet(Collection<E> items) {} }
class TreeSet<E> extends AbstractSet<E> implements NavigableSet<E>, Cloneable, Serializable { TreeSet() {} TreeSet(Comparator<E> order) {} TreeSet(Collection<E> items) {} }
class EnumSet<E> extends AbstractSet<E> implements Cloneable, Serializable {
  static <T> EnumSet<T> of(T... items); static <T> EnumSet<T> allOf(Class<T> type); static <T> EnumSet<T> noneOf(Class<T> type); static <T> EnumSet<T> copyOf(Collection<T> items);
}

interface Map<K, V> {
  interface Entry<K, V> { K getKey(); V getValue(); V setValue(V value); }
  int size(); boolean isEmpty(); void clear(); boolean containsKey(Object key); boolean containsValue(Object value);
  V get(Object key); V getOrDefault(Object key, V fallback); V put(K key, V value); V putIfAbsent(K key, V value); void putAll(Map<K, V> entries);
  V remove(Object key); boolean remove(Object key, Object value); V replace(K key, V value); void replaceAll(BiFunction<K, V, V> change);
  V compute(K key, BiFunction<K, V, V> change); V computeIfAbsent(K key, Function<K, V> create); V computeIfPresent(K key, BiFunction<K, V, V> change);
  V merge(K key, V value, BiFunction<V, V, V> join); void forEach(BiConsumer<K, V> action);
  Set<K> keySet(); Collection<V> values(); Set<Map.Entry<K, V>> entrySet();
  static <A, B> Map<A, B> of(); static <A, B> Map<A, B> of(A key, B value, Object... more); static <A, B> Map<A, B> copyOf(Map<A, B> entries);
  static <A, B> Map.Entry<A, B> entry(A key, B value); static <A, B> Map<A, B> ofEntries(Map.Entry<A, B>... entries);
}
interface SortedMap<K, V> extends Map<K, V> { K firstKey(); K lastKey(); Comparator<K> comparator(); SortedMap<K, V> headMap(K to); SortedMap<K, V> tailMap(K from); SortedMap<K, V> subMap(K from, K to); }
interface NavigableMap<K, V> extends SortedMap<K, V> {
  Map.Entry<K, V> firstEntry(); Map.Entry<K, V> lastEntry(); Map.Entry<K, V> pollFirstEntry(); Map.Entry<K, V> pollLastEntry();
  Map.Entry<K, V> floorEntry(K key); Map.Entry<K, V> ceilingEntry(K key); Map.Entry<K, V> lowerEntry(K key); Map.Entry<K, V> higherEntry(K key);
  K floorKey(K key); K ceilingKey(K key); NavigableMap<K, V> descendingMap(); NavigableSet<K> navigableKeySet();
}
class AbstractMap<K, V> implements Map<K, V> {
  static class SimpleEntry<K, V> implements Map.Entry<K, V> { SimpleEntry(K key, V value) {} }
  static class SimpleImmutableEntry<K, V> implements Map.Entry<K, V> { SimpleImmutableEntry(K key, V value) {} }
}
class HashMap<K, V> extends AbstractMap<K, V> implements Cloneable, Serializable { HashMap() {} HashMap(int size) {} HashMap(Map<K, V> entries) {} }
class LinkedHashMap<K, V> extends HashMap<K, V> { LinkedHashMap() {} LinkedHashMap(int size) {} LinkedHashMap(Map<K, V> entries) {} }
class TreeMap<K, V> extends AbstractMap<K, V> implements NavigableMap<K, V>, Cloneable, Serializable { TreeMap() {} TreeMap(Comparator<K> order) {} TreeMap(Map<K, V> entries) {} }
class EnumMap<K, V> extends AbstractMap<K, V> implements Cloneable, Serializable {}
class IdentityHashMap<K, V> extends AbstractMap<K, V> implements Cloneable, Serializable {}
class WeakHashMap<K, V> extends AbstractMap<K, V> {}
class Hashtable<K, V> implements Map<K, V>, Cloneable, Serializable { Enumeration<K> keys(); Enumeration<V> elements(); }
class Properties extends Hashtable<Object, Object> { String getProperty(String name); String getProperty(String name, String fallback); Set<String> stringPropertyNames(); }

interface Comparator<T> {
  int compare(T first, T second); default Comparator<T> reversed() {}
  default Comparator<T> thenComparing(Comparator<T> next) {} default <U> Comparator<T> thenComparing(Function<T, U> key) {}
  default <U> Comparator<T> thenComparing(Function<T, U> key, Comparator<U> order) {}
  default Comparator<T> thenComparingInt(ToIntFunction<T> key) {} default Comparator<T> thenComparingLong(ToLongFunction<T> key) {}
  static <S, U> Comparator<S> comparing(Function<S, U> key) {} static <S, U> Comparator<S> comparing(Function<S, U> key, Comparator<U> order) {}
  static <S> Comparator<S> comparingInt(ToIntFunction<S> key) {} static <S> Comparator<S> comparingLong(ToLongFunction<S> key) {}
  static <S> Comparator<S> comparingDouble(ToDoubleFunction<S> key) {} static <S> Comparator<S> naturalOrder() {} static <S> Comparator<S> reverseOrder() {}
  static <S> Comparator<S> nullsFirst(Comparator<S> order) {} static <S> Comparator<S> nullsLast(Comparator<S> order) {}
}
class Optional<T> {
  static <S> Optional<S> of(S value); static <S> Optional<S> ofNullable(S value); static <S> Optional<S> empty();
  T get(); T orElse(T fallback); T orElseGet(Supplier<T> fallback); T orElseThrow(); <X> T orElseThrow(Supplier<X> failure);
  boolean isPresent(); boolean isEmpty(); void ifPresent(Consumer<T> action); void ifPresentOrElse(Consumer<T> action, Runnable otherwise);
  Optional<T> filter(Predicate<T> test); Optional<T> or(Supplier<Optional<T>> fallback); Stream<T> stream();
  <U> Optional<U> map(Function<T, U> change); <U> Optional<U> flatMap(Function<T, Optional<U>> change);
}
class ServiceLoader<S> implements Iterable<S> {
  interface Provider<S> extends Supplier<S> { Class<S> type(); }
  static <T> ServiceLoader<T> load(Class<T> service, Object... loader); Optional<S> findFirst(); Stream<Provider<S>> stream();
}
class Objects {
  static <T> T requireNonNull(T value); static <T> T requireNonNull(T value, Object message);
  static <T> T requireNonNullElse(T value, T fallback); static <T> T requireNonNullElseGet(T value, Supplier<T> fallback);
  static boolean equals(Object a, Object b); static boolean isNull(Object value); static boolean nonNull(Object value);
  static int hash(Object... values); static int hashCode(Object value); static String toString(Object value);
}
class Arrays {
  static <T> List<T> asList(T... items); static <T> Stream<T> stream(T[] items); static <T> Stream<T> stream(T[] items, int from, int to);
  static IntStream stream(int[] items); static <A> A copyOf(A items, int size); static <A> A copyOfRange(A items, int from, int to);
  static <T> int binarySearch(T[] items, T item, Comparator<T> order); static <T> int binarySearch(T[] items, int from, int to, T item, Comparator<T> order);
  static <T> void sort(T[] items, Comparator<T> order); static String toString(Object items); static boolean equals(Object a, Object b); static int hashCode(Object items);
}
class Collections {
  static <T> List<T> emptyList(); static <T> Set<T> emptySet(); static <K, V> Map<K, V> emptyMap(); static <T> Iterator<T> emptyIterator();
  static <T> List<T> singletonList(T item); static <T> Set<T> singleton(T item); static <K, V> Map<K, V> singletonMap(K key, V value);
  static <T> Collection<T> unmodifiableCollection(Collection<T> items); static <T> List<T> unmodifiableList(List<T> items);
  static <T> Set<T> unmodifiableSet(Set<T> items); static <K, V> Map<K, V> unmodifiableMap(Map<K, V> entries);
  static <T> List<T> synchronizedList(List<T> items); static <T> Set<T> synchronizedSet(Set<T> items); static <K, V> Map<K, V> synchronizedMap(Map<K, V> entries);
  static <T> List<T> nCopies(int count, T item); static <T> ArrayList<T> list(Enumeration<T> items); static <T> void sort(List<T> items, Comparator<T> order);
  static <T> T min(Collection<T> items); static <T> T min(Collection<T> items, Comparator<T> order);
  static <T> T max(Collection<T> items); static <T> T max(Collection<T> items, Comparator<T> order);
}
class Locale implements Cloneable, Serializable { static Locale ROOT, US, ENGLISH; static Locale getDefault(); }
class Date implements Comparable<Date>, Cloneable, Serializable { long getTime(); }
class UUID implements Comparable<UUID>, Serializable { static UUID randomUUID(); static UUID fromString(String text); }
class Random implements Serializable { int nextInt(); int nextInt(int bound); long nextLong(); double nextDouble(); boolean nextBoolean(); }
class NoSuchElementException extends RuntimeException {}
