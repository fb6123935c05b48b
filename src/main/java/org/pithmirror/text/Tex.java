package org.pithmirror.text;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Splits raw TeX into formulas and text, and makes it readable. The site's {@code typeset.js} does
 * the same, and both run the same test vectors.
 */
public final class Tex {
  private static final int LONGEST_FORMULA = 1000;
  private static final List<String> OPENERS = List.of("$$", "$", "\\(", "\\[");
  private static final List<String> CLOSERS = List.of("$$", "$", "\\)", "\\]");

  private static final Pattern WORD = Pattern.compile("[A-Za-z][a-z]+[.,;:]?");
  private static final int PROSE_WORDS = 3;
  private static final int PROSE_LETTERS = 10;

  private Tex() {}

  /**
   * A formula keeps its delimiters.
   *
   * @param source its part of {@link #toUnicode}
   * @param text its part of {@link #readable}
   */
  record Span(String source, String text, boolean isFormula) {
    static Span of(String text) {
      return new Span(text, text, false);
    }
  }

  /** Only accents and special letters as Unicode, which is all that a name needs. */
  public static String toUnicode(String tex) {
    return tex.indexOf('\\') < 0 ? Text.clean(tex) : join(letters(Text.clean(tex)), Span::source);
  }

  /** With all but its formulas converted. */
  public static String readable(String tex) {
    return join(spans(tex), Span::text);
  }

  /** For where nothing renders a formula: those that Unicode can spell are converted too. */
  public static String plain(String tex) {
    return spell(tex, FormulaText.PLAIN);
  }

  static String spell(String tex, FormulaText style) {
    return join(spans(tex), span -> span.isFormula() ? style.of(span.text()) : span.text());
  }

  static String join(List<Span> spans, Function<Span, String> part) {
    if (spans.size() == 1) {
      return part.apply(spans.get(0));
    }
    StringBuilder text = new StringBuilder();
    spans.forEach(span -> text.append(part.apply(span)));
    return text.toString();
  }

  static List<Span> spans(String tex) {
    String text = Text.clean(tex);
    List<Span> spans = Text.hasAny(text, "\\$") ? letters(text) : List.of(Span.of(text));
    for (Span span : spans) {
      if (!span.isFormula()
          && (Text.hasAny(span.source(), "\\{~`") || span.source().contains("--"))) {
        return Typography.apply(spans);
      }
    }
    return spans;
  }

  /** For text that was cut short: drops an unfinished formula or command from its end. */
  static String withoutCutEnd(String tex) {
    String text = Text.clean(tex);
    if (!Text.hasAny(text, "\\$")) {
      return text;
    }
    List<Span> spans = split(text);
    int end = text.length() - spans.get(spans.size() - 1).source().length();
    while (end < text.length() && !isCutAt(text, end)) {
      end += text.charAt(end) == '\\' ? 2 : 1;
    }
    return Text.clean(text.substring(0, Math.min(end, text.length())));
  }

  private static boolean isCutAt(String text, int start) {
    if (text.length() - start > LONGEST_FORMULA || "\\$".indexOf(text.charAt(start)) < 0) {
      return false;
    }
    String rest = text.substring(start + 1);
    if (text.charAt(start) == '\\') {
      return openerAt(text, start) >= 0 || rest.chars().allMatch(c -> Formula.isLetter((char) c));
    }
    boolean isPrice =
        rest.indexOf(' ') > 0 && isDigit(rest.charAt(0)) && !Text.hasAny(rest, "\\^_={");
    return !isPrice && !isProse(rest);
  }

  private static List<Span> letters(String text) {
    List<Span> spans = split(text);
    spans.replaceAll(span -> span.isFormula() ? span : Span.of(TexLetters.convert(span.source())));
    return spans;
  }

  private static List<Span> split(String text) {
    List<Span> spans = new ArrayList<>();
    int[] searched = new int[CLOSERS.size()];
    int start = 0;
    for (int i = 0; i < text.length(); ) {
      int end = formulaEnd(text, i, searched);
      if (end < 0) {
        i += text.charAt(i) == '\\' || text.startsWith("$$", i) ? 2 : 1;
        continue;
      }
      String formula = text.substring(i, end);
      spans.add(Span.of(text.substring(start, i)));
      spans.add(new Span(formula, formula, true));
      start = end;
      i = end;
    }
    spans.add(Span.of(text.substring(start)));
    return spans;
  }

  private static int openerAt(String text, int open) {
    char first = text.charAt(open);
    for (int kind = 0; (first == '$' || first == '\\') && kind < OPENERS.size(); kind++) {
      if (text.startsWith(OPENERS.get(kind), open)) {
        return kind;
      }
    }
    return -1;
  }

  /**
   * Where the formula that opens here ends, or -1 if none opens here or it never closes.
   *
   * @param searched how far each closer has been sought in vain, so that no text is searched twice
   */
  private static int formulaEnd(String text, int open, int[] searched) {
    int kind = openerAt(text, open);
    if (kind < 0) {
      return -1;
    }
    String closer = CLOSERS.get(kind);
    int body = open + closer.length();
    int limit = Math.min(text.length(), body + LONGEST_FORMULA);
    int i = Math.max(body, searched[kind]);
    while (i < limit && !text.startsWith(closer, i)) {
      i += text.charAt(i) == '\\' ? 2 : 1;
    }
    searched[kind] = i;
    boolean isFormula =
        i < limit
            && i > body
            && !(closer.equals("$")
                && (isPrice(text, body, i) || isProse(text.substring(body, i))));
    return isFormula ? i + closer.length() : -1;
  }

  /**
   * A run of plain words outside any braces shows that a {@code $} has lost its partner. Short runs
   * such as "dx dy dz" do not.
   */
  private static boolean isProse(String body) {
    if (body.length() < PROSE_LETTERS) {
      return false;
    }
    int depth = 0;
    int words = 0;
    int letters = 0;
    for (String token : body.split(" ", -1)) {
      boolean isWord = depth <= 0 && WORD.matcher(token).matches();
      words = isWord ? words + 1 : 0;
      letters = isWord ? letters + token.length() : 0;
      if (words >= PROSE_WORDS && letters >= PROSE_LETTERS) {
        return true;
      }
      for (int i = 0; i < token.length(); i++) {
        depth += token.charAt(i) == '{' ? 1 : token.charAt(i) == '}' ? -1 : 0;
      }
    }
    return false;
  }

  /** As in "$5 and $10", or "$5-$10". */
  private static boolean isPrice(String text, int body, int close) {
    boolean digitFollows = close + 1 < text.length() && isDigit(text.charAt(close + 1));
    boolean spaceBefore = text.charAt(close - 1) == ' ';
    return isDigit(text.charAt(body))
        && (Text.hasAny(text.substring(body, close), "\\^_={")
            ? digitFollows && spaceBefore
            : digitFollows || spaceBefore);
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
