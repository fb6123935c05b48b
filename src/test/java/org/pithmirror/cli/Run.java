package org.pithmirror.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;

/** A command, run in this process as a user would type it. */
public record Run(int status, String out, String err) {
  public static Run of(Map<String, String> environment, String... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Cli.run(new Terminal(new PrintWriter(out), new PrintWriter(err), false, environment), args);
    return new Run(status, out.toString(), err.toString());
  }

  public static Run of(String... args) {
    return of(Map.of(), args);
  }

  public Run expect(int expected) {
    assertThat(status).as(out + err).isEqualTo(expected);
    assertThat(err).doesNotContain("a fault of its own", "\tat ");
    return this;
  }
}
