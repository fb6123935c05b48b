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
    char[] letters = text.toCharArray();
    int length = 0;
    boolean gap = false;
    for (char next : letters) {
      if (isSpace(next)) {
        gap = length > 0;
      } else {
        if (gap) {
          letters[length++] = ' ';
        }
        letters[length++] = next;
        gap = false;
      }
    }
    return new String(letters, 0, length);
  }

  private static boolean isSpace(char next) {
    return (next <= ' ' || next >= 0x85)
        && (Character.isWhitespace(next) || Character.isSpaceChar(next) || next == 0x85);
  }
}
