package org.pithmirror.site.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.pithmirror.testkit.WrittenForms;

class TextTest {
  @ParameterizedTest
  @MethodSource("org.pithmirror.testkit.WrittenForms#tex")
  void texBecomesUnicode(WrittenForms.Row row) {
    assertThat(Tex.toUnicode(row.written())).isEqualTo(row.expected());
  }

  @Test
  void onlyWholeFormulasAreMarked() {
    assertThat(Prose.of("a $x<y$ b \\(z\\) $$w$$ c $\\frac{").html().html())
        .isEqualTo(
            "a <span class=\"math\">$x&lt;y$</span> b <span class=\"math\">\\(z\\)</span> <span"
                + " class=\"math\">$$w$$</span> c $\\frac{");
    for (String plain : List.of("a lone $", "$5 and $10", "$5-$10", "\\$1 or \\$2", "$$")) {
      assertThat(Prose.of(plain).html().html()).doesNotContain("span");
    }
    assertThat(Prose.of("$2$D, $\\sim$10 and $10^3 $").html().html().split("<span", -1)).hasSize(4);
  }

  @Test
  void authorsSplitOnlyBetweenNames() {
    assertThat(Authors.names("A. M\\\"uller, B. Smith, Jr., C. Lee (X, Y), D. Open (, , E. Last"))
        .containsExactly("A. M\u00fcller", "B. Smith Jr.", "C. Lee (X, Y)", "D. Open (", "E. Last");
  }

  @Test
  void bibtexKeepsOnlyHarmlessFormulas() {
    assertThat(Bibtex.title("$B_s\\to D^{*}$ & 5% of Erd\\H{o}s"))
        .isEqualTo("$B_s\\to D^{*}$ \\& 5\\% of Erd\u0151s");
    assertThat(Bibtex.title("}, x={")).isEqualTo("\\textbraceright{}, x=\\textbraceleft{}");
    for (String hostile : List.of("$\\input{/etc/passwd}$", "$}{$", "$^^5cinput$", "$a%b$")) {
      assertThat(Bibtex.title(hostile)).startsWith("\\$").doesNotContain("\\input", "^^");
    }
  }

  @Test
  void searchFoldsCaseAccentsAndSpecialLetters() {
    assertThat(Words.fold("Erd\\H{o}s\u2013R\u00e9nyi, Gau\\ss{} & S\u00d8REN's 3D"))
        .isEqualTo("erdos renyi gauss soren s 3d ");
  }
}
