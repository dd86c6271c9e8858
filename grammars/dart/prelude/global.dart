// The standard types, as far as they pass a program's own types along. A member that is not here is external.

abstract class Future<T> {
  Future<dynamic> then(Function(T) next, {onError});
}

abstract class FutureOr<T> extends Future<T> {}

abstract class Iterable<T> {
  T get first;
  T get last;
  T get single;
  List<T> toList();
  Iterable<T> where(Function(T) test);
  T firstWhere(Function(T) test, {orElse});
  Iterable<R> map<R>(R Function(T) change);
  void forEach(Function(T) action);
  bool any(Function(T) test);
  bool every(Function(T) test);
}

abstract class List<T> extends Iterable<T> {
  T removeLast();
}

abstract class Set<T> extends Iterable<T> {}

abstract class Stream<T> extends Iterable<T> {
  listen(Function(T) action, {onError, onDone});
}
