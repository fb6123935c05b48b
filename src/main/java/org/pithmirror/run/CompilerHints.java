package org.pithmirror.run;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * Asks HotSpot to inline less. Left alone, its optimising compiler spends about a fifth of a large
 * build's processor time on code that runs once for each record, and on few cores that time is the
 * workers'. A jar cannot carry JVM flags, so the hints are given at run time.
 */
public final class CompilerHints {
  private CompilerHints() {}

  /**
   * Worth its own cost only before long work. It changes speed alone, so a JVM that refuses is no
   * fault.
   */
  public static void apply() {
    try {
      Path file = Files.createTempFile("pith-mirror", ".json");
      try {
        Files.write(file, Release.resource("org/pithmirror/compiler-directives.json"));
        ManagementFactory.getPlatformMBeanServer()
            .invoke(
                new ObjectName("com.sun.management:type=DiagnosticCommand"),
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
}
