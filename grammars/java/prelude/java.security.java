package java.security;

interface PrivilegedAction<T> { T run(); }
interface PrivilegedExceptionAction<T> { T run(); }
class AccessController {
  static <T> T doPrivileged(PrivilegedAction<T> action, Object... context); static <T> T doPrivileged(PrivilegedExceptionAction<T> action, Object... context);
}
