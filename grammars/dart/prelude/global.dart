// The standard types, as far as they pass a program's own types along. A member that is not here is external.

abstract class Future<T> {}

abstract class Iterable<T> {
  T get first;
  T get last;
  T get single;
  List<T> toList();
  Iterable<T> where(test);
  T firstWhere(test);
}

abstract class List<T> extends Iterable<T> {
  T removeLast();
}

abstract class Set<T> extends Iterable<T> {}

abstract class Stream<T> extends Iterable<T> {}
