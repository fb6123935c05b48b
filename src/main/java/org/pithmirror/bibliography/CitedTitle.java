package org.pithmirror.bibliography;

import java.text.Normalizer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.pithmirror.text.Tex;
import org.pithmirror.text.Words;

/**
 * A title as a reference gives it. It is compared with a signed one letter by letter, since the
 * next paper of a series differs by one. What an exporter may spell out or leave out is optional.
 * The site's {@code check/cited-title.js} does the same, and both run {@code vectors/titles.txt}.
 */
final class CitedTitle {
  /** In the order of Unicode, which has two sigmas. */
  private static final List<String> GREEK =
      List.of(
          ("alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho"
                  + " sigma sigma tau upsilon phi chi psi omega")
              .split(" "));

  private static final Pattern GREEK_COMMAND =
      Pattern.compile("\\\\(?:var|up|text)?(" + String.join("|", GREEK) + ")(?![a-z])");
  private static final Pattern GREEK_LETTER = Pattern.compile("[\u03b1-\u03c9]");
  private static final Pattern ESCAPED_BACKSLASH =
      Pattern.compile("\\$\\\\backslash\\$|\\{\\\\textbackslash\\}|\\\\textbackslash(?:\\{\\}| )?");

  /** Lengths and codes, entities, and the id that a saved web page has in its title. */
  private static final Pattern NO_WORDS =
      Pattern.compile(
          "\\\\(?:raisebox|hspace|unicode)\\{[^{}]*\\}|&#?\\w{2,6};"
              + "|^\\W{0,3}(?:arxiv:)?(?:\\d{4}\\.\\d{4,5}|[a-z-]{2,8}/\\d{7})(?:v\\d+)?");

  private static final Pattern ELL = Pattern.compile("\\\\ell(?![a-z])");
  private static final Pattern TIMES = Pattern.compile("\u00d7|\\\\(?:text)?times(?![a-z])");

  /** What a file in an old encoding has for any letter or sign outside ASCII. */
  private static final char UNKNOWN = '\ufffd';

  private static final Pattern TOKEN =
      Pattern.compile(
          "(?<optional>\\\\[a-z]+|(?:and|sqrt)(?![\\p{L}\\p{N}])|\ufffd)|(?<word>[\\p{L}\\p{N}]+)"
              + "|(?<dollar>\\$)|[:;?!\u2013\u2014]|\\. | [-(\\[]|--");
  private static final int SHORTEST_CUT = 20;

  private final StringBuilder letters = new StringBuilder();

  /** From where each optional part of the letters starts to where it ends. */
  private final Map<Integer, Integer> skips = new HashMap<>();

  private final boolean isCut;

  private CitedTitle(String cited) {
    String text = prepared(cited);
    for (Matcher token = TOKEN.matcher(text); token.find(); ) {
      String part = lettersOf(token);
      if (token.group("optional") != null) {
        skips.put(letters.length(), letters.length() + part.length());
      }
      letters.append(part);
    }
    isCut = text.endsWith("...") && letters.length() >= SHORTEST_CUT;
  }

  /** Absent if the text has no words to compare. */
  static Optional<CitedTitle> of(String tex) {
    return Optional.of(new CitedTitle(tex)).filter(title -> !title.isEnd(title.start()));
  }

  boolean isOf(String signed) {
    BitSet places = start();
    BitSet beforeFormula = null;
    for (Matcher token = TOKEN.matcher(prepared(signed)); token.find(); ) {
      String part = lettersOf(token);
      boolean isDollar = token.group("dollar") != null;
      boolean startsSubtitle = part.isEmpty() && !isDollar && beforeFormula == null;
      if ((startsSubtitle || isCut) && isEnd(places)) {
        return true;
      }
      BitSet next = after(places, part);
      if (token.group("optional") != null) {
        next.or(places);
      } else if (isDollar && beforeFormula == null) {
        beforeFormula = places;
      } else if (isDollar && beforeFormula != null) {
        next.or(beforeFormula);
        beforeFormula = null;
      }
      places = next;
    }
    return isEnd(places);
  }

  private BitSet start() {
    return reach(new BitSet(), 0);
  }

  private boolean isEnd(BitSet places) {
    return places.get(letters.length());
  }

  /** Where in the cited letters a reader may be who was at one of those places, and read a part. */
  private BitSet after(BitSet places, String part) {
    BitSet reached = (BitSet) places.clone();
    for (int i = 0; i < part.length(); i++) {
      char letter = part.charAt(i);
      BitSet next = new BitSet();
      reached.stream()
          .filter(at -> at < letters.length())
          .filter(at -> letters.charAt(at) == letter || letters.charAt(at) == UNKNOWN)
          .forEach(at -> reach(next, at + 1));
      reached = next;
    }
    return reached;
  }

  private BitSet reach(BitSet places, int place) {
    for (int at = place; !places.get(at); at = skips.getOrDefault(at, at)) {
      places.set(at);
    }
    return places;
  }

  private static String lettersOf(Matcher token) {
    return token.group("optional") != null
        ? token.group().replace("\\", "")
        : Objects.requireNonNullElse(token.group("word"), "");
  }

  /** A command's name is optional, so an umlaut's "e" and the "x" of a product become commands. */
  private static String prepared(String tex) {
    String text = Tex.toUnicode(ESCAPED_BACKSLASH.matcher(tex).replaceAll("\\\\"));
    text = Normalizer.normalize(text, Normalizer.Form.NFKD).replace("\u0308", "\\e{}");
    text = Words.unaccented(text).toLowerCase(Locale.ROOT);
    text = NO_WORDS.matcher(text).replaceAll("");
    text = ELL.matcher(text).replaceAll("{l}");
    text = TIMES.matcher(text).replaceAll("\\\\x\\\\times{}");
    text = GREEK_COMMAND.matcher(text).replaceAll("{$1}");
    return GREEK_LETTER
        .matcher(text)
        .replaceAll(letter -> "{" + GREEK.get(letter.group().charAt(0) - '\u03b1') + "}");
  }
}
