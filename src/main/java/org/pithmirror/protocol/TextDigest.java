package org.pithmirror.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;

/**
 * The digest of a title or an abstract: lower case, with white space collapsed as Python's {@code
 * split} does.
 */
public final class TextDigest {
  private TextDigest() {}

  public static Sha256 of(String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    StringBuilder collapsed = new StringBuilder(lower.length());
    boolean gap = false;
    for (int i = 0; i < lower.length(); i++) {
      char next = lower.charAt(i);
      if (Character.isWhitespace(next) || Character.isSpaceChar(next) || next == 0x85) {
        gap = collapsed.length() > 0;
      } else {
        collapsed.append(gap ? " " : "").append(next);
        gap = false;
      }
    }
    return Sha256.of(collapsed.toString().getBytes(UTF_8));
  }
}
