package org.pithmirror.text;

import java.util.ArrayList;
import java.util.List;

/** Cuts an author string at its commas, and tells what the order of the pieces shows. */
final class AuthorPieces {
  private AuthorPieces() {}

  static List<String> atEveryComma(String text) {
    return cut(text, false);
  }

  /** An affiliation stays whole, unless the brackets do not pair. */
  static List<String> outsideBrackets(String text) {
    return cut(text, pair(text));
  }

  /** The registry cuts even TeX's thin space, {@code \,}, and then puts a space after it. */
  static String withoutThinSpaces(String text, boolean wasCut) {
    return text.indexOf('\\') < 0
        ? text
        : text.replace("\\, ", wasCut ? ", " : " ").replace("\\,", " ");
  }

  /** Only plain letters count against it, as we do not know how the registry sorts the rest. */
  static boolean couldBeSorted(List<String> pieces) {
    for (int i = 1; i < pieces.size(); i++) {
      if (isAfter(pieces.get(i - 1), pieces.get(i))) {
        return false;
      }
    }
    return true;
  }

  private static boolean isAfter(String first, String second) {
    for (int i = 0, j = 0; i < first.length() && j < second.length(); i++, j++) {
      i += first.charAt(i) == ' ' ? 1 : 0;
      j += second.charAt(j) == ' ' ? 1 : 0;
      char one = Character.toLowerCase(first.charAt(i));
      char other = Character.toLowerCase(second.charAt(j));
      if (one != other) {
        return Formula.isLetter(one) && Formula.isLetter(other) && one > other;
      }
    }
    return false;
  }

  static boolean pair(String text) {
    int depth = 0;
    for (int i = 0; i < text.length() && depth >= 0; i++) {
      depth += step(text.charAt(i));
    }
    return depth == 0;
  }

  static int step(char c) {
    return c == '(' ? 1 : c == ')' ? -1 : 0;
  }

  private static List<String> cut(String text, boolean heedsBrackets) {
    List<String> pieces = new ArrayList<>();
    int depth = 0;
    int start = 0;
    for (int i = 0; i <= text.length(); i++) {
      char next = i < text.length() ? text.charAt(i) : ',';
      depth += heedsBrackets ? step(next) : 0;
      if (next == ',' && depth == 0) {
        String piece = text.substring(start, i).strip();
        if (!piece.isEmpty()) {
          pieces.add(piece);
        }
        start = i + 1;
      }
    }
    return pieces;
  }
}
