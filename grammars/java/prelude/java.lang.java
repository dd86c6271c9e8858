package java.lang;

import java.io.*;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

class Object {
  boolean equals(Object other); int hashCode(); String toString(); Class<?> getClass(); Object clone();
  void wait(); void wait(long millis); void wait(long millis, int nanos); void notify(); void notifyAll(); void finalize();
}
interface Cloneable {}
interface AutoCloseable { void close(); }
interface Runnable { void run(); }
interface Comparable<T> { int compareTo(T other); }
interface Iterable<T> { Iterator<T> iterator(); default void forEach(Consumer<T> action) {} default Spliterator<T> spliterator() {} }
interface Appendable { Appendable append(CharSequence text); Appendable append(char letter); Appendable append(CharSequence text, int from, int to); }
interface CharSequence { int length(); char charAt(int at); CharSequence subSequence(int from, int to); boolean isEmpty(); IntStream chars(); }
class Record {}
class Void {}
class Enum<E> implements Comparable<E>, Serializable {
  String name(); int ordinal(); int compareTo(E other); Class<E> getDeclaringClass(); static <T> T valueOf(Class<T> type, String name);
}
class Class<T> implements java.lang.reflect.Type, java.lang.reflect.AnnotatedElement, Serializable {
  T cast(Object value); T newInstance(); T[] getEnumConstants(); <U> Class<U> asSubclass(Class<U> type);
  String getName(); String getSimpleName(); String getCanonicalName(); String getTypeName(); String getPackageName();
  Class<?> getSuperclass(); Class<?> getComponentType(); Class<?>[] getInterfaces(); ClassLoader getClassLoader();
  boolean isInstance(Object value); boolean isAssignableFrom(Class<?> type); boolean isArray(); boolean isPrimitive(); boolean isInterface();
  java.lang.reflect.Constructor<T> getConstructor(Class<?>... types); java.lang.reflect.Constructor<T> getDeclaredConstructor(Class<?>... types);
  java.lang.reflect.Method getMethod(String name, Class<?>... types); java.lang.reflect.Method getDeclaredMethod(String name, Class<?>... types);
  java.lang.reflect.Field getField(String name); java.lang.reflect.Field getDeclaredField(String name);
  java.net.URL getResource(String name); InputStream getResourceAsStream(String name); static Class<?> forName(String name);
}
class ClassLoader { Class<?> loadClass(String name); java.net.URL getResource(String name); InputStream getResourceAsStream(String name); }
class ClassValue<T> { T get(Class<?> type); }

class String implements CharSequence, Comparable<String>, Serializable {
  static String valueOf(Object value); static String format(Object first, Object... values); static String join(CharSequence joint, Object... parts);
  String formatted(Object... values); String concat(String more); String repeat(int times); String intern();
  String substring(int from); String substring(int from, int to); String trim(); String strip(); String stripLeading(); String stripTrailing();
  String toLowerCase(); String toLowerCase(Locale locale); String toUpperCase(); String toUpperCase(Locale locale);
  String replace(Object old, Object fresh); String replaceAll(String pattern, String fresh); String replaceFirst(String pattern, String fresh);
  String[] split(String pattern); String[] split(String pattern, int limit); Stream<String> lines(); char[] toCharArray();
  byte[] getBytes(); byte[] getBytes(Object charset); int codePointAt(int at); int compareToIgnoreCase(String other);
  int indexOf(Object part); int indexOf(Object part, int from); int lastIndexOf(Object part); int lastIndexOf(Object part, int from);
  boolean contains(CharSequence part); boolean startsWith(String part); boolean endsWith(String part); boolean matches(String pattern);
  boolean isBlank(); boolean equalsIgnoreCase(String other); <R> R transform(Function<String, R> change);
}
class StringBuilder implements CharSequence, Appendable, Comparable<StringBuilder>, Serializable {
  StringBuilder append(Object value); StringBuilder append(Object value, int from, int to); StringBuilder insert(int at, Object value);
  StringBuilder reverse(); StringBuilder delete(int from, int to); String substring(int from); String substring(int from, int to);
}
class StringBuffer implements CharSequence, Appendable, Comparable<StringBuffer>, Serializable { StringBuffer append(Object value); }

