package reactor.core.publisher;

import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;
import java.util.stream.Stream;
import org.reactivestreams.Publisher;
import reactor.util.function.*;

class Mono<T> implements Publisher<T>, reactor.core.CorePublisher<T> {
  Mono<T> filter(Predicate<T> test);
  Mono<T> filterWhen(Function<T, Publisher<Boolean>> test);
  Mono<T> doOnNext(Consumer<T> action);
  Mono<T> delayUntil(Function<T, Object> trigger);
  Flux<T> expand(Function<T, Publisher<T>> more); Flux<T> expandDeep(Function<T, Publisher<T>> more);
  Mono<T> switchIfEmpty(Object other); Mono<T> defaultIfEmpty(Object other); Mono<T> subscribeOn(Object other); Mono<T> publishOn(Object other); Mono<T> contextWrite(Object other); Mono<T> retryWhen(Object other);
  Mono<T> doOnSubscribe(Consumer<Object> action); Mono<T> doOnCancel(Runnable action); Mono<T> doOnTerminate(Runnable action); Mono<T> doFinally(Consumer<Object> action); Mono<T> doFirst(Runnable action); Mono<T> doOnRequest(Consumer<Object> action);
  Mono<T> cache(Object... options); Mono<T> share(Object... options); Mono<T> log(Object... options); Mono<T> checkpoint(Object... options); Mono<T> retry(Object... options); Mono<T> timeout(Object... options);
  Mono<T> onErrorReturn(Object... options); Mono<T> onErrorComplete(Object... options); Mono<T> delaySubscription(Object... options);
  Mono<T> doOnError(Consumer<Throwable> action); <E> Mono<T> doOnError(Class<E> type, Consumer<E> action);
  Mono<T> onErrorResume(Function<Throwable, Object> fallback); <E> Mono<T> onErrorResume(Class<E> type, Function<E, Object> fallback);
  Mono<T> onErrorMap(Function<Throwable, Object> change); <E> Mono<T> onErrorMap(Class<E> type, Function<E, Object> change);
  <R> Mono<R> map(Function<T, R> change); <R> Mono<R> mapNotNull(Function<T, R> change); <R> Mono<R> cast(Class<R> type); <R> Mono<R> ofType(Class<R> type);
  <R> Mono<R> transform(Function<Mono<T>, Publisher<R>> change); <R> Mono<R> transformDeferred(Function<Mono<T>, Publisher<R>> change); <R> R as(Function<Mono<T>, R> change);
  <R> Mono<R> handle(BiConsumer<T, SynchronousSink<R>> handler); <R> Flux<R> flatMapIterable(Function<T, Iterable<R>> change);
  <O> Mono<Tuple2<T, O>> zipWith(Publisher<O> other); <O, R> Mono<R> zipWith(Publisher<O> other, BiFunction<T, O, R> join);
  static <A, B> Mono<Tuple2<A, B>> zip(Publisher<A> a, Publisher<B> b); static <A, B, R> Mono<R> zip(Publisher<A> a, Publisher<B> b, BiFunction<A, B, R> join);
  static <A, B, C> Mono<Tuple3<A, B, C>> zip(Publisher<A> a, Publisher<B> b, Publisher<C> c);
  static <S> Mono<S> empty(); static <S> Mono<S> error(Object failure); static <S> Mono<S> error(Supplier<Throwable> failure); static <S> Mono<S> from(Publisher<S> source);
  static <S> Mono<S> defer(Supplier<Publisher<S>> source); static <S> Mono<S> deferContextual(Function<reactor.util.context.ContextView, Publisher<S>> source);
  Mono<Void> then(); <R> Mono<R> then(Mono<R> next); <R> Flux<R> thenMany(Publisher<R> next); Flux<T> concatWith(Publisher<T> other); Flux<T> mergeWith(Publisher<T> other);
  reactor.core.Disposable subscribe(); reactor.core.Disposable subscribe(Consumer<T> action); reactor.core.Disposable subscribe(Consumer<T> action, Consumer<Throwable> failed);
  static <S> Mono<S> just(S value); static <S> Mono<S> justOrEmpty(Optional<S> value); static <S> Mono<S> justOrEmpty(S value);
  static <S> Mono<S> fromCallable(Callable<S> source); static <S> Mono<S> fromSupplier(Supplier<S> source); static <S> Mono<S> fromRunnable(Runnable action); static <S> Mono<S> fromFuture(CompletableFuture<S> source);
  <R> Mono<R> flatMap(Function<T, Mono<R>> change); <R> Flux<R> flatMapMany(Function<T, Publisher<R>> change); <R> Mono<R> thenReturn(R value);
  <O> Mono<Tuple2<T, O>> zipWhen(Function<T, Mono<O>> other); <O, R> Mono<R> zipWhen(Function<T, Mono<O>> other, BiFunction<T, O, R> join);
  Mono<T> doOnSuccess(Consumer<T> action); Mono<T> single(); Mono<T> or(Mono<T> other); Mono<T> delayElement(Object... delay); Mono<Boolean> hasElement(); Flux<T> flux();
  T block(Object... timeout); Optional<T> blockOptional(Object... timeout); CompletableFuture<T> toFuture();
}

