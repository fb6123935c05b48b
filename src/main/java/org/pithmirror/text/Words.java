package org.pithmirror.text;

import java.text.Normalizer;
import java.util.List;

/** Text as search compares it. The site's {@code terms.js} folds a query the same way. */
public final class Words {
  private static final String SPECIAL =
      "\u00df\u00f8\u0142\u0111\u00f0\u00fe\u00e6\u0153\u0131\u03c2";
  private static final List<String> PLAIN =
      List.of("ss", "o", "l", "d", "d", "th", "ae", "oe", "i", "\u03c3");

  private Words() {}

  /** Lower case and without accents, each word followed by one space. */
  public static String fold(String tex) {
    String text = unaccented(tex.indexOf('\\') < 0 ? tex : Tex.toUnicode(tex)) + " ";
    StringBuilder words = new StringBuilder(text.length());
    boolean inWord = false;
    for (int i = 0; i < text.length(); ) {
      int next = text.codePointAt(i);
      i += Character.charCount(next);
      boolean isLetter = Character.isLetterOrDigit(next);
      if (isLetter || inWord) {
        words.appendCodePoint(isLetter ? Character.toLowerCase(next) : ' ');
      }
      inWord = isLetter;
    }
    return words.toString();
  }

  /** Without accents, ligatures or invisible characters such as a soft hyphen. Case is kept. */
  public static String unaccented(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= 0x80) {
        return unaccentedUnicode(text);
      }
    }
    return text;
  }

  private static String unaccentedUnicode(String text) {
    String decomposed = Normalizer.normalize(text, Normalizer.Form.NFKD);
    StringBuilder plain = new StringBuilder(decomposed.length());
    for (int i = 0; i < decomposed.length(); ) {
      int next = decomposed.codePointAt(i);
      i += Character.charCount(next);
      int special = next < 0x80 ? -1 : SPECIAL.indexOf(Character.toLowerCase(next));
      if (special >= 0) {
        plain.append(PLAIN.get(special));
      } else if (!isIgnored(next)) {
        plain.appendCodePoint(next);
      }
    }
    return plain.toString();
  }

  private static boolean isIgnored(int codePoint) {
    int type = Character.getType(codePoint);
    return type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK
        || type == Character.ENCLOSING_MARK
        || type == Character.FORMAT;
  }
}
