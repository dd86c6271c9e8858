package androidx.compose.runtime

import kotlinx.coroutines.flow.Flow

interface State<T> {
  val value: T
}
interface MutableState<T> : State<T>

fun <T> remember(vararg keys: Any, create: () -> T): T
fun <T> mutableStateOf(value: T): MutableState<T>
fun <T> derivedStateOf(compute: () -> T): State<T>
fun <T> rememberUpdatedState(value: T): State<T>
fun <T> Flow<T>.collectAsState(initial: Any = 0): State<T>
