package org.pithmirror.cli;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.management.JMException;
import javax.management.ObjectName;
import org.pithmirror.io.Release;

/**
 * Limits the work of Java's optimising compiler. A build runs thousands of methods once for each
 * record, and compiling them in full takes longer than it saves. The options in {@code
 * .mvn/jvm.config} do this better, but a jar cannot set options for itself.
 */
final class CompilerDirectives {
  /** Loading the JVM's management classes would slow a short command. */
  private static final long DELAY_MILLIS = 1000;

  private CompilerDirectives() {}

  static void installIfTheRunLasts() {
    Thread installer =
        new Thread(
            () -> {
              try {
                Thread.sleep(DELAY_MILLIS);
                if (!hasOwnLimit()) {
                  install();
                }
              } catch (InterruptedException
                  | IOException
                  | JMException
                  | IllegalStateException unavailable) {
                // The run has ended, or this JVM takes no directives and is only slower.
              }
            },
            "pith-mirror-directives");
    installer.setDaemon(true);
    installer.start();
  }

  private static boolean hasOwnLimit() {
    return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .anyMatch(option -> option.startsWith("-XX:FreqInlineSize="));
  }

  /** Returns the JVM's answer. */
  static String install() throws IOException, JMException {
    Path file = Files.createTempFile("pith-mirror-", ".txt");
    file.toFile().deleteOnExit();
    try {
      Files.write(file, Release.resource("org/pithmirror/compiler-directives.txt"));
      return (String)
          ManagementFactory.getPlatformMBeanServer()
              .invoke(
                  new ObjectName("com.sun.management:type=DiagnosticCommand"),
                  "compilerDirectivesAdd",
                  new Object[] {new String[] {'"' + file.toString() + '"'}},
                  new String[] {String[].class.getName()});
    } finally {
      Files.delete(file);
    }
  }
}
