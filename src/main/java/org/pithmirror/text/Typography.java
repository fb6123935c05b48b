package org.pithmirror.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.pithmirror.json.JsonObject;

/**
 * Converts symbols, dashes, quotes, ties, braces and font commands outside formulas. Each group of
 * a rule's pattern is one piece, and the rule's {@code as} says what it shows as:
 *
 * <ul>
 *   <li>{@code @same} or {@code @formula}: itself, out of the reach of later rules
 *   <li>{@code @symbol}: the character of the command in it, if the table has one
 *   <li>any other text, in which {@code *} stands for the piece's last letter
 * </ul>
 *
 * Patterns see a formula as a run of U+0001, and a converted piece as a run of U+0002.
 */
final class Typography {
  private static final char FORMULA = 1;
  private static final char DONE = 2;
  private static final List<Rule> RULES =
      TexTable.JSON.objects("typography").stream().map(Rule::of).toList();

  /**
   * A match must start where the text has {@code on}, or one character before. More passes reach
   * into nested braces.
   */
  private record Rule(String on, Pattern pattern, List<String> as, int passes) {
    static Rule of(JsonObject json) {
      return new Rule(
          json.text("on"),
          Pattern.compile(json.text("pattern")),
          json.strings("as"),
          json.integer("passes", 1));
    }
  }

  private final String text;
  private final char[] masked;
  private final SortedMap<Integer, Tex.Span> pieces = new TreeMap<>();

  private Typography(List<Tex.Span> spans) {
    text = Tex.join(spans, Tex.Span::source);
    masked = text.toCharArray();
    int start = 0;
    for (Tex.Span span : spans) {
      if (span.isFormula()) {
        put(start, span);
      }
      start += span.source().length();
    }
  }

  /** The same source, cut so that each conversion is a span of its own. */
  static List<Tex.Span> apply(List<Tex.Span> spans) {
    Typography typography = new Typography(spans);
    String seen = new String(typography.masked);
    for (Rule rule : RULES) {
      for (int pass = 0; pass < rule.passes() && typography.apply(rule, seen); pass++) {
        seen = new String(typography.masked);
      }
    }
    return typography.spans();
  }

  /** Whether anything was converted. */
  private boolean apply(Rule rule, String seen) {
    boolean converted = false;
    Matcher match = rule.pattern().matcher(seen);
    for (int from = 0; Text.findAtMark(match, seen, rule.on(), from); from = match.end()) {
      converted |= convert(rule, match);
    }
    return converted;
  }

  private boolean convert(Rule rule, Matcher match) {
    boolean converted = false;
    for (int group = 1; group <= match.groupCount(); group++) {
      if (match.start(group) >= 0) {
        String source = text.substring(match.start(group), match.end(group));
        String as = rule.as().get(group - 1);
        String shown = shown(source, as);
        if (shown != null) {
          put(match.start(group), new Tex.Span(source, shown, as.equals("@formula")));
          converted = true;
        }
      }
    }
    return converted;
  }

  private void put(int start, Tex.Span piece) {
    int end = start + piece.source().length();
    pieces.subMap(start, end).clear();
    pieces.put(start, piece);
    Arrays.fill(masked, start, end, piece.isFormula() ? FORMULA : DONE);
  }

  private static @Nullable String shown(String source, String as) {
    return switch (as) {
      case "@same", "@formula" -> source;
      case "@symbol" -> symbol(letters(source));
      default ->
          as.startsWith("*")
              ? letters(source).charAt(letters(source).length() - 1) + as.substring(1)
              : as;
    };
  }

  private static @Nullable String symbol(String command) {
    String sign = TexTable.SIGNS.get(command);
    String standard = TexTable.MACROS.getOrDefault(command, "\\" + command).substring(1);
    return sign == null ? TexTable.SYMBOLS.get(standard) : sign;
  }

  private static String letters(String source) {
    return source.replace("\\", "").replace("{", "").replace("}", "");
  }

  private List<Tex.Span> spans() {
    List<Tex.Span> spans = new ArrayList<>();
    int done = 0;
    for (Map.Entry<Integer, Tex.Span> piece : pieces.entrySet()) {
      spans.add(Tex.Span.of(text.substring(done, piece.getKey())));
      spans.add(piece.getValue());
      done = piece.getKey() + piece.getValue().source().length();
    }
    spans.add(Tex.Span.of(text.substring(done)));
    return spans;
  }
}
