package java.util.stream;

import java.util.*;
import java.util.function.*;

interface Stream<T> extends AutoCloseable {
  static <S> Stream<S> of(S... items); static <S> Stream<S> ofNullable(S item); static <S> Stream<S> empty(); static <S> Stream<S> concat(Stream<S> first, Stream<S> second);
  static <S> Stream<S> generate(Supplier<S> next); static <S> Stream<S> iterate(S first, UnaryOperator<S> next); static <S> Stream<S> iterate(S first, Predicate<S> test, UnaryOperator<S> next);
  Stream<T> filter(Predicate<T> test); Stream<T> takeWhile(Predicate<T> test); Stream<T> dropWhile(Predicate<T> test); Stream<T> peek(Consumer<T> action);
  Stream<T> distinct(); Stream<T> sorted(); Stream<T> sorted(Comparator<T> order); Stream<T> limit(long count); Stream<T> skip(long count);
  Stream<T> parallel(); Stream<T> sequential(); Stream<T> unordered(); Stream<T> onClose(Runnable action);
  <R> Stream<R> map(Function<T, R> change); <R> Stream<R> flatMap(Function<T, Stream<R>> change); <R> Stream<R> mapMulti(BiConsumer<T, Consumer<R>> change);
  IntStream mapToInt(ToIntFunction<T> change); LongStream mapToLong(ToLongFunction<T> change); DoubleStream mapToDouble(ToDoubleFunction<T> change);
  void forEach(Consumer<T> action); void forEachOrdered(Consumer<T> action); long count(); Iterator<T> iterator(); List<T> toList();
  boolean anyMatch(Predicate<T> test); boolean allMatch(Predicate<T> test); boolean noneMatch(Predicate<T> test);
  Optional<T> findFirst(); Optional<T> findAny(); Optional<T> min(Comparator<T> order); Optional<T> max(Comparator<T> order);
  Optional<T> reduce(BinaryOperator<T> join); T reduce(T first, BinaryOperator<T> join); <U> U reduce(U first, BiFunction<U, T, U> add, BinaryOperator<U> join);
  <R, A> R collect(Collector<T, A, R> collector); <R> R collect(Supplier<R> create, BiConsumer<R, T> add, BiConsumer<R, R> join);
  Object[] toArray(); <A> A[] toArray(IntFunction<A[]> create);
}
interface IntStream extends AutoCloseable {
  static IntStream range(int from, int to); static IntStream rangeClosed(int from, int to); static IntStream of(int... items);
  IntStream filter(IntPredicate test); IntStream map(IntUnaryOperator change); IntStream parallel(); void forEach(IntConsumer action);
  <R> Stream<R> mapToObj(IntFunction<R> change); Stream<Integer> boxed(); int sum(); int[] toArray();
}
interface LongStream extends AutoCloseable { static LongStream range(long from, long to); <R> Stream<R> mapToObj(LongFunction<R> change); Stream<Long> boxed(); long sum(); long[] toArray(); }
interface DoubleStream extends AutoCloseable { <R> Stream<R> mapToObj(DoubleFunction<R> change); Stream<Double> boxed(); double sum(); double[] toArray(); }
class StreamSupport { static <T> Stream<T> stream(Spliterator<T> items, boolean parallel); }

interface Collector<T, A, R> { Supplier<A> supplier(); BiConsumer<A, T> accumulator(); BinaryOperator<A> combiner(); Function<A, R> finisher(); }
class Collectors {
  static <T> Collector<T, ?, List<T>> toList(); static <T> Collector<T, ?, List<T>> toUnmodifiableList();
  static <T> Collector<T, ?, Set<T>> toSet(); static <T> Collector<T, ?, Set<T>> toUnmodifiableSet();
  static <T, C extends Collection<T>> Collector<T, ?, C> toCollection(Supplier<C> create);
  static Collector<CharSequence, ?, String> joining(CharSequence... joints); static <T> Collector<T, ?, Long> counting();
  static <T, K, V> Collector<T, ?, Map<K, V>> toMap(Function<T, K> key, Function<T, V> value);
  static <T, K, V> Collector<T, ?, Map<K, V>> toMap(Function<T, K> key, Function<T, V> value, BinaryOperator<V> join, Object... create);
  static <T, K, V> Collector<T, ?, Map<K, V>> toUnmodifiableMap(Function<T, K> key, Function<T, V> value);
  static <T, K, V> Collector<T, ?, Map<K, V>> toConcurrentMap(Function<T, K> key, Function<T, V> value);
  static <T, K> Collector<T, ?, Map<K, List<T>>> groupingBy(Function<T, K> key);
  static <T, K, A, D> Collector<T, ?, Map<K, D>> groupingBy(Function<T, K> key, Collector<T, A, D> group);
  static <T, K, A, D> Collector<T, ?, Map<K, D>> groupingBy(Function<T, K> key, Object create, Collector<T, A, D> group);
  static <T> Collector<T, ?, Map<Boolean, List<T>>> partitioningBy(Predicate<T> test);
  static <T, A, D> Collector<T, ?, Map<Boolean, D>> partitioningBy(Predicate<T> test, Collector<T, A, D> group);
  static <T, U, A, R> Collector<T, ?, R> mapping(Function<T, U> change, Collector<U, A, R> next);
  static <T, U, A, R> Collector<T, ?, R> flatMapping(Function<T, Stream<U>> change, Collector<U, A, R> next);
  static <T, A, R> Collector<T, ?, R> filtering(Predicate<T> test, Collector<T, A, R> next);
  static <T, A, R, F> Collector<T, A, F> collectingAndThen(Collector<T, A, R> first, Function<R, F> finish);
  static <T> Collector<T, ?, Optional<T>> minBy(Comparator<T> order); static <T> Collector<T, ?, Optional<T>> maxBy(Comparator<T> order);
  static <T> Collector<T, ?, Integer> summingInt(ToIntFunction<T> amount); static <T> Collector<T, ?, Long> summingLong(ToLongFunction<T> amount);
  static <T> Collector<T, ?, Double> summingDouble(ToDoubleFunction<T> amount); static <T> Collector<T, ?, Double> averagingDouble(ToDoubleFunction<T> amount);
}
