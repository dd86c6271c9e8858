class BlocBase<S> {
  S get state;
  Stream<S> get stream;
}

class Cubit<S> extends BlocBase<S> {}

class Bloc<E, S> extends BlocBase<S> {
  void on<T>(Function(T, dynamic) handler, {transformer});
}
