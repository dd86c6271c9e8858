package kotlin.properties

interface ReadOnlyProperty<R, T> {
  operator fun getValue(owner: R, property: Any): T
}
interface ReadWriteProperty<R, T> : ReadOnlyProperty<R, T>
object Delegates {
  fun <T> notNull(): ReadWriteProperty<Any, T>
  fun <T> observable(start: T, changed: (Any, T, T) -> Unit): ReadWriteProperty<Any, T>
  fun <T> vetoable(start: T, accepts: (Any, T, T) -> Boolean): ReadWriteProperty<Any, T>
}
