package org.pithmirror.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStreamWriter;
import java.io.PrintWriter;

/** The entry point, and the only class that other programs may rely on. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    PrintWriter out =
        new PrintWriter(new java.io.BufferedWriter(new OutputStreamWriter(System.out, UTF_8)));
    PrintWriter err = new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true);
    int status =
        Cli.run(new Terminal(out, err, Terminal.errorStreamIsInteractive(), System.getenv()), args);
    // Under Maven too, exiting is what hands a script our own status and spares it a stack trace.
    if (status != 0) {
      System.exit(status);
    }
  }
}
