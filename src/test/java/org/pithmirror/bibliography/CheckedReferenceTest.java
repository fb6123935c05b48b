package org.pithmirror.bibliography;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.pithmirror.protocol.Identifier;
import org.pithmirror.protocol.PaperRef;
import org.pithmirror.protocol.PithId;
import org.pithmirror.testkit.Vectors;

class CheckedReferenceTest {
  static List<List<String>> titles() {
    return Vectors.cells("titles");
  }

  static List<List<String>> verdicts() {
    return Vectors.cells("verdicts");
  }

  @ParameterizedTest
  @MethodSource("titles")
  void aTitleDiffersOnlyInItsWords(List<String> row) {
    assertThat(
            CitedTitle.of(row.get(1))
                .map(title -> title.isOf(row.get(0)) ? "same" : "other")
                .orElse("none"))
        .isEqualTo(row.get(2));
  }

  @ParameterizedTest
  @MethodSource("verdicts")
  void aReferenceIsFineOnlyIfARecordSaysNothingAgainstIt(List<String> row) {
    List<SignedVersion> versions =
        Stream.of(row.get(2).split(", "))
            .filter(text -> !text.isEmpty())
            .map(CheckedReferenceTest::version)
            .toList();
    CheckedReference checked =
        CheckedReference.of(
            ListEntry.of(1, "", Identifier.parse(row.get(0)).orElseThrow(), row.get(1)),
            versions,
            row.get(3));
    assertThat(
            Stream.concat(
                Stream.of(checked.status().id()),
                checked.remarks().stream().map(remark -> remark.cause().id())))
        .containsExactly(row.get(4).split(" "));
  }

  private static SignedVersion version(String text) {
    List<String> parts = List.of(text.split(" "));
    int number = Integer.parseInt(parts.get(0));
    PithId id = new PithId("A".repeat(25) + "ABCDE".charAt(number));
    return new SignedVersion(
        id,
        id.number(2015),
        PaperRef.of("arxiv", "1502.05795", number),
        parts.get(1).replace("-", ""),
        true,
        parts.contains("withdrawn"),
        parts.contains("corrected") ? List.of(new Remark(Remark.Cause.CORRECTED, "")) : List.of());
  }
}
