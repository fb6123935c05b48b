package org.pithmirror.format;

import java.util.List;
import java.util.stream.IntStream;
import org.pithmirror.protocol.PithId;

/** The beginnings of IDs, by which a mirror's lists are cut into files. */
public final class IdPrefixes {
  /** In the order in which IDs sort. */
  private static final String DIGITS = "234567ABCDEFGHIJKLMNOPQRSTUVWXYZ";

  private IdPrefixes() {}

  /** In order. */
  public static List<String> ofLength(int length) {
    return IntStream.range(0, 1 << (5 * length)).mapToObj(bits -> of(bits, length)).toList();
  }

  /** The characters that have these {@link PithId#leadingBits}. */
  public static String of(long bits, int length) {
    StringBuilder prefix = new StringBuilder();
    for (int shift = 5 * (length - 1); shift >= 0; shift -= 5) {
      prefix.append(DIGITS.charAt((int) (bits >> shift) & 31));
    }
    return prefix.toString();
  }
}
