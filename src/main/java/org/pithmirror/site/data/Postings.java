package org.pithmirror.site.data;

import java.util.Arrays;

/** Numbers that came, and the complements of those that went. */
final class Postings {
  private static final String DIGITS =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

  private long[] values = new long[2];
  private int count;

  void add(long value) {
    values = count == values.length ? Arrays.copyOf(values, 2 * count) : values;
    values[count++] = value;
  }

  /** Those that came less those that went, ascending. Two papers may have the same posting. */
  long[] net() {
    Arrays.sort(values, 0, count);
    int firstCame = 0;
    while (firstCame < count && values[firstCame] < 0) {
      firstCame++;
    }
    int end = firstCame;
    for (int came = firstCame, went = firstCame - 1; came < count; came++) {
      if (went >= 0 && ~values[went] == values[came]) {
        went--;
      } else {
        values[end++] = values[came];
      }
    }
    return Arrays.copyOfRange(values, firstCame, end);
  }

  /** Five bits a digit, low bits first, with 32 added while more follow. */
  static void pack(long number, StringBuilder text) {
    long rest = number;
    for (; rest >= 32; rest >>= 5) {
      text.append(DIGITS.charAt(32 + (int) (rest & 31)));
    }
    text.append(DIGITS.charAt((int) rest));
  }
}
