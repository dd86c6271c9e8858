class Get {
  static T find<T>({tag});
  static T put<T>(T dependency, {tag, permanent});
}

class GetView<T> {
  T get controller;
}

class GetWidget<T> extends GetView<T> {}

class GetBuilder<T> {
  GetBuilder({T init, Function(T) builder});
}

class GetX<T> {
  GetX({T init, Function(T) builder});
}
