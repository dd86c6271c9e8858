class ProviderListenable<T> {
  ProviderListenable<S> select<S>(S Function(T) selector);
}

class Family<P> {
  P call(argument);
}

class AsyncValue<T> {
  T value;
  T valueOrNull;
  T requireValue;
  when({Function(T) data});
  maybeWhen({Function(T) data});
  whenOrNull({Function(T) data});
  AsyncValue<R> whenData<R>(R Function(T) change);
}

class StateController<T> {
  T state;
}

class StateNotifier<T> {
  T state;
}

class Notifier<T> {
  T state;
}

class AsyncNotifier<T> {
  AsyncValue<T> state;
}

class Provider<T> extends ProviderListenable<T> {
  Provider(T Function() create);
  Provider.internal(create);
  static _ProviderBuilder autoDispose;
  static Family<Provider<T>> family<T, A>(T Function() create);
}

class _ProviderBuilder {
  Provider<T> call<T>(T Function() create);
  Family<Provider<T>> family<T, A>(T Function() create);
}

class StateProvider<T> extends ProviderListenable<T> {
  StateProvider(T Function() create);
  StateProvider.internal(create);
  static _StateProviderBuilder autoDispose;
  static Family<StateProvider<T>> family<T, A>(T Function() create);
  ProviderListenable<StateController<T>> notifier;
}

class _StateProviderBuilder {
  StateProvider<T> call<T>(T Function() create);
  Family<StateProvider<T>> family<T, A>(T Function() create);
}

class FutureProvider<T> extends ProviderListenable<AsyncValue<T>> {
  FutureProvider(Future<T> Function() create);
  FutureProvider.internal(create);
  static _FutureProviderBuilder autoDispose;
  static Family<FutureProvider<T>> family<T, A>(Future<T> Function() create);
  ProviderListenable<Future<T>> future;
}

class _FutureProviderBuilder {
  FutureProvider<T> call<T>(Future<T> Function() create);
  Family<FutureProvider<T>> family<T, A>(Future<T> Function() create);
}

class StreamProvider<T> extends ProviderListenable<AsyncValue<T>> {
  StreamProvider(Stream<T> Function() create);
  StreamProvider.internal(create);
  static _StreamProviderBuilder autoDispose;
  static Family<StreamProvider<T>> family<T, A>(Stream<T> Function() create);
  ProviderListenable<Future<T>> future;
}

class _StreamProviderBuilder {
  StreamProvider<T> call<T>(Stream<T> Function() create);
  Family<StreamProvider<T>> family<T, A>(Stream<T> Function() create);
}

class ChangeNotifierProvider<T> extends ProviderListenable<T> {
  ChangeNotifierProvider(T Function() create);
  ChangeNotifierProvider.internal(create);
  static _ChangeNotifierProviderBuilder autoDispose;
  static Family<ChangeNotifierProvider<T>> family<T, A>(T Function() create);
  ProviderListenable<T> notifier;
}

class _ChangeNotifierProviderBuilder {
  ChangeNotifierProvider<T> call<T>(T Function() create);
  Family<ChangeNotifierProvider<T>> family<T, A>(T Function() create);
}

class StateNotifierProvider<N, T> extends ProviderListenable<T> {
  StateNotifierProvider(N Function() create);
  StateNotifierProvider.internal(create);
  static _StateNotifierProviderBuilder autoDispose;
  static Family<StateNotifierProvider<N, T>> family<N, T, A>(N Function() create);
  ProviderListenable<N> notifier;
}

class _StateNotifierProviderBuilder {
  StateNotifierProvider<N, T> call<N, T>(N Function() create);
  Family<StateNotifierProvider<N, T>> family<N, T, A>(N Function() create);
}

class NotifierProvider<N, T> extends ProviderListenable<T> {
  NotifierProvider(N Function() create);
  NotifierProvider.internal(create);
  static _NotifierProviderBuilder autoDispose;
  static Family<NotifierProvider<N, T>> family<N, T, A>(N Function() create);
  ProviderListenable<N> notifier;
}

class _NotifierProviderBuilder {
  NotifierProvider<N, T> call<N, T>(N Function() create);
  Family<NotifierProvider<N, T>> family<N, T, A>(N Function() create);
}

class AsyncNotifierProvider<N, T> extends ProviderListenable<AsyncValue<T>> {
  AsyncNotifierProvider(N Function() create);
  AsyncNotifierProvider.internal(create);
  static _AsyncNotifierProviderBuilder autoDispose;
  static Family<AsyncNotifierProvider<N, T>> family<N, T, A>(N Function() create);
  ProviderListenable<N> notifier;
  ProviderListenable<Future<T>> future;
}

class _AsyncNotifierProviderBuilder {
  AsyncNotifierProvider<N, T> call<N, T>(N Function() create);
  Family<AsyncNotifierProvider<N, T>> family<N, T, A>(N Function() create);
}

// The names in generated code.
typedef AutoDisposeProvider<T> = Provider<T>;
typedef AutoDisposeFutureProvider<T> = FutureProvider<T>;
typedef AutoDisposeStreamProvider<T> = StreamProvider<T>;
typedef AutoDisposeNotifierProvider<N, T> = NotifierProvider<N, T>;
typedef NotifierProviderImpl<N, T> = NotifierProvider<N, T>;
typedef AutoDisposeNotifierProviderImpl<N, T> = NotifierProvider<N, T>;
typedef $NotifierProvider<N, T> = NotifierProvider<N, T>;
typedef AutoDisposeAsyncNotifierProvider<N, T> = AsyncNotifierProvider<N, T>;
typedef AsyncNotifierProviderImpl<N, T> = AsyncNotifierProvider<N, T>;
typedef AutoDisposeAsyncNotifierProviderImpl<N, T> = AsyncNotifierProvider<N, T>;
typedef $AsyncNotifierProvider<N, T> = AsyncNotifierProvider<N, T>;
typedef AutoDisposeNotifier<T> = Notifier<T>;
typedef $Notifier<T> = Notifier<T>;
typedef AutoDisposeAsyncNotifier<T> = AsyncNotifier<T>;
typedef $AsyncNotifier<T> = AsyncNotifier<T>;
typedef StreamNotifierProvider<N, T> = AsyncNotifierProvider<N, T>;
typedef AutoDisposeStreamNotifierProvider<N, T> = AsyncNotifierProvider<N, T>;
typedef $StreamNotifierProvider<N, T> = AsyncNotifierProvider<N, T>;

class $FunctionalProvider<S, T, C> extends ProviderListenable<S> {
  ProviderListenable<Future<T>> future;
}
