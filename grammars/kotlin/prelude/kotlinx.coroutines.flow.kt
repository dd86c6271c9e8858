package kotlinx.coroutines.flow

interface Flow<T> {
  fun collect(action: (T) -> Unit)
}
interface SharedFlow<T> : Flow<T>
interface StateFlow<T> : SharedFlow<T> {
  val value: T
}
interface MutableSharedFlow<T> : SharedFlow<T>
class MutableStateFlow<T>(start: T) : StateFlow<T>, MutableSharedFlow<T>

fun <T> flowOf(vararg items: T): Flow<T>
fun <A, B, R> combine(a: Flow<A>, b: Flow<B>, join: (A, B) -> R): Flow<R>
fun <A, B, C, R> combine(a: Flow<A>, b: Flow<B>, c: Flow<C>, join: (A, B, C) -> R): Flow<R>
fun <T, O, R> Flow<T>.combine(other: Flow<O>, join: (T, O) -> R): Flow<R>
fun <T> MutableStateFlow<T>.update(change: (T) -> T)
fun <T> MutableStateFlow<T>.asStateFlow(): StateFlow<T>
fun <T> MutableSharedFlow<T>.asSharedFlow(): SharedFlow<T>
fun <T> Flow<T>.stateIn(scope: Any, started: Any = 0, initialValue: Any = 0): StateFlow<T>
fun <T> Flow<T>.shareIn(scope: Any, started: Any, replay: Int = 0): SharedFlow<T>
fun <T, R> Flow<T>.map(change: (T) -> R): Flow<R>
fun <T, R> Flow<T>.mapNotNull(change: (T) -> R): Flow<R>
fun <T, R> Flow<T>.mapLatest(change: (T) -> R): Flow<R>
fun <T, R> Flow<T>.flatMapLatest(change: (T) -> Flow<R>): Flow<R>
fun <T> Flow<T>.filter(test: (T) -> Boolean): Flow<T>
fun <T> Flow<T>.filterNotNull(): Flow<T>
fun <T> Flow<T>.onEach(action: (T) -> Unit): Flow<T>
fun <T> Flow<T>.distinctUntilChanged(): Flow<T>
fun <T> Flow<T>.debounce(timeout: Any): Flow<T>
fun <T> Flow<T>.drop(count: Int): Flow<T>
fun <T> Flow<T>.flowOn(context: Any): Flow<T>
fun <T> Flow<T>.collectLatest(action: (T) -> Unit)
fun <T> Flow<T>.first(test: (T) -> Boolean = { true }): T
fun <T> Flow<T>.firstOrNull(test: (T) -> Boolean = { true }): T
