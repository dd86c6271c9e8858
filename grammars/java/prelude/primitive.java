package primitive;

// Stand-ins for the types that Java writes with keywords and brackets.
class Array<Element> implements Cloneable, java.io.Serializable { int length; Element[] clone(); }
class Boolean {}
class Byte {}
class Char {}
class Short {}
class Int {}
class Long {}
class Float {}
class Double {}
class Void {}
