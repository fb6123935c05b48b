package org.pithmirror.site.data;

import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.pithmirror.text.Words;

/**
 * The terms of a title or a name: each word, its pieces ("GPT4", "DeepWalker"), and pieces that are
 * written without a space, joined ("non-linear"). The site's {@code terms.js} finds the same ones.
 */
final class TextTerms {
  /** Markup that a reader does not see, and the "var" of {@code \varepsilon}. */
  private static final Pattern UNSEEN =
      Pattern.compile(
          "\\\\(?:(?:math|text)[a-z]*|rm|it|bf|sf|tt|sc|em|cal|mbox|ensuremath|operatorname|boldsymbol"
              + "|left|right)(?![a-zA-Z])|\\\\(?:var|up(?!silon|arrow))");

  private static final String GREEK = "\u03b1-\u03c9";
  private static final String UNSPACED = "\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}";

  /** Up to three Greek letters are symbols, and more are a word. */
  private static final Pattern PIECE =
      Pattern.compile(
          "[%1$s]{4,}|[%1$s%2$s]|\\p{Nd}+|[\\p{L}&&[^%1$s%2$s]]+".formatted(GREEK, UNSPACED));

  private static final List<String> GREEK_NAMES =
      List.of(
          ("alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho"
                  + " sigma sigma tau upsilon phi chi psi omega")
              .split(" ", -1));
  private static final Pattern HUMP =
      Pattern.compile("[A-Z][a-z]{2,}|[A-Z]{3,}(?![a-z])|[a-z]{3,}");

  private final Consumer<String> terms;

  /** The piece that the next one joins, or empty after a gap. */
  private String previous = "";

  private TextTerms(Consumer<String> terms) {
    this.terms = terms;
  }

  /** A term may be given more than once. */
  static void each(String written, Consumer<String> terms) {
    String seen = written.indexOf('\\') < 0 ? written : UNSEEN.matcher(written).replaceAll("\\\\");
    new TextTerms(terms).read(Words.unaccented(seen));
  }

  /** A word without accents, cut at digits, Greek symbols and Chinese characters. */
  static void eachPiece(String word, Consumer<String> action) {
    for (Matcher pieces = PIECE.matcher(lower(word)); pieces.find(); ) {
      String piece = pieces.group();
      int letter = piece.length() == 1 ? piece.charAt(0) - '\u03b1' : -1;
      action.accept(letter >= 0 && letter < GREEK_NAMES.size() ? GREEK_NAMES.get(letter) : piece);
    }
  }

  private static String lower(String word) {
    return word.toLowerCase(Locale.ROOT).replace('\u03c2', '\u03c3');
  }

  private void read(String text) {
    for (int i = 0; i < text.length(); ) {
      int start = i;
      boolean isSimple = true;
      while (i < text.length() && Character.isLetterOrDigit(text.codePointAt(i))) {
        int next = text.codePointAt(i);
        isSimple &= (next >= 'a' && next <= 'z') || (i == start && next < 0x80);
        i += Character.charCount(next);
      }
      if (i == start) {
        char gap = text.charAt(i++);
        previous = gap == ' ' || gap == '.' || gap == ',' ? "" : previous;
      } else if (isSimple && text.charAt(start) > '9') {
        piece(text.substring(start, i).toLowerCase(Locale.ROOT));
      } else {
        compound(text.substring(start, i));
      }
    }
  }

  private void compound(String written) {
    terms.accept(lower(written));
    eachPiece(written, this::piece);
    if (written.chars().allMatch(letter -> letter < 0x80)) {
      for (Matcher humps = HUMP.matcher(written); humps.find(); ) {
        terms.accept(humps.group().toLowerCase(Locale.ROOT));
      }
    }
  }

  private void piece(String piece) {
    terms.accept(piece);
    if (!previous.isEmpty()) {
      terms.accept(previous + piece);
    }
    previous = piece.charAt(0) >= 'a' && piece.charAt(0) <= 'z' ? piece : "";
  }
}
