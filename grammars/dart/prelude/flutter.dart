import 'package:flutter/widgets.dart';

abstract class State<T> {
  T get widget;
  BuildContext get context;
}

class ValueNotifier<T> {
  ValueNotifier(T value);
  T value;
}

class ValueListenableBuilder<T> {
  ValueListenableBuilder({ValueNotifier<T> valueListenable, Function(BuildContext, T, Widget) builder});
}

class AsyncSnapshot<T> {
  T data;
  T requireData;
}

class FutureBuilder<T> {
  FutureBuilder({Future<T> future, Function(BuildContext, AsyncSnapshot<T>) builder});
}

class StreamBuilder<T> {
  StreamBuilder({Stream<T> stream, Function(BuildContext, AsyncSnapshot<T>) builder});
}
