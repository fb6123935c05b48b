package org.pithmirror.site.text;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;

/**
 * The words of a text as search compares them. The site's {@code words.js} folds a query the same
 * way.
 */
public final class Words {
  private static final String SPECIAL =
      "\u00df\u00f8\u0142\u0111\u00f0\u00fe\u00e6\u0153\u0131\u03c2";
  private static final List<String> PLAIN =
      List.of("ss", "o", "l", "d", "d", "th", "ae", "oe", "i", "\u03c3");

  private Words() {}

  /** Lower case and without accents, each word followed by one space. */
  public static String fold(String tex) {
    String text = tex.indexOf('\\') < 0 ? tex : Tex.toUnicode(tex);
    char[] ascii = new char[text.length() + 1];
    int length = 0;
    for (int i = 0; i <= text.length(); i++) {
      char next = i < text.length() ? text.charAt(i) : ' ';
      if (next >= 0x80) {
        return foldUnicode(text);
      }
      if ((next >= 'a' && next <= 'z') || (next >= '0' && next <= '9')) {
        ascii[length++] = next;
      } else if (next >= 'A' && next <= 'Z') {
        ascii[length++] = (char) (next + ('a' - 'A'));
      } else if (length > 0 && ascii[length - 1] != ' ') {
        ascii[length++] = ' ';
      }
    }
    return new String(ascii, 0, length);
  }

  private static String foldUnicode(String text) {
    StringBuilder words = new StringBuilder();
    (Normalizer.normalize(text, Normalizer.Form.NFKD).toLowerCase(Locale.ROOT) + " ")
        .codePoints()
        .forEach(
            next -> {
              int special = SPECIAL.indexOf(next);
              if (special >= 0) {
                words.append(PLAIN.get(special));
              } else if (Character.isLetterOrDigit(next)) {
                words.appendCodePoint(next);
              } else if (!isMark(next)
                  && words.length() > 0
                  && words.charAt(words.length() - 1) != ' ') {
                words.append(' ');
              }
            });
    return words.toString();
  }

  private static boolean isMark(int codePoint) {
    int type = Character.getType(codePoint);
    return type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK
        || type == Character.ENCLOSING_MARK;
  }
}
