package org.pithmirror.testkit;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Runs a program to its end, and gives all that it printed. */
public final class Child {
  private Child() {}

  public static String run(Path folder, int status, List<String> command) throws Exception {
    Path log = Files.createTempFile("child-", ".log");
    try {
      ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
      builder.environment().put("no_proxy", "127.0.0.1");
      return new Jar(folder, log)
          .finish(builder.redirectErrorStream(true).redirectOutput(log.toFile()).start(), status);
    } finally {
      Files.delete(log);
    }
  }
}