class Flux<T> implements Publisher<T>, reactor.core.CorePublisher<T> {
  Flux<T> filter(Predicate<T> test);
  Flux<T> filterWhen(Function<T, Publisher<Boolean>> test);
  Flux<T> doOnNext(Consumer<T> action);
  Flux<T> delayUntil(Function<T, Object> trigger);
  Flux<T> expand(Function<T, Publisher<T>> more); Flux<T> expandDeep(Function<T, Publisher<T>> more);
  Flux<T> switchIfEmpty(Object other); Flux<T> defaultIfEmpty(Object other); Flux<T> subscribeOn(Object other); Flux<T> publishOn(Object other); Flux<T> contextWrite(Object other); Flux<T> retryWhen(Object other);
  Flux<T> doOnSubscribe(Consumer<Object> action); Flux<T> doOnCancel(Runnable action); Flux<T> doOnTerminate(Runnable action); Flux<T> doFinally(Consumer<Object> action); Flux<T> doFirst(Runnable action); Flux<T> doOnRequest(Consumer<Object> action);
  Flux<T> cache(Object... options); Flux<T> share(Object... options); Flux<T> log(Object... options); Flux<T> checkpoint(Object... options); Flux<T> retry(Object... options); Flux<T> timeout(Object... options);
  Flux<T> onErrorReturn(Object... options); Flux<T> onErrorComplete(Object... options); Flux<T> delaySubscription(Object... options);
  Flux<T> doOnError(Consumer<Throwable> action); <E> Flux<T> doOnError(Class<E> type, Consumer<E> action);
  Flux<T> onErrorResume(Function<Throwable, Object> fallback); <E> Flux<T> onErrorResume(Class<E> type, Function<E, Object> fallback);
  Flux<T> onErrorMap(Function<Throwable, Object> change); <E> Flux<T> onErrorMap(Class<E> type, Function<E, Object> change);
  <R> Flux<R> map(Function<T, R> change); <R> Flux<R> mapNotNull(Function<T, R> change); <R> Flux<R> cast(Class<R> type); <R> Flux<R> ofType(Class<R> type);
  <R> Flux<R> transform(Function<Flux<T>, Publisher<R>> change); <R> Flux<R> transformDeferred(Function<Flux<T>, Publisher<R>> change); <R> R as(Function<Flux<T>, R> change);
  <R> Flux<R> handle(BiConsumer<T, SynchronousSink<R>> handler); <R> Flux<R> flatMapIterable(Function<T, Iterable<R>> change);
  <O> Flux<Tuple2<T, O>> zipWith(Publisher<O> other); <O, R> Flux<R> zipWith(Publisher<O> other, BiFunction<T, O, R> join);
  static <A, B> Flux<Tuple2<A, B>> zip(Publisher<A> a, Publisher<B> b); static <A, B, R> Flux<R> zip(Publisher<A> a, Publisher<B> b, BiFunction<A, B, R> join);
  static <A, B, C> Flux<Tuple3<A, B, C>> zip(Publisher<A> a, Publisher<B> b, Publisher<C> c);
  static <S> Flux<S> empty(); static <S> Flux<S> error(Object failure); static <S> Flux<S> error(Supplier<Throwable> failure); static <S> Flux<S> from(Publisher<S> source);
  static <S> Flux<S> defer(Supplier<Publisher<S>> source); static <S> Flux<S> deferContextual(Function<reactor.util.context.ContextView, Publisher<S>> source);
  Mono<Void> then(); <R> Mono<R> then(Mono<R> next); <R> Flux<R> thenMany(Publisher<R> next); Flux<T> concatWith(Publisher<T> other); Flux<T> mergeWith(Publisher<T> other);
  reactor.core.Disposable subscribe(); reactor.core.Disposable subscribe(Consumer<T> action); reactor.core.Disposable subscribe(Consumer<T> action, Consumer<Throwable> failed);
  static <S> Flux<S> just(S... values); static <S> Flux<S> fromIterable(Iterable<S> values); static <S> Flux<S> fromArray(S[] values); static <S> Flux<S> fromStream(Stream<S> values); static <S> Flux<S> fromStream(Supplier<Stream<S>> values);
  static <S> Flux<S> concat(Publisher<S> first, Publisher<S> second, Publisher<S>... more); static <S> Flux<S> merge(Publisher<S> first, Publisher<S> second, Publisher<S>... more);
  <R> Flux<R> flatMap(Function<T, Publisher<R>> change, int... limits); <R> Flux<R> flatMapSequential(Function<T, Publisher<R>> change, int... limits);
  <R> Flux<R> concatMap(Function<T, Publisher<R>> change, int... limits); <R> Flux<R> switchMap(Function<T, Publisher<R>> change);
  Flux<T> take(Object... limit); Flux<T> skip(Object limit); Flux<T> takeWhile(Predicate<T> test); Flux<T> takeUntil(Predicate<T> test); Flux<T> skipWhile(Predicate<T> test); Flux<T> doOnComplete(Runnable action);
  Flux<T> sort(); Flux<T> sort(Comparator<T> order); Flux<T> distinct(); <K> Flux<T> distinct(Function<T, K> key); Flux<List<T>> buffer(Object... limits); Flux<T> delayElements(Object... delay);
  Mono<T> next(); Mono<T> single(); Mono<T> singleOrEmpty(); Mono<T> last(); Mono<Long> count(); Mono<Boolean> any(Predicate<T> test); Mono<Boolean> all(Predicate<T> test); Mono<Boolean> hasElements();
  Mono<List<T>> collectList(); Mono<List<T>> collectSortedList(); Mono<List<T>> collectSortedList(Comparator<T> order); <A, R> Mono<R> collect(java.util.stream.Collector<T, A, R> collector);
  <K> Mono<Map<K, T>> collectMap(Function<T, K> key); <K, V> Mono<Map<K, V>> collectMap(Function<T, K> key, Function<T, V> value);
  Mono<T> reduce(BiFunction<T, T, T> join); <R> Mono<R> reduce(R start, BiFunction<R, T, R> join);
  T blockFirst(Object... timeout); T blockLast(Object... timeout); Iterable<T> toIterable(); Stream<T> toStream();
}
