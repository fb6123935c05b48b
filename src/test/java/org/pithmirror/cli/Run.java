package org.pithmirror.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Map;
import org.pithmirror.api.PithMirror;

/** A command, run in this process as a user would type it. */
public record Run(int status, String out, String err) {
  public static Run of(Map<String, String> environment, String... args) {
    return of("", environment, args);
  }

  public static Run of(String... args) {
    return of(Map.of(), args);
  }

  public static Run withInput(String input, String... args) {
    return of(input, Map.of(), args);
  }

  private static Run of(String input, Map<String, String> environment, String[] args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        PithMirror.run(
            List.of(args), environment, new ByteArrayInputStream(input.getBytes(UTF_8)), out, err);
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  public Run expect(int expected) {
    assertThat(status).as(out + err).isEqualTo(expected);
    assertThat(err).doesNotContain("a fault of its own", "\tat ");
    return this;
  }
}
