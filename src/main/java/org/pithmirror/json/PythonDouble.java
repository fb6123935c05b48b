package org.pithmirror.json;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.MathContext;

/** Writes a finite double as Python's {@code repr} does. */
final class PythonDouble {
  private PythonDouble() {}

  static String repr(double value) {
    String sign = Double.doubleToRawLongBits(value) < 0 ? "-" : "";
    if (value == 0) {
      return sign + "0.0";
    }
    BigDecimal shortest = shortest(Math.abs(value));
    String digits = shortest.unscaledValue().toString();
    int exponent = digits.length() - 1 - shortest.scale();
    if (exponent >= -4 && exponent < 16) {
      return sign + shortest.toPlainString() + (shortest.scale() <= 0 ? ".0" : "");
    }
    String fraction = digits.length() > 1 ? "." + digits.substring(1) : "";
    int size = Math.abs(exponent);
    return sign
        + digits.charAt(0)
        + fraction
        + (exponent < 0 ? "e-" : "e+")
        + (size < 10 ? "0" : "")
        + size;
  }

  private static BigDecimal shortest(double positive) {
    BigDecimal digits = new BigDecimal(NumberOutput.toString(positive, true)).stripTrailingZeros();
    // Java's format always has two digits and picks the closest pair, even where one would do.
    if (digits.precision() == 2) {
      BigDecimal single = new BigDecimal(positive).round(new MathContext(1));
      if (Double.parseDouble(single.toString()) == positive) {
        return single.stripTrailingZeros();
      }
    }
    return digits;
  }
}
