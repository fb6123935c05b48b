package org.pithmirror.testkit;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/**
 * Tables of what people and TeX write, and how it must be read, in Java and in the browser alike.
 */
public final class WrittenForms {
  private static final String ID = "67UAAU7HI4HMLUKW5T4GOS4MIX";

  private WrittenForms() {}

  public record Row(String written, String expected) {}

  public static List<Row> identifiers() {
    return Vectors.rows("identifiers");
  }

  /** Texts, and the identifiers among their words. */
  public static List<Row> identifiersInText() {
    return Vectors.rows("identifiers-in-text");
  }

  /** A jumble of the pieces that the readers of identifiers treat specially. */
  public static String randomIdentifiers(Random random) {
    return jumble(
        random,
        List.of(
            ("arXiv|arxiv:|.org/abs/|1502.05795|0704.0001|hep-th|q-bio|/9802116|v2|pith|:|/|.|-|"
                    + " |(|]|$|?|%2F|10.48550/|10.1000/|pp.|67UAAU7H|learning|7|\u00a0|\u00e9|"
                    + ID)
                .split("\\|", -1)),
        7);
  }

  private static String jumble(Random random, List<String> pieces, int most) {
    return random
        .ints(random.nextInt(most), 0, pieces.size())
        .mapToObj(pieces::get)
        .collect(Collectors.joining());
  }

  /** A jumble of the pieces that the readers of TeX and of names treat specially. */
  public static String randomTex(Random random) {
    List<String> pieces =
        List.of(
            "\\",
            "\\",
            "{",
            "}",
            "$",
            "$",
            " ",
            " ",
            ",",
            "(",
            ")",
            "[",
            "]",
            "'",
            "\"",
            "~",
            "c",
            "o",
            "i",
            "H",
            "ss",
            "emph",
            "it ",
            "5",
            "Jr.",
            "van",
            "<",
            "&",
            "\n",
            "\u00a0",
            "\u2003",
            "\u00e9",
            "\u0301",
            "\ud835\udcb3");
    return jumble(random, pieces, 14);
  }

  /** A jumble of the pieces that the reader of authors treats specially. */
  public static String randomAuthors(Random random) {
    return jumble(
        random,
        List.of(
            ("Ann Lee|Bo Ng|Zed Marrow|J.|R.|-P.|van|De|y|Jr.|III|and|et al.|others|for"
                 + " the|The|MIT|USA|Institute|Collaboration|Group|San"
                 + " Remo|China|Coll.|1|(1)|(|)|(|)|{|}|$^a$|~|\\,|;|:|\u00c9|\u674e|M\\\"uller| |"
                 + " | | | | | | |, |, |, |, |, |, ")
                .split("\\|", -1)),
        18);
  }

  public static List<Row> tex() {
    return Vectors.rows("tex-letters");
  }
}
