package org.pithmirror.text;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.pithmirror.text.Affiliations.Kind;

/**
 * Finds the authors among the pieces of an author string. Once sorting has scattered an
 * affiliation, its middle pieces stand outside any bracket, and only their look tells them from
 * people. The site's {@code authors.js} does the same, and both run the same test vectors.
 */
final class AuthorReader {
  private static final int LONGEST_TEXT = 300_000;
  private static final int LONGEST_PIECE = 2_000;
  private static final int LONGEST_NAME = 200;
  private static final int MOST_NAMES = 10_000;

  private static final Pattern ET_AL =
      Pattern.compile(
          "(?i)(?<![\\p{L}\\p{N}])(?:et\\.? ?al(?:ii)?(?![\\p{L}\\p{N}])\\.?|and others$)"
              + "|^others$|^\\d+ additional authors.*");
  private static final Pattern SEPARATOR =
      Pattern.compile(
          "(?i)(?<![^ ])(?:and|&|(?:for|on behalf of|representing)(?: the|(?= \\p{Lu})))(?![^"
              + " ])|[;:,]");
  private static final Pattern FOOTNOTE =
      Pattern.compile("\\$[^$]*\\$|\\^\\{?[0-9a-z*]*\\}?|\\[[^\\[\\]]*\\]|[*\u2020\u2021{}\\[\\]]");
  private static final Pattern BRACED_WORDS = Pattern.compile("\\{[^{}\\\\]+\\}");
  private static final Pattern NICKNAME =
      Pattern.compile("^((?:and )?\\p{L}[\\p{L}.-]*) \\(\\p{L}[\\p{L} .-]*\\)(?= (?!and )\\p{L})");

  /** What follows a candidate in its piece. */
  private enum Tie {
    NOTHING,
    AFFILIATION,
    /** A mark such as "(1)", which refers to a list of affiliations. */
    NUMBER
  }

  private record Candidate(String text, Tie tie) {}

  private final List<Candidate> candidates = new ArrayList<>();
  private final List<Name> names = new ArrayList<>();
  private boolean others;
  private boolean doubtful;

  /** Whether a comma has cut through an affiliation. */
  private boolean scattered;

  private AuthorReader() {}

  static Authors read(String raw, boolean isInOrder) {
    AuthorReader reader = new AuthorReader();
    reader.others = raw.length() > LONGEST_TEXT;
    String text =
        Text.clean(
            reader.others
                ? raw.substring(0, Math.max(0, raw.lastIndexOf(',', LONGEST_TEXT)))
                : raw);
    List<String> pieces = AuthorPieces.atEveryComma(AuthorPieces.withoutThinSpaces(text, true));
    boolean sorted = !isInOrder && AuthorPieces.couldBeSorted(pieces);
    if (!sorted) {
      pieces = AuthorPieces.outsideBrackets(AuthorPieces.withoutThinSpaces(text, false));
    }
    pieces.forEach(reader::addPiece);
    reader.chooseNames(sorted);
    return new Authors(reader.names, reader.others, reader.doubtful || reader.scattered, sorted);
  }

  private void addPiece(String piece) {
    if (isSimple(piece)) {
      candidates.add(new Candidate(piece, Tie.NOTHING));
      return;
    }
    String text =
        NICKNAME
            .matcher(Text.shorten(piece, LONGEST_PIECE).transform(Tex::toUnicode))
            .replaceFirst("$1");
    int start = 0;
    int depth = 0;
    for (int i = 0; i < text.length(); i++) {
      depth += AuthorPieces.step(text.charAt(i));
      if (depth < 0) {
        scattered |= hasLetter(text.substring(start, i));
        start = i + 1;
        depth = 0;
      }
    }
    addOutsideBrackets(text.substring(start));
  }

  /** Capitalised words of plain letters, which is what most pieces are. */
  private static boolean isSimple(String piece) {
    char previous = ' ';
    for (int i = 0; i < piece.length(); i++) {
      char next = piece.charAt(i);
      boolean fits =
          previous == ' '
              ? next >= 'A' && next <= 'Z'
              : Formula.isLetter(next)
                  || next == ' '
                  || next == '.'
                  || (next == '-' && previous != '-');
      if (!fits) {
        return false;
      }
      previous = next;
    }
    return !piece.contains("And ") && !piece.contains("AND ") && !piece.contains("Et ");
  }

  private void addOutsideBrackets(String text) {
    int start = 0;
    boolean isLegend = false;
    while (start < text.length()) {
      int open = text.indexOf('(', start);
      String outside = text.substring(start, open < 0 ? text.length() : open);
      int close = open;
      for (int depth = open < 0 ? 0 : 1; depth > 0 && ++close < text.length(); ) {
        depth += AuthorPieces.step(text.charAt(close));
      }
      String inside = open < 0 ? "" : text.substring(open + 1, close);
      boolean isNumber = !inside.isEmpty() && Character.isDigit(inside.charAt(0));
      scattered |= close == text.length() && !isNumber && hasLetter(inside);
      // In "(2) Eastport", the number comes first and what follows is an affiliation.
      isLegend |= isNumber && start == 0 && outside.isBlank();
      if (!isLegend) {
        addNames(outside, open < 0 ? Tie.NOTHING : isNumber ? Tie.NUMBER : Tie.AFFILIATION);
      }
      start = open < 0 ? text.length() : close + 1;
    }
  }

