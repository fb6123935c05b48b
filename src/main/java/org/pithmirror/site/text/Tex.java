package org.pithmirror.site.text;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Splits raw TeX into formulas and text. The site's {@code tex.js} does the same, and a browser
 * test holds them together.
 */
public final class Tex {
  /** Bounds the search for a closing delimiter, which would otherwise take quadratic time. */
  private static final int LONGEST_FORMULA = 1000;

  private Tex() {}

  /** A formula keeps its delimiters, so that it reads as its source until it is rendered. */
  public record Span(String text, boolean isFormula) {}

  /** Accents and special letters as Unicode, with formulas left as they are. */
  public static String toUnicode(String tex) {
    return tex.indexOf('\\') < 0 ? Text.clean(tex) : join(spans(tex));
  }

  static String join(List<Span> spans) {
    return spans.stream().map(Span::text).collect(Collectors.joining());
  }

  static List<Span> spans(String tex) {
    String text = Text.clean(tex);
    if (text.indexOf('\\') < 0 && text.indexOf('$') < 0) {
      return List.of(new Span(text, false));
    }
    List<Span> spans = new ArrayList<>();
    int start = 0;
    for (int i = 0; i < text.length(); ) {
      int end = formulaEnd(text, i);
      if (end < 0) {
        i += text.charAt(i) == '\\' || text.startsWith("$$", i) ? 2 : 1;
        continue;
      }
      spans.add(new Span(TexLetters.convert(text.substring(start, i)), false));
      spans.add(new Span(text.substring(i, end), true));
      start = end;
      i = end;
    }
    spans.add(new Span(TexLetters.convert(text.substring(start)), false));
    return spans;
  }

  /** Where the formula that opens here ends, or -1 if none opens here or it never closes. */
  private static int formulaEnd(String text, int open) {
    String closer =
        text.startsWith("$$", open)
            ? "$$"
            : text.charAt(open) == '$'
                ? "$"
                : text.startsWith("\\(", open) ? "\\)" : text.startsWith("\\[", open) ? "\\]" : "";
    if (closer.isEmpty()) {
      return -1;
    }
    int body = open + closer.length();
    for (int i = body;
        i < Math.min(text.length(), body + LONGEST_FORMULA);
        i += text.charAt(i) == '\\' ? 2 : 1) {
      if (text.startsWith(closer, i)) {
        return i == body || (closer.equals("$") && isPrice(text, body, i))
            ? -1
            : i + closer.length();
      }
    }
    return -1;
  }

  /** As in "$5 and $10", or "$5-$10". */
  private static boolean isPrice(String text, int body, int close) {
    boolean digitFollows = close + 1 < text.length() && isDigit(text.charAt(close + 1));
    boolean noTex = text.substring(body, close).chars().noneMatch(c -> "\\^_={".indexOf(c) >= 0);
    boolean spaceBefore = text.charAt(close - 1) == ' ';
    return isDigit(text.charAt(body))
        && (noTex ? digitFollows || spaceBefore : digitFollows && spaceBefore);
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
