import 'package:flutter/widgets.dart';

class Provider<T> {
  static S of<S>(context, {listen});
}

class Consumer<T> {
  Consumer({Function(BuildContext, T, Widget) builder});
}

class Consumer2<A, B> {
  Consumer2({Function(BuildContext, A, B, Widget) builder});
}

class Selector<T, S> {
  Selector({S Function(BuildContext, T) selector, Function(BuildContext, S, Widget) builder});
}