  private void addNames(String tex, Tie tie) {
    String text =
        BRACED_WORDS
            .matcher(tex.replace('~', ' '))
            .replaceAll(braced -> Matcher.quoteReplacement(braced.group().replace(' ', '\u00a0')));
    text = FOOTNOTE.matcher(Tex.readable(text)).replaceAll("");
    Matcher etAl = ET_AL.matcher(text);
    others |= etAl.find();
    for (String part : SEPARATOR.split(etAl.replaceAll(","), -1)) {
      if (hasLetter(part)) {
        candidates.add(new Candidate(Text.clean(part), tie));
      }
    }
  }

  private void chooseNames(boolean sorted) {
    Predicate<Candidate> isAddress = scattered ? addressTest() : candidate -> false;
    String strandedSuffix = "";
    for (Candidate candidate : candidates) {
      String text = candidate.text();
      if (Name.isSuffix(text)) {
        if (sorted || !giveLast(text)) {
          strandedSuffix = text;
        }
      } else if (names.size() == MOST_NAMES) {
        others = true;
      } else {
        choose(candidate, isAddress, sorted);
      }
    }
    // Sorting has parted a suffix from its owner, who is known only if there is no one else.
    if (!strandedSuffix.isEmpty() && (names.size() > 1 || others || !giveLast(strandedSuffix))) {
      doubtful = true;
    }
  }

  private void choose(Candidate candidate, Predicate<Candidate> isAddress, boolean sorted) {
    String text = withoutFinalStop(Text.shorten(candidate.text(), LONGEST_NAME));
    Kind kind = Affiliations.kind(candidate.text());
    // Among scattered affiliations, a "Theory Group" is one of them.
    if (kind == Kind.GROUP && (!scattered || text.contains("ollab"))) {
      names.add(Name.whole(text));
    } else if (kind == Kind.INSTITUTION && candidates.size() == 1) {
      names.add(Name.whole(text));
    } else if (kind == Kind.INSTITUTION || isAddress.test(candidate)) {
      doubtful = true;
    } else if (!isInitials(text)) {
      names.add(text.startsWith("The ") ? Name.whole(text) : Name.of(text));
    } else if (!sorted && !names.isEmpty() && !last().isPerson()) {
      // As in "Varnes, T.".
      names.set(names.size() - 1, Name.of(text + " " + last().family()));
    } else {
      doubtful = true;
    }
  }

  /** Judges a piece by its look, and by the habits of the pieces that are surely people. */
  private Predicate<Candidate> addressTest() {
    List<Candidate> sure =
        candidates.stream()
            .filter(
                one ->
                    (one.tie() != Tie.NOTHING || startsWithInitial(one.text()))
                        && !looksLikeAddress(one))
            .toList();
    boolean allNumbered = !sure.isEmpty() && sure.stream().allMatch(one -> one.tie() == Tie.NUMBER);
    boolean allInitials =
        sure.size() > 2 && sure.stream().allMatch(one -> startsWithInitial(one.text()));
    return one ->
        looksLikeAddress(one)
            || (one.tie() == Tie.NOTHING
                && (allNumbered || allInitials)
                && !hasInitial(one.text()));
  }

  private static boolean looksLikeAddress(Candidate candidate) {
    String text = candidate.text();
    Kind kind = Affiliations.kind(text);
    boolean isLoose = candidate.tie() == Tie.NOTHING;
    return !Name.of(text).isPerson()
        || Text.hasAny(text, "0123456789/")
        || kind.isOrganisation()
        || (kind == Kind.ADDRESS
            && isLoose
            && !(startsWithInitial(text) && !text.endsWith("China")))
        || (isLoose && startsWithAcronym(text));
  }

  private boolean giveLast(String suffix) {
    boolean fits = !names.isEmpty() && last().isPerson() && last().suffix().isEmpty();
    if (fits) {
      names.set(names.size() - 1, last().withSuffix(suffix));
    }
    return fits;
  }

  private Name last() {
    return names.get(names.size() - 1);
  }

  private static String withoutFinalStop(String text) {
    if (!text.endsWith(".")) {
      return text;
    }
    List<String> words = Name.words(text);
    String word = words.get(words.size() - 1);
    return word.length() > 3 && !Name.isInitial(word) ? text.substring(0, text.length() - 1) : text;
  }

  private static boolean isInitials(String text) {
    return text.endsWith(".") && Name.words(text).stream().allMatch(Name::isInitial);
  }

  private static boolean startsWithInitial(String text) {
    return text.length() > 1 && text.charAt(1) == '.';
  }

  private static boolean hasInitial(String text) {
    return Name.words(text).stream()
        .anyMatch(word -> word.length() == 1 || startsWithInitial(word));
  }

  private static boolean startsWithAcronym(String text) {
    return text.chars().limit(3).allMatch(Character::isUpperCase);
  }

  private static boolean hasLetter(String text) {
    return text.codePoints().anyMatch(Character::isLetter);
  }
}
