import 'package:flutter/widgets.dart';

export 'package:riverpod/riverpod.dart';

abstract class ConsumerState<T> extends State<T> {}
