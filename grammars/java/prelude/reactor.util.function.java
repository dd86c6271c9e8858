package reactor.util.function;

class Tuple2<A, B> { A getT1(); B getT2(); }
class Tuple3<A, B, C> extends Tuple2<A, B> { C getT3(); }
class Tuples { static <A, B> Tuple2<A, B> of(A a, B b); static <A, B, C> Tuple3<A, B, C> of(A a, B b, C c); }
