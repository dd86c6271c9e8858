package java.lang.reflect;

interface Type { String getTypeName(); }
interface ParameterizedType extends Type { Type[] getActualTypeArguments(); Type getRawType(); Type getOwnerType(); }
interface AnnotatedElement { <A> A getAnnotation(Class<A> type); <A> A getDeclaredAnnotation(Class<A> type); <A> A[] getAnnotationsByType(Class<A> type); }
interface TypeVariable<D> extends Type { Type[] getBounds(); }
interface WildcardType extends Type { Type[] getUpperBounds(); Type[] getLowerBounds(); }
interface Member { String getName(); Class<?> getDeclaringClass(); int getModifiers(); }
class AccessibleObject implements AnnotatedElement {}
class Executable extends AccessibleObject implements Member { Class<?>[] getParameterTypes(); Type[] getGenericParameterTypes(); }
class Constructor<T> extends Executable { T newInstance(Object... values); }
class Method extends Executable { Object invoke(Object target, Object... values); Class<?> getReturnType(); Type getGenericReturnType(); }
class Field extends AccessibleObject implements Member { Object get(Object target); Class<?> getType(); Type getGenericType(); }