class Number implements Serializable { byte byteValue(); short shortValue(); int intValue(); long longValue(); float floatValue(); double doubleValue(); }
class Boolean implements Comparable<Boolean>, Serializable {
  static Boolean TRUE, FALSE; static Boolean valueOf(Object value); static boolean parseBoolean(String text); static String toString(boolean value); boolean booleanValue();
}
class Character implements Comparable<Character>, Serializable {
  static char MIN_VALUE, MAX_VALUE; static Character valueOf(char value); static String toString(int value); char charValue();
  static char toLowerCase(char value); static int toLowerCase(int value); static char toUpperCase(char value); static int toUpperCase(int value);
}
class Byte extends Number implements Comparable<Byte> { static byte MIN_VALUE, MAX_VALUE; static Byte valueOf(Object value); static byte parseByte(String text); }
class Short extends Number implements Comparable<Short> { static short MIN_VALUE, MAX_VALUE; static Short valueOf(Object value); static short parseShort(String text); }
class Integer extends Number implements Comparable<Integer> {
  static int MIN_VALUE, MAX_VALUE, SIZE, BYTES; static Integer valueOf(Object value); static int parseInt(String text); static int parseInt(String text, int radix);
  static String toString(int value); static String toString(int value, int radix); static String toHexString(int value); static int compare(int a, int b);
}
class Long extends Number implements Comparable<Long> {
  static long MIN_VALUE, MAX_VALUE; static int SIZE, BYTES; static Long valueOf(Object value); static long parseLong(String text); static long parseLong(String text, int radix);
  static String toString(long value); static String toHexString(long value); static int compare(long a, long b);
}
class Float extends Number implements Comparable<Float> {
  static float MIN_VALUE, MAX_VALUE, NaN, POSITIVE_INFINITY, NEGATIVE_INFINITY; static Float valueOf(Object value); static float parseFloat(String text);
  static String toString(float value); static int floatToIntBits(float value); static int floatToRawIntBits(float value); static float intBitsToFloat(int bits);
}
class Double extends Number implements Comparable<Double> {
  static double MIN_VALUE, MAX_VALUE, NaN, POSITIVE_INFINITY, NEGATIVE_INFINITY; static Double valueOf(Object value); static double parseDouble(String text);
  static String toString(double value); static long doubleToLongBits(double value); static long doubleToRawLongBits(double value); static double longBitsToDouble(long bits);
}
class Math {
  static double PI, E;
  static int min(int a, int b); static long min(long a, long b); static float min(float a, float b); static double min(double a, double b);
  static int max(int a, int b); static long max(long a, long b); static float max(float a, float b); static double max(double a, double b);
  static int abs(int a); static long abs(long a); static float abs(float a); static double abs(double a);
  static int addExact(int a, int b); static long addExact(long a, long b); static int multiplyExact(int a, int b); static long multiplyExact(long a, long b);
  static int round(float a); static long round(double a); static int toIntExact(long a); static double random();
  static double floor(double a); static double ceil(double a); static double sqrt(double a); static double pow(double a, double b);
  static double log(double a); static double exp(double a); static double sin(double a); static double cos(double a);
}
class System {
  static PrintStream out, err; static InputStream in; static long currentTimeMillis(); static long nanoTime(); static int identityHashCode(Object value);
  static String getProperty(String name); static String getProperty(String name, String fallback); static Properties getProperties();
  static String getenv(String name); static Map<String, String> getenv(); static String lineSeparator();
}
class Thread implements Runnable { static Thread currentThread(); String getName(); long getId(); ClassLoader getContextClassLoader(); void run(); void start(); void interrupt(); }
class ThreadLocal<T> { T get(); void set(T value); static <S> ThreadLocal<S> withInitial(Supplier<S> initial); }
class InheritableThreadLocal<T> extends ThreadLocal<T> {}

class Throwable implements Serializable {
  String getMessage(); String getLocalizedMessage(); Throwable getCause(); Throwable initCause(Throwable cause); Throwable[] getSuppressed();
}
class Error extends Throwable {}
class AssertionError extends Error {}
class InternalError extends Error {}
class Exception extends Throwable {}
class InterruptedException extends Exception {}
class ReflectiveOperationException extends Exception {}
class ClassNotFoundException extends ReflectiveOperationException {}
class IllegalAccessException extends ReflectiveOperationException {}
class NoSuchMethodException extends ReflectiveOperationException {}
class RuntimeException extends Exception {}
class ArithmeticException extends RuntimeException {}
class ClassCastException extends RuntimeException {}
class IllegalArgumentException extends RuntimeException {}
class IllegalStateException extends RuntimeException {}
class IndexOutOfBoundsException extends RuntimeException {}
class NullPointerException extends RuntimeException {}
class NumberFormatException extends IllegalArgumentException {}
class SecurityException extends RuntimeException {}
class UnsupportedOperationException extends RuntimeException {}
