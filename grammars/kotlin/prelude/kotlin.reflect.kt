package kotlin.reflect

interface KClass<T> {
  val java: Class<T>
  val simpleName: String
  val qualifiedName: String
}
