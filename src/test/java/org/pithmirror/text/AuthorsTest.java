package org.pithmirror.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.pithmirror.testkit.Vectors;

class AuthorsTest {
  static Stream<Object[]> vectors() {
    return Vectors.cells("authors").stream().map(List::toArray);
  }

  @ParameterizedTest
  @MethodSource("vectors")
  void findsTheAuthorsAndNoOneElse(String text, String names, boolean doubtful) {
    Authors authors = Authors.of(text);
    assertThat(String.join("; ", authors.texts())).isEqualTo(names);
    assertThat(authors.doubtful()).isEqualTo(doubtful);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      emptyValue = "",
      textBlock =
          """
          P. Alder et al. | P. | '' | Alder | ''
          Hugo Van de Kessel | Hugo | '' | Van de Kessel | ''
          Jon Von Halden | Jon | '' | Von Halden | ''
          Ida van der Brenn III | Ida | van der | Brenn | III
          Guy {van Steen} | Guy | '' | van Steen | ''
          J.R.Holloway | J. R. | '' | Holloway | ''
          C. -P. Orrin | C.-P. | '' | Orrin | ''
          Ana Brell y Tosca | Ana | '' | Brell y Tosca | ''
          Di Wen | Di | '' | Wen | ''
          李 明 | '' | '' | 李 明 | ''
          Xeno Survey Team | '' | '' | Xeno Survey Team | ''
          """)
  void dividesAName(String text, String given, String particle, String family, String suffix) {
    assertThat(Authors.of(text).list()).containsExactly(new Name(given, particle, family, suffix));
  }

  @Test
  void aSuffixFollowsItsOwnerInAStringThatIsKnownToBeInOrder() {
    assertThat(Authors.inOrder("Bo Quill, Jr., Zed Marrow").list())
        .extracting(Name::inverted)
        .containsExactly("Quill, Bo, Jr.", "Marrow, Zed");
  }

  @Test
  void aListShowsAFewNamesAndSaysThatThereAreMore() {
    assertThat(Authors.of("et al, N. Brook").brief()).isEqualTo("N. Brook et al.");
    assertThat(Authors.of("Bo Ng, ".repeat(9)).brief())
        .isEqualTo("Bo Ng, ".repeat(5) + "Bo Ng et al.");
  }

  @Test
  void hugeStringsGiveBoundedNames() {
    Authors many = Authors.of("Bo Ng, ".repeat(300_000));
    assertThat(many.list()).hasSize(10_000);
    assertThat(many.others()).isTrue();
    assertThat(Authors.names("Tom Varnes" + ", Jr".repeat(300_000)))
        .containsExactly("Tom Varnes Jr");
    assertThat(Authors.of("Long ".repeat(50_000)).brief()).hasSizeBetween(100, 202);
  }
}
