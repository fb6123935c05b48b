package org.pithmirror.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProgressLineTest {
  private static String printed(boolean interactive, int steps) {
    return printed(interactive, steps, 10);
  }

  private static String printed(boolean interactive, int steps, long millisEach) {
    StringWriter err = new StringWriter();
    AtomicLong clock = new AtomicLong();
    try (ProgressLine line =
        new ProgressLine(
            new Terminal(
                new PrintWriter(new StringWriter()), new PrintWriter(err), interactive, Map.of()),
            "Checking",
            2000,
            clock::get)) {
      for (int i = 0; i < steps; i++) {
        clock.addAndGet(millisEach * 1_000_000);
        line.step();
      }
    }
    return err.toString();
  }

  @Test
  void aLogGetsOccasionalLines() {
    assertThat(printed(false, 2000).lines())
        .containsExactly(
            "Checking: 300 of 2,000, 100/s, 17.0 s left",
            "Checking: 1,300 of 2,000, 100/s, 7.0 s left");
  }

  @Test
  void aTerminalGetsABarThatIsClearedAtTheEnd() {
    assertThat(printed(true, 2000))
        .contains("Checking [##########----------] 1,010 of 2,000, 100/s, 9.9 s left")
        .doesNotContain("\n")
        .endsWith(" \r");
  }

  @Test
  void aFewSlowStepsGiveNoEstimate() {
    assertThat(printed(false, 21, 1000).lines())
        .containsExactly("Checking: 3 of 2,000, 1.00/s", "Checking: 13 of 2,000, 1.00/s");
    assertThat(printed(false, 23, 1000)).contains("23 of 2,000, 1.00/s, 32 min 57 s left");
  }

  @Test
  void shortWorkIsSilent() {
    assertThat(printed(true, 10)).isEmpty();
  }
}
