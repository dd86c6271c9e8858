export 'package:flutter_riverpod/flutter_riverpod.dart';
