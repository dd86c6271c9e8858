package java.math;

class BigInteger extends Number implements Comparable<BigInteger> {
  static BigInteger ZERO, ONE, TEN; static BigInteger valueOf(long value); BigInteger negate(); BigInteger abs();
  BigInteger add(BigInteger other); BigInteger subtract(BigInteger other); BigInteger multiply(BigInteger other); BigInteger divide(BigInteger other);
}
class BigDecimal extends Number implements Comparable<BigDecimal> {
  static BigDecimal ZERO, ONE, TEN; static BigDecimal valueOf(double value); BigDecimal negate(); BigDecimal abs(); BigDecimal setScale(int scale, Object... rounding);
  BigDecimal add(BigDecimal other); BigDecimal subtract(BigDecimal other); BigDecimal multiply(BigDecimal other); BigDecimal divide(BigDecimal other, Object... rounding);
}
