package org.pithmirror.run;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * Holds back HotSpot's optimising compiler, whose time on few cores is the workers'. A jar cannot
 * carry JVM flags, so the hints are given at run time. They change speed alone. docs/performance.md
 * has the paired measurements.
 */
public enum CompilerHints {
  /**
   * For a rebuild, which ends before optimised code would repay its making. Worth about 15% of one.
   */
  SHORT_RUN("short-run-directives.json"),

  /**
   * For code that runs once for each of many records: inline less. Worth about 14% of a first
   * build.
   */
  LONG_RUN("long-run-directives.json");

  private static volatile boolean allowed;

  private final String resource;

  CompilerHints(String resource) {
    this.resource = resource;
  }

  /** For a JVM that runs nothing else. A program that embeds this one keeps its own settings. */
  public static void allow() {
    allowed = true;
  }

  /** Takes the place of any earlier hints. */
  public void apply() {
    if (!allowed) {
      return;
    }
    try {
      command("compilerDirectivesClear", new Object[0], new String[0]);
      if (this == LONG_RUN && inliningIsLimited()) {
        return;
      }
      Path file = Files.createTempFile("pith-mirror", ".json");
      try {
        Files.write(file, Release.resource("org/pithmirror/" + resource));
        command(
            "compilerDirectivesAdd",
            new Object[] {new String[] {file.toString()}},
            new String[] {String[].class.getName()});
      } finally {
        Files.delete(file);
      }
    } catch (IOException | JMException | RuntimeException | LinkageError notHotSpot) {
      // The run goes on at the JVM's usual speed.
    }
  }

  /** The options in {@code .mvn/jvm.config} do that, and better than a hint can. */
  private static boolean inliningIsLimited() {
    return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .anyMatch(option -> option.startsWith("-XX:FreqInlineSize="));
  }

  private static void command(String name, Object[] arguments, String[] types) throws JMException {
    ManagementFactory.getPlatformMBeanServer()
        .invoke(
            new ObjectName("com.sun.management:type=DiagnosticCommand"), name, arguments, types);
  }
}
