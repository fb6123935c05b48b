package org.pithmirror.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class BenchmarkRowTest {
  @Test
  void theMedianIsTheMiddleRunOrTheMeanOfTheMiddleTwo() {
    assertThat(row(7).median()).hasSeconds(7);
    assertThat(row(9, 1, 4).median()).hasSeconds(4);
    assertThat(row(60, 54).median()).hasSeconds(57);
    assertThat(row(20, 2, 4, 1).medianProcessorTime()).hasSeconds(6);
  }

  /** Each run keeps two cores busy. */
  private static Benchmark.Row row(long... seconds) {
    return new Benchmark.Row(
        "build",
        LongStream.of(seconds)
            .mapToObj(Duration::ofSeconds)
            .map(time -> new Measurement(time, time.multipliedBy(2), 0))
            .toList());
  }
}
