package org.pithmirror.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.pithmirror.testkit.WrittenForms;

class IdentifierTest {
  @ParameterizedTest
  @MethodSource("org.pithmirror.testkit.WrittenForms#identifiers")
  void reads(WrittenForms.Row row) {
    assertThat(Identifier.parse(row.written()).map(Object::toString).orElse(""))
        .isEqualTo(row.expected());
  }

  @ParameterizedTest
  @MethodSource("org.pithmirror.testkit.WrittenForms#identifiersInText")
  void findsAmongOtherText(WrittenForms.Row row) {
    assertThat(
            String.join(
                " ", Identifier.findAll(row.written()).stream().map(Object::toString).toList()))
        .isEqualTo(row.expected());
  }

  @ParameterizedTest
  @ValueSource(strings = {"/", "1", "a", "10.1000/", "arxiv:", "$1.", "pith:", "pages ", "cs.a"})
  void aMegabyteOfOnePieceHidesNothingAfterIt(String piece) {
    String text = piece.repeat(1_000_000 / piece.length()) + " , arXiv:1502.05795";
    assertThat(Identifier.findAll(text)).containsExactly(new Identifier.Arxiv("1502.05795", 0));
    assertThat(Identifier.parse(text)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"q-bio/0401001", "q-alg/9705011"})
  void anArchiveMayStartWithOneLetter(String id) {
    assertThat(PaperRef.of("arxiv", id, 1).arxivId()).isEqualTo(id);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "../../2401.00001",
        "2401.00001/..",
        "/etc/passwd",
        "../1234567",
        "2401.00001\n",
        ""
      })
  void anOddSourceIdIsNoArxivId(String id) {
    assertThat(PaperRef.of("arxiv", id, 1).isArxiv()).isFalse();
  }
}
