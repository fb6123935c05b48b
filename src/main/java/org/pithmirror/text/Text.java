package org.pithmirror.text;

import java.util.Set;
import java.util.regex.Matcher;

/** Plain text that is safe to show. */
public final class Text {
  private Text() {}

  /**
   * One line, without control characters (XML cannot carry them, and terminals obey them) or
   * direction overrides (which can reverse the text around them).
   */
  public static String clean(String text) {
    if (isClean(text)) {
      return text;
    }
    StringBuilder line = new StringBuilder(text.length());
    boolean gap = false;
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next == ' ' || isUnwanted(next)) {
        gap = line.length() > 0;
      } else {
        line.append(gap ? " " : "").append(next);
        gap = false;
      }
    }
    return line.toString();
  }

  public static String shorten(String text, int length) {
    if (text.length() <= length) {
      return text;
    }
    int space = text.lastIndexOf(' ', length);
    int end =
        space > length / 2
            ? space
            : Character.isLowSurrogate(text.charAt(length)) ? length - 1 : length;
    return text.substring(0, end) + "\u2026";
  }

  /** Escapes for the content of an HTML or XML element, but not for an attribute. */
  public static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }

  static boolean hasAny(String text, String characters) {
    for (int i = 0; i < characters.length(); i++) {
      if (text.indexOf(characters.charAt(i)) >= 0) {
        return true;
      }
    }
    return false;
  }

  /**
   * As {@link Matcher#find(int)}, for a pattern whose matches start at the mark or one character
   * before it. It is tried only there, which is far quicker.
   */
  static boolean findAtMark(Matcher match, String text, String mark, int from) {
    match.useTransparentBounds(true);
    for (int at = text.indexOf(mark, from); at >= 0; at = text.indexOf(mark, at + 1)) {
      if ((at > from && match.region(at - 1, text.length()).lookingAt())
          || match.region(at, text.length()).lookingAt()) {
        return true;
      }
    }
    return false;
  }

  static Set<String> wordSet(String words) {
    return Set.of(words.strip().split("\\s+"));
  }

  public static boolean isUnwanted(char c) {
    return c < ' '
        || (c >= 0x7f
            && (c <= 0x9f
                || (c >= 0x2028 && c <= 0x202e)
                || (c >= 0x2066 && c <= 0x2069)
                || c >= 0xfffe));
  }

  private static boolean isClean(String text) {
    char previous = ' ';
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (isUnwanted(next) || (next == ' ' && previous == ' ')) {
        return false;
      }
      previous = next;
    }
    return previous != ' ';
  }
}
