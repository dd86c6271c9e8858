package java.util.function;

interface Supplier<T> { T get(); }
interface Consumer<T> { void accept(T value); default Consumer<T> andThen(Consumer<T> next) {} }
interface BiConsumer<A, B> { void accept(A first, B second); }
interface Function<T, R> {
  R apply(T value); default <V> Function<T, V> andThen(Function<R, V> next) {} default <V> Function<V, R> compose(Function<V, T> before) {}
  static <S> Function<S, S> identity() {}
}
interface BiFunction<A, B, R> { R apply(A first, B second); default <V> BiFunction<A, B, V> andThen(Function<R, V> next) {} }
interface UnaryOperator<T> extends Function<T, T> {}
interface BinaryOperator<T> extends BiFunction<T, T, T> {}
interface Predicate<T> {
  boolean test(T value); default Predicate<T> and(Predicate<T> other) {} default Predicate<T> or(Predicate<T> other) {} default Predicate<T> negate() {}
  static <S> Predicate<S> not(Predicate<S> test) {}
}
interface BiPredicate<A, B> { boolean test(A first, B second); }
interface BooleanSupplier { boolean getAsBoolean(); }

interface IntSupplier { int getAsInt(); }
interface IntConsumer { void accept(int value); }
interface IntPredicate { boolean test(int value); }
interface IntFunction<R> { R apply(int value); }
interface IntUnaryOperator { int applyAsInt(int value); }
interface IntBinaryOperator { int applyAsInt(int first, int second); }
interface ToIntFunction<T> { int applyAsInt(T value); }
interface ToIntBiFunction<A, B> { int applyAsInt(A first, B second); }
interface ObjIntConsumer<T> { void accept(T first, int second); }

interface LongSupplier { long getAsLong(); }
interface LongConsumer { void accept(long value); }
interface LongPredicate { boolean test(long value); }
interface LongFunction<R> { R apply(long value); }
interface LongUnaryOperator { long applyAsLong(long value); }
interface LongBinaryOperator { long applyAsLong(long first, long second); }
interface ToLongFunction<T> { long applyAsLong(T value); }
interface ToLongBiFunction<A, B> { long applyAsLong(A first, B second); }
interface ObjLongConsumer<T> { void accept(T first, long second); }

interface DoubleSupplier { double getAsDouble(); }
interface DoubleConsumer { void accept(double value); }
interface DoublePredicate { boolean test(double value); }
interface DoubleFunction<R> { R apply(double value); }
interface DoubleUnaryOperator { double applyAsDouble(double value); }
interface DoubleBinaryOperator { double applyAsDouble(double first, double second); }
interface ToDoubleFunction<T> { double applyAsDouble(T value); }
interface ToDoubleBiFunction<A, B> { double applyAsDouble(A first, B second); }
interface ObjDoubleConsumer<T> { void accept(T first, double second); }
