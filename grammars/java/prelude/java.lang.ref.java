package java.lang.ref;

class Reference<T> { T get(); void clear(); }
class WeakReference<T> extends Reference<T> { WeakReference(T value) {} WeakReference(T value, Object queue) {} }
class SoftReference<T> extends Reference<T> { SoftReference(T value) {} SoftReference(T value, Object queue) {} }
class PhantomReference<T> extends Reference<T> {}
class ReferenceQueue<T> { Reference<T> poll(); Reference<T> remove(); }
