package org.pithmirror.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;

/** The entry point. It ends the JVM on failure; {@code org.pithmirror.api} does not. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {

    CompilerDirectives.installIfTheRunLasts();
    int status =
        Cli.run(
            System.in,
            unlogged(System.out, FileDescriptor.out),
            unlogged(System.err, FileDescriptor.err),
            Terminal.isInteractive(),
            System.getenv(),
            args);
    // Under Maven too, exiting is what hands a script our own status and spares it a stack trace.
    if (status != 0) {
      System.exit(status);
    }
  }

  /** Maven 4 turns these streams into its log, which prefixes each line or, under -q, drops it. */
  private static PrintStream unlogged(PrintStream stream, FileDescriptor descriptor) {
    return stream.getClass().getName().startsWith("org.apache.maven.")
        ? new PrintStream(new FileOutputStream(descriptor))
        : stream;
  }
}
