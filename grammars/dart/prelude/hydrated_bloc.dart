import 'package:bloc/bloc.dart';

export 'package:bloc/bloc.dart';

class HydratedCubit<S> extends Cubit<S> {}

class HydratedBloc<E, S> extends Bloc<E, S> {}
