export 'package:riverpod/riverpod.dart';
