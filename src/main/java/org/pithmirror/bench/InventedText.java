package org.pithmirror.bench;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Titles, abstracts and names that nobody wrote. Their lengths, and their shares of TeX, accents,
 * initials and affiliations, are those of a sample of 2,049 papers from arXiv. Word frequencies
 * fall off as in real text, so that the search index is of a realistic size.
 */
final class InventedText {
  private static final int VOCABULARY = 60_000;
  private static final String[] WORDS = vocabulary();
  private static final List<String> FORMULAS =
      List.of(
          "$%s$",
          "$O(%s \\log n)$",
          "$\\alpha_{%s} \\le 2^{-k}$",
          "$\\mathbb{R}^%s$",
          "$\\sqrt{%s} = 7$",
          "$\\frac{%s}{\\beta+1}$",
          "${\\cal %s}_2$");
  private static final List<String> ACCENTS = List.of("\\'e", "{\\\"u}", "\\v{s}", "\u00f3");

  private final SplittableRandom random;

  InventedText(SplittableRandom random) {
    this.random = random;
  }

  String title() {
    return capitalise(prose(length(64, 0.38, 200), chance(0.055) ? 0.15 : 0));
  }

  String abstractText() {
    return capitalise(prose(length(735, 0.5, 1900), chance(0.31) ? 0.04 : 0)) + ".";
  }

  /** In the paper's order. A few papers are by a large collaboration. */
  List<String> authors() {
    int count = chance(0.02) ? random.nextInt(12, 57) : length(2.9, 0.7, 12);
    boolean hasInitials = chance(0.55);
    boolean hasAffiliations = chance(0.14);
    return IntStream.range(0, Math.max(1, count))
        .mapToObj(
            author ->
                (hasInitials ? capitalise(word()).charAt(0) + "." : capitalise(word()))
                    + " "
                    + capitalise(WORDS[random.nextInt(VOCABULARY)])
                    + (chance(0.02) ? any(ACCENTS) + "n" : "")
                    + (hasAffiliations ? " (" + capitalise(word()) + " Institute)" : ""))
        .toList();
  }

  private String prose(int length, double shareOfFormulas) {
    StringBuilder text = new StringBuilder(word());
    while (text.length() < length) {
      text.append(
          length > 200 && chance(0.05)
              ? ". " + capitalise(word())
              : " "
                  + (chance(shareOfFormulas)
                      ? any(FORMULAS).replace("%s", word().substring(0, 1))
                      : word()));
    }
    return text.toString();
  }

  /** Lengths spread around their median by a factor, not by a sum. */
  private int length(double median, double spread, int most) {
    return (int) Math.min(most, median * Math.exp(spread * random.nextGaussian()));
  }

  /** A rank that is uniform in its logarithm gives each word a frequency near 1 / (rank + 3). */
  private String word() {
    return WORDS[(int) (3 * Math.pow((VOCABULARY + 2) / 3.0, random.nextDouble())) - 3];
  }

  private boolean chance(double share) {
    return random.nextDouble() < share;
  }

  private String any(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** The commonest words are the shortest. */
  private static String[] vocabulary() {
    SplittableRandom random = new SplittableRandom(1);
    String[] words = new String[VOCABULARY];
    for (int rank = 0; rank < VOCABULARY; rank++) {
      StringBuilder word = new StringBuilder();
      for (int i = 0, length = rank < 30 ? random.nextInt(2, 5) : random.nextInt(4, 11);
          i < length;
          i++) {
        String letters = i % 2 == 0 ? "bcdfglmnpqrstvw" : "aeiouy";
        word.append(letters.charAt(random.nextInt(letters.length())));
      }
      words[rank] = word.toString();
    }
    return words;
  }

  private static String capitalise(String text) {
    return Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }
}
