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
    return Sha256.of(collapse(text.toLowerCase(Locale.ROOT)).getBytes(UTF_8));
  }

  static String collapse(String text) {
    StringBuilder collapsed = new StringBuilder(text.length());
    boolean gap = false;
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (Character.isWhitespace(next) || Character.isSpaceChar(next) || next == 0x85) {
        gap = collapsed.length() > 0;
      } else {
        collapsed.append(gap ? " " : "").append(next);
        gap = false;
      }
    }
    return collapsed.toString();
  }
}
