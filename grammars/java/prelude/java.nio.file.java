package java.nio.file;

import java.io.*;
import java.util.*;
import java.util.stream.*;

interface Path extends Comparable<Path>, Iterable<Path> {
  static Path of(Object first, String... more); Path resolve(Object other); Path relativize(Path other); Path normalize();
  Path getParent(); Path getFileName(); Path toAbsolutePath(); File toFile(); java.net.URI toUri();
}
class Paths { static Path get(Object first, String... more); }
class Files {
  static String readString(Path file, Object... options); static byte[] readAllBytes(Path file); static List<String> readAllLines(Path file, Object... options);
  static Stream<String> lines(Path file, Object... options); static Stream<Path> list(Path folder); static Stream<Path> walk(Path folder, Object... options);
  static InputStream newInputStream(Path file, Object... options); static OutputStream newOutputStream(Path file, Object... options);
  static BufferedReader newBufferedReader(Path file, Object... options); static BufferedWriter newBufferedWriter(Path file, Object... options);
}
