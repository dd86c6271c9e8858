import 'package:flutter/widgets.dart';

export 'package:bloc/bloc.dart';
export 'package:provider/provider.dart';

class BlocProvider<B> {
  static T of<T>(context, {listen});
}

class RepositoryProvider<R> {
  static T of<T>(context, {listen});
}

class BlocBuilder<B, S> {
  BlocBuilder({Function(BuildContext, S) builder, Function(S, S) buildWhen});
}

class BlocListener<B, S> {
  BlocListener({Function(BuildContext, S) listener, Function(S, S) listenWhen});
}

class BlocConsumer<B, S> {
  BlocConsumer({Function(BuildContext, S) builder, Function(BuildContext, S) listener, Function(S, S) buildWhen, Function(S, S) listenWhen});
}

class BlocSelector<B, S, T> {
  BlocSelector({T Function(S) selector, Function(BuildContext, T) builder});
}
