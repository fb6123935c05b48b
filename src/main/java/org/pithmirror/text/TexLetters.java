package org.pithmirror.text;

import java.text.Normalizer;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.pithmirror.json.JsonObject;

/** Turns TeX's accents, special letters and simple font commands into Unicode. */
final class TexLetters {
  private static final JsonObject TABLE = TexTable.JSON;
  private static final Pattern STYLE = Pattern.compile(TABLE.text("style_pattern"));
  private static final Pattern ACCENT = Pattern.compile(TABLE.text("accent_pattern"));
  private static final Pattern LETTER = Pattern.compile(TABLE.text("letter_pattern"));

  private static final Pattern GROUPING = Pattern.compile("[\\\\{} ]");

  private TexLetters() {}

  static String convert(String text) {
    String result =
        replace(
            text,
            LETTER,
            match -> {
              String letter = TABLE.object("letters").text(firstGroup(match));
              return letter.isEmpty() ? match.group() : letter;
            });
    // Twice, for letters with two accents, as in Vietnamese.
    for (int pass = 0; pass < 2; pass++) {
      result = replace(result, ACCENT, TexLetters::accented);
    }
    return replace(result, STYLE, TexLetters::firstGroup);
  }

  private static String accented(MatchResult match) {
    String command = GROUPING.matcher(firstGroup(match)).replaceAll("");
    String base = command.substring(1).replace('\u0131', 'i').replace('\u0237', 'j');
    return Normalizer.normalize(
        base + TABLE.object("accents").text(command.substring(0, 1)), Normalizer.Form.NFC);
  }

  /** Every match starts at a backslash or at a brace before one. */
  private static String replace(
      String text, Pattern pattern, Function<MatchResult, String> replacement) {
    if (text.indexOf('\\') < 0) {
      return text;
    }
    Matcher match = pattern.matcher(text);
    StringBuilder result = new StringBuilder(text.length());
    int done = 0;
    for (; Text.findAtMark(match, text, "\\", done); done = match.end()) {
      result.append(text, done, match.start()).append(replacement.apply(match));
    }
    return result.append(text, done, text.length()).toString();
  }

  private static String firstGroup(MatchResult match) {
    return IntStream.rangeClosed(1, match.groupCount())
        .mapToObj(match::group)
        .filter(Objects::nonNull)
        .findFirst()
        .orElseThrow();
  }
}
