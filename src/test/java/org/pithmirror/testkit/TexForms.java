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
    return table(
        """
        The \\Lambda\\ baryon, \\alpha particles, \\mu{}m | The Λ baryon, α particles, μm
        Notes on {\\S}4 at 5\\micron | Notes on §4 at 5μm
        ``Dark'' Type~Ia events, 1--10 GeV | “Dark” Type Ia events, 1–10 GeV
        The {\\it Gaia\\/} view | The Gaia view
        Ly{\\alpha} emitters, {BERT} and Navier--Stokes | Lyα emitters, BERT and Navier–Stokes
        \\textbf{A \\emph{very {B}old} $x$ claim}---really | A very Bold $x$ claim—really
        ``On `Newton's law''' and ``$x$ rays" | “On ‘Newton's law’” and “$x$ rays”
        Z \\to 2\\gamma, D-\\bar D, \\sqrt{s} | Z → 2γ, D-D̄, √s
        H~II, NGC~12, Fig.~3, J.~Ng, $5$~TeV, 13~TeV | H II, NGC 12, Fig. 3, J. Ng, $5$ TeV, 13 TeV
        One\\\\Two \\{a\\} <b> | One Two {a} <b>
        A \\ensuremath{B^{0}} meson | A \\ensuremath{B^{0}} meson
        z~2, ~5 keV, T~Tc, 5'' wide, f'' | z~2, ~5 keV, T~Tc, 5'' wide, f''
        a --> b, --help, http://x.example/a--b/~c | a --> b, --help, http://x.example/a--b/~c
        {1,2}, O_{3+x}, sqrt{s}, \\cite{Ab}, \\frac{ab}{cd} | {1,2}, O_{3+x}, sqrt{s}, \\cite{Ab}, \\frac{ab}{cd}
        $a--b~\\alpha{C}$ | $a--b~\\alpha{C}$
        """);
  }

  public static List<Row> excerpts() {
    String start = "Words. ".repeat(90);
    return table(
            """
            $a$ and $\\frac{b}{ | $a$ and
            so \\(x + | so
            so $$x + | so
            at $10^{ | at
            the \\alp | the
            costs $5 a day | costs $5 a day
            costs \\$ and $x$ | costs \\$ and $x$
            """)
        .stream()
        .map(row -> new Row(start + row.written(), start + row.expected()))
        .toList();
  }
}
