package java.nio;

class Buffer { int remaining(); int position(); int limit(); int capacity(); boolean hasRemaining(); }
class CharBuffer extends Buffer implements CharSequence, Appendable, Comparable<CharBuffer> { static CharBuffer wrap(Object text); static CharBuffer allocate(int size); }
class ByteBuffer extends Buffer implements Comparable<ByteBuffer> {
  static ByteBuffer allocate(int size); static ByteBuffer allocateDirect(int size); static ByteBuffer wrap(byte[] bytes); static ByteBuffer wrap(byte[] bytes, int from, int count);
  ByteBuffer slice(); ByteBuffer duplicate(); ByteBuffer asReadOnlyBuffer(); ByteBuffer flip(); byte[] array();
  byte get(); byte get(int at); short getShort(); char getChar(); int getInt(); long getLong();
}
