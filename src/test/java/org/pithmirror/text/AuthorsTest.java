package org.pithmirror.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AuthorsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Mara Ellwood, Rob M. Hale and Viv Korran | Mara Ellwood; Rob M. Hale; Viv Korran | false
          Mara Ellwood, Rob M. Hale, and Viv Korran | Mara Ellwood; Rob M. Hale; Viv Korran | false
          and Jules Marn, Cleo De Varro, Dora Penn | Jules Marn; Cleo De Varro; Dora Penn | false
          J. Brill, The Xeno Collaboration: L. Arden | J. Brill; The Xeno Collaboration; L. Arden | false
          L. Arden for the Xeno Collaboration | L. Arden; Xeno Collaboration | false
          Mara Ellwood (Northby) | Mara Ellwood | false
          Wen (Tony) Quill, Zed Marrow$^{1}$ & Zoe Penn* | Wen Quill; Zed Marrow; Zoe Penn | false
          A. M\\"uller, B.~Quill, C.\\,D. Hale | A. Müller; B. Quill; C. D. Hale | false
          Zed Marrow (MIT, Palo Alto, USA), Ann Lee (1, 2) ((1) ETH, Zurich) | Zed Marrow; Ann Lee | false
          Zed Marrow, Tom Varnes, Jr., Ann Lee | Zed Marrow; Tom Varnes Jr.; Ann Lee | false
          Varnes, T., Lee, A. B. | T. Varnes; A. B. Lee | false
          Jr., Tom Varnes | Tom Varnes Jr. | false
          2), Ann Lee (1, Bo Ng | Ann Lee; Bo Ng | false
          A. A. Varnes, Bo Quill, Jr., Zed Marrow | A. A. Varnes; Bo Quill; Zed Marrow | true
          Jr., Tom Varnes, Zed Marrow | Tom Varnes; Zed Marrow | true
          Mara Ellwood (Northby, Rob Hale (Eastport), UK) | Mara Ellwood; Rob Hale | true
          Ann Lee (MIT, Bo Ng (ETH, USA), Zurich) | Ann Lee; Bo Ng | true
          Eastport University, Norway), Ole Brekk (Department of Computer Science | Ole Brekk | true
          Ann Lee (MIT, Bo Ng, Buenos Aires, Northby, UK) and Cy Orr | Ann Lee; Bo Ng; Cy Orr | true
          (2) Upper Vale, Ann Lee (1) ((1) MIT, Bo Ng (2), Lower Vale, UK) | Ann Lee; Bo Ng | true
          Ada Coll, Dip Marn, Xeno Coll. | Ada Coll; Dip Marn; Xeno Coll | false
          Hong Quill, Ida BRENN, Rio Marn (MIT, San Remo, USA) | Hong Quill; Ida BRENN; Rio Marn | true
          Ann Lee, Eastport University, S. Centro | Ann Lee; S. Centro | true
          """)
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
    assertThat(Authors.brief("et al, N. Brook")).isEqualTo("N. Brook et al.");
    assertThat(Authors.brief("Bo Ng, ".repeat(9))).isEqualTo("Bo Ng, ".repeat(5) + "Bo Ng et al.");
  }

  @Test
  void hugeStringsGiveBoundedNames() {
    Authors many = Authors.of("Bo Ng, ".repeat(300_000));
    assertThat(many.list()).hasSize(10_000);
    assertThat(many.others()).isTrue();
    assertThat(Authors.names("Tom Varnes" + ", Jr".repeat(300_000)))
        .containsExactly("Tom Varnes Jr");
    assertThat(Authors.brief("Long ".repeat(50_000))).hasSizeBetween(100, 202);
  }
}
