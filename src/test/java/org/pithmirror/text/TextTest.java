package org.pithmirror.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.pithmirror.testkit.Documents;
import org.pithmirror.testkit.TexForms;
import org.pithmirror.testkit.Vectors;
import org.pithmirror.testkit.WrittenForms;

class TextTest {
  @ParameterizedTest
  @MethodSource("org.pithmirror.testkit.WrittenForms#tex")
  void texBecomesUnicode(WrittenForms.Row row) {
    assertThat(Tex.toUnicode(row.written())).isEqualTo(row.expected());
  }

  @Test
  void onlyWholeFormulasAreMarked() {
    for (WrittenForms.Row row : Vectors.rows("tex-formulas")) {
      Element html = Jsoup.parse(Prose.of(row.written()).html().html()).body();
      assertThat(String.join("; ", html.select("span").eachAttr("data-tex")))
          .isEqualTo(row.expected());
    }
  }

  @Test
  void anEventIsPutInWords() {
    for (WrittenForms.Row row : Vectors.rows("event-words")) {
      assertThat(EventWords.of(Documents.parse("{\"payload\":" + row.written() + "}")))
          .isEqualTo(row.expected());
    }
  }

  @ParameterizedTest
  @MethodSource("org.pithmirror.testkit.TexForms#readable")
  void pagesShowTexAsItWouldPrint(WrittenForms.Row row) {
    assertThat(Tex.readable(row.written())).isEqualTo(row.expected());
  }

  @ParameterizedTest
  @MethodSource("org.pithmirror.testkit.TexForms#readable")
  void markupHasTheTextFormAndEachFormulasSource(WrittenForms.Row row) {
    Prose prose = Prose.of(row.written());
    Element html = Jsoup.parse(prose.html().html()).body();
    assertThat(html.wholeText()).isEqualTo(prose.text()).isEqualTo(Tex.plain(row.written()));
    html.select("span").forEach(formula -> formula.text(formula.attr("data-tex")));
    assertThat(html.wholeText()).isEqualTo(row.expected());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          MoS$_2$ and $\\Lambda$CDM | MoS₂ and ΛCDM | MoS<sub>2</sub> and ΛCDM
          $B_s^0\\to \\mu^+\\mu^-$ | B_s⁰ → μ⁺μ⁻ | B<sub>s</sub><sup>0</sup> → μ<sup>+</sup>μ<sup>-</sup>
          $O(n \\log n)$ in $\\mathbb{R}$ | O(n log n) in ℝ | O(n log n) in ℝ
          $\\sqrt{s}=13$~TeV, $\\frac{1}{2}$ | √s = 13 TeV, (1/2) | √s = 13 TeV, (1/2)
          $\\mbox{SU}(2)$ at $90^\\circ$ | SU(2) at 90° | SU(2) at 90°
          $\\unknown{x}$ and $\\binom nk$ | $\\unknown{x}$ and $\\binom nk$ | $\\unknown{x}$ and $\\binom nk$
          """)
  void formulasAreSpelledWhereNothingRendersThem(String tex, String plain, String csl) {
    assertThat(Tex.plain(tex)).isEqualTo(plain);
    assertThat(Tex.spell(tex, FormulaText.CSL)).isEqualTo(csl);
  }

  @ParameterizedTest
  @MethodSource("org.pithmirror.testkit.TexForms#excerpts")
  void aFormulaThatTheExcerptCutsIsLeftOut(WrittenForms.Row row) {
    assertThat(Shown.excerpt(row.written())).isEqualTo(row.expected());
  }

  @Test
  void anyJumbleKeepsItsSourceAndGivesPairedBraces() {
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      String tex = TexForms.jumble(random);
      assertThat(Tex.join(Tex.spans(tex), Tex.Span::source)).isEqualTo(Tex.toUnicode(tex));
      assertThat(Text.clean(Tex.plain(tex)).length()).as(tex).isLessThan(4 * tex.length() + 1);
      String title = Bibtex.title(tex);
      assertThat(Bibtex.bracesPair(title.substring(1, title.length() - 1))).as(tex).isTrue();
      assertThat(Bibtex.bracesPair(BibtexNames.of(Authors.of(tex)))).as(tex).isTrue();
    }
  }

  @Test
  void searchFoldsCaseAccentsAndSpecialLetters() {
    for (WrittenForms.Row row : Vectors.rows("folding")) {
      assertThat(Words.fold(row.written())).isEqualTo(row.expected() + " ");
    }
    assertThat(Words.fold("Erd\\H{o}s")).isEqualTo("erdos ");
  }
}
