package org.pithmirror.testkit;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.pithmirror.testkit.WrittenForms.Row;

/** TeX as authors write it, and how a page must show it, in Java and in the browser alike. */
public final class TexForms {
  private static final List<String> PIECES =
      List.of(
          """
          \\ { { } } $ $ $ _ ^ ' '' ` `` " ~ -- - , , ( ) [ ] \\( \\) \\{ \\} \\\\ \\/ \\, % & # < | . 1 a B J. Ng
          Jr. and van et al \\alpha \\upmu \\S \\it \\rm \\emph \\mbox \\bar \\hat \\sqrt \\frac \\left \\right \\big
          \\over \\limits \\sum \\log \\not \\ldots \\mathbb \\mathrm \\ensuremath \\operatorname \\unknown \\input
          \\R \\degr \\' \\k \\o é α ≤ ²
          """
              .strip()
              .split("\\s+"));

  private TexForms() {}

  /** A formula one time in two. */
  public static String jumble(Random random) {
    String text =
        random
            .ints(random.nextInt(12), 0, PIECES.size() + 15)
            .mapToObj(i -> i < PIECES.size() ? PIECES.get(i) : " ")
            .collect(Collectors.joining());
    return random.nextBoolean() ? text : "$" + text + "$";
  }

  public static List<Row> table(String rows) {
    return rows.lines()
        .map(row -> row.split(" [|] ", 2))
        .map(two -> new Row(two[0], two[1]))
        .toList();
  }

  public static List<Row> readable() {
    return Vectors.rows("tex-readable");
  }

  public static List<Row> excerpts() {
    String start = "Words. ".repeat(90);
    return Vectors.rows("tex-excerpts").stream()
        .map(row -> new Row(start + row.written(), start + row.expected()))
        .toList();
  }
}
