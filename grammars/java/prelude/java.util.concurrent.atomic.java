package java.util.concurrent.atomic;

import java.util.function.*;

class AtomicReference<V> {
  AtomicReference() {} AtomicReference(V value) {} V get(); V getAcquire(); V getPlain(); void set(V value); V getAndSet(V value); boolean compareAndSet(V old, V value);
  V compareAndExchange(V old, V value); V getAndUpdate(UnaryOperator<V> change); V updateAndGet(UnaryOperator<V> change); V accumulateAndGet(V value, BinaryOperator<V> join);
}
class AtomicReferenceArray<E> { E get(int at); E getAndSet(int at, E value); int length(); }
class AtomicReferenceFieldUpdater<T, V> { V get(T holder); V getAndSet(T holder, V value); }
class AtomicBoolean { boolean get(); void set(boolean value); boolean getAndSet(boolean value); boolean compareAndSet(boolean old, boolean value); }
class AtomicInteger extends Number { int get(); void set(int value); int incrementAndGet(); int decrementAndGet(); int getAndIncrement(); int addAndGet(int amount); }
class AtomicLong extends Number { long get(); void set(long value); long incrementAndGet(); long decrementAndGet(); long getAndIncrement(); long addAndGet(long amount); }
