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
    assertThat(Source.of("arxiv", id, 1).isArxiv()).isFalse();
  }
}
