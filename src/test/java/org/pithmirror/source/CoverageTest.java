package org.pithmirror.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pithmirror.config.Share;

class CoverageTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1/1 | ''",
        "1/2 3/4 4/4 | ''",
        "2/5 | 1/5-1/5 3/5-5/5",
        "1/2 4/4 | 3/4-3/4",
        "1/2 3/3 1/4 | 4/6-4/6",
        "3/3 1/3 3/3 | 2/3-2/3",
        "1/1048575 1048573/1048573 | 3/1048576-1048575/1048576"
      })
  void theSharesThatNobodyCoversAreNamed(String covered, String gaps) {
    assertThat(
            Coverage.gaps(Stream.of(covered.split(" ")).map(Share::parse).toList()).stream()
                .map(gap -> gap.first() + "-" + gap.last())
                .collect(Collectors.joining(" ")))
        .isEqualTo(gaps);
  }
}
