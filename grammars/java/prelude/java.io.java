package java.io;

interface Serializable {}
interface Flushable { void flush(); }
interface Closeable extends AutoCloseable { void close(); }
class IOException extends Exception {}
class EOFException extends IOException {}
class FileNotFoundException extends IOException {}
class UncheckedIOException extends RuntimeException {}
class File implements Comparable<File>, Serializable {
  String getName(); String getPath(); String getAbsolutePath(); String getCanonicalPath(); String getParent(); long length();
  File getParentFile(); File getAbsoluteFile(); File getCanonicalFile(); File[] listFiles(); java.nio.file.Path toPath(); java.net.URI toURI();
}
class InputStream implements Closeable { int read(); int read(byte[] into); int read(byte[] into, int from, int count); byte[] readAllBytes(); long skip(long count); int available(); }
class FilterInputStream extends InputStream { InputStream in; }
class BufferedInputStream extends FilterInputStream {}
class ByteArrayInputStream extends InputStream {}
class FileInputStream extends InputStream {}
class OutputStream implements Closeable, Flushable { void write(int value); void write(byte[] bytes); void write(byte[] bytes, int from, int count); }
class FilterOutputStream extends OutputStream { OutputStream out; }
class BufferedOutputStream extends FilterOutputStream {}
class PrintStream extends FilterOutputStream implements Appendable {}
class ByteArrayOutputStream extends OutputStream { byte[] toByteArray(); int size(); }
class FileOutputStream extends OutputStream {}
class Reader implements Closeable { int read(); int read(char[] into); int read(char[] into, int from, int count); }
class BufferedReader extends Reader { String readLine(); java.util.stream.Stream<String> lines(); }
class InputStreamReader extends Reader {}
class FileReader extends InputStreamReader {}
class StringReader extends Reader {}
class Writer implements Appendable, Closeable, Flushable {
  void write(int value); void write(char[] text); void write(String text); void write(char[] text, int from, int count); void write(String text, int from, int count);
}
class BufferedWriter extends Writer {}
class OutputStreamWriter extends Writer {}
class FileWriter extends OutputStreamWriter {}
class PrintWriter extends Writer {}
class StringWriter extends Writer {}
