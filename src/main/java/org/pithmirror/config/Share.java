package org.pithmirror.config;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Part {@code k} of {@code n} equal parts of the IDs. The site's {@code peers.js} divides them
 * alike.
 */
public record Share(int k, int n) {
  public static final Share ALL = new Share(1, 1);

  /** How many values the first four characters of an ID can have. */
  public static final int VALUES = 1 << 20;

  private static final String DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
  private static final Pattern WRITTEN = Pattern.compile("(\\d{1,7})\\s*/\\s*(\\d{1,7})");

  public Share {
    if (k < 1 || k > n || n > VALUES) {
      throw notAShare(k + "/" + n);
    }
  }

  /**
   * Reads {@code 2/5}, or {@code all}.
   *
   * @throws IllegalArgumentException with the cause, in words for the operator
   */
  public static Share parse(String text) {
    Matcher parts = WRITTEN.matcher(text.strip());
    if (parts.matches()) {
      return new Share(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
    }
    if (text.equals("all")) {
      return ALL;
    }
    throw notAShare(text);
  }

  public boolean holds(String idOrShortForm) {
    long value = 0;
    for (int i = 0; i < 4; i++) {
      value = value * 32 + DIGITS.indexOf(idOrShortForm.charAt(i));
    }
    return value * n / VALUES == k - 1;
  }

  @Override
  public String toString() {
    return k + "/" + n;
  }

  private static IllegalArgumentException notAShare(String text) {
    return new IllegalArgumentException(
        "\""
            + text
            + "\" is not a share. Write 2/5 for the second of five parts; the first is 1/5, and"
            + " there may be up to 1,048,576");
  }
}
