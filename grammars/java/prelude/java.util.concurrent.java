package java.util.concurrent;

import java.io.Serializable;
import java.util.*;
import java.util.function.*;

interface Callable<V> { V call(); }
interface Executor { void execute(Runnable task); }
interface ThreadFactory { Thread newThread(Runnable task); }
interface ExecutorService extends Executor, AutoCloseable { <T> Future<T> submit(Callable<T> task); Future<?> submit(Runnable task); <T> List<Future<T>> invokeAll(Collection<Callable<T>> tasks); void shutdown(); }
interface ScheduledExecutorService extends ExecutorService { <T> ScheduledFuture<T> schedule(Callable<T> task, long delay, TimeUnit unit); ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit); }
enum TimeUnit { NANOSECONDS, MICROSECONDS, MILLISECONDS, SECONDS, MINUTES, HOURS, DAYS; long toNanos(long amount); long toMillis(long amount); long toSeconds(long amount); }
class ExecutionException extends Exception {}
class TimeoutException extends Exception {}
class CompletionException extends RuntimeException {}
class CancellationException extends IllegalStateException {}

interface Future<V> { V get(); V get(long wait, TimeUnit unit); boolean cancel(boolean interrupt); boolean isDone(); boolean isCancelled(); }
interface ScheduledFuture<V> extends Future<V> { long getDelay(TimeUnit unit); }
class FutureTask<V> implements Future<V>, Runnable { FutureTask(Callable<V> task) {} FutureTask(Runnable task, V result) {} }
class ForkJoinTask<V> implements Future<V> { V join(); V invoke(); ForkJoinTask<V> fork(); }
class RecursiveTask<V> extends ForkJoinTask<V> {}

// A stage's results are declared as futures, which is what they are wherever a future's own methods follow.
interface CompletionStage<T> {
  <U> CompletableFuture<U> thenApply(Function<T, U> next); <U> CompletableFuture<U> thenApplyAsync(Function<T, U> next, Executor... executor);
  <U> CompletableFuture<U> thenCompose(Function<T, CompletionStage<U>> next); <U> CompletableFuture<U> thenComposeAsync(Function<T, CompletionStage<U>> next, Executor... executor);
  CompletableFuture<Void> thenAccept(Consumer<T> next); CompletableFuture<Void> thenAcceptAsync(Consumer<T> next, Executor... executor);
  CompletableFuture<Void> thenRun(Runnable next); CompletableFuture<Void> thenRunAsync(Runnable next, Executor... executor);
  <U, V> CompletableFuture<V> thenCombine(CompletionStage<U> other, BiFunction<T, U, V> join);
  <U> CompletableFuture<Void> thenAcceptBoth(CompletionStage<U> other, BiConsumer<T, U> next); <U> CompletableFuture<U> applyToEither(CompletionStage<T> other, Function<T, U> next);
  <U> CompletableFuture<U> handle(BiFunction<T, Throwable, U> next); <U> CompletableFuture<U> handleAsync(BiFunction<T, Throwable, U> next, Executor... executor);
  CompletableFuture<T> whenComplete(BiConsumer<T, Throwable> next); CompletableFuture<T> whenCompleteAsync(BiConsumer<T, Throwable> next, Executor... executor);
  CompletableFuture<T> exceptionally(Function<Throwable, T> recover); CompletableFuture<T> exceptionallyCompose(Function<Throwable, CompletionStage<T>> recover);
  CompletableFuture<T> toCompletableFuture();
}
class CompletableFuture<T> implements Future<T>, CompletionStage<T> {
  static <U> CompletableFuture<U> completedFuture(U value); static <U> CompletableFuture<U> failedFuture(Throwable failure);
  static <U> CompletableFuture<U> supplyAsync(Supplier<U> task, Executor... executor); static CompletableFuture<Void> runAsync(Runnable task, Executor... executor);
  static CompletableFuture<Void> allOf(CompletableFuture<?>... futures); T join(); T getNow(T fallback); boolean complete(T value); boolean completeExceptionally(Throwable failure);
  CompletableFuture<T> completeAsync(Supplier<T> task, Executor... executor); CompletableFuture<T> orTimeout(long wait, TimeUnit unit); CompletableFuture<T> copy();
}
class Flow {
  interface Publisher<T> { void subscribe(Subscriber<T> subscriber); }
  interface Subscriber<T> { void onSubscribe(Subscription subscription); void onNext(T item); void onError(Throwable failure); void onComplete(); }
  interface Subscription { void request(long count); void cancel(); }
  interface Processor<T, R> extends Subscriber<T>, Publisher<R> {}
}

interface BlockingQueue<E> extends Queue<E> { E take(); void put(E item); E poll(long wait, TimeUnit unit); }
interface BlockingDeque<E> extends BlockingQueue<E>, Deque<E> { E takeFirst(); E takeLast(); }
class ArrayBlockingQueue<E> extends AbstractQueue<E> implements BlockingQueue<E>, Serializable {}
class LinkedBlockingQueue<E> extends AbstractQueue<E> implements BlockingQueue<E>, Serializable {}
class LinkedBlockingDeque<E> extends AbstractQueue<E> implements BlockingDeque<E>, Serializable {}
class PriorityBlockingQueue<E> extends AbstractQueue<E> implements BlockingQueue<E>, Serializable {}
class DelayQueue<E> extends AbstractQueue<E> implements BlockingQueue<E> {}
class ConcurrentLinkedQueue<E> extends AbstractQueue<E> implements Serializable {}
class ConcurrentLinkedDeque<E> extends AbstractCollection<E> implements Deque<E>, Serializable {}
class CopyOnWriteArrayList<E> implements List<E>, RandomAccess, Cloneable, Serializable {}
class CopyOnWriteArraySet<E> extends AbstractSet<E> implements Serializable {}
class ConcurrentSkipListSet<E> extends AbstractSet<E> implements NavigableSet<E>, Serializable {}
interface ConcurrentMap<K, V> extends Map<K, V> {}
interface ConcurrentNavigableMap<K, V> extends ConcurrentMap<K, V>, NavigableMap<K, V> {}
class ConcurrentHashMap<K, V> extends AbstractMap<K, V> implements ConcurrentMap<K, V>, Serializable { static <T> Set<T> newKeySet(); }
class ConcurrentSkipListMap<K, V> extends AbstractMap<K, V> implements ConcurrentNavigableMap<K, V>, Serializable {}
