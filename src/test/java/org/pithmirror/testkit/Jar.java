package org.pithmirror.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs the packaged jar in a folder, with no proxy, and keeps all that it prints in a log. */
public record Jar(Path folder, Path log) {
  public static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();
  private static final String FILE = Path.of("target/pith-mirror.jar").toAbsolutePath().toString();

  public Process start(List<String> launcher, String... args) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
            Stream.of(launcher, List.of("-jar", FILE), List.of(args))
                .flatMap(List::stream)
                .toList());
    builder
        .environment()
        .keySet()
        .removeIf(name -> name.toLowerCase(Locale.ROOT).endsWith("_proxy"));
    return builder
        .directory(folder.toFile())
        .redirectErrorStream(true)
        .redirectOutput(log.toFile())
        .start();
  }

  public String finish(Process process, int status) throws Exception {
    assertThat(process.waitFor(5, TimeUnit.MINUTES)).isTrue();
    String output = Files.readString(log);
    assertThat(process.exitValue()).as(output).isEqualTo(status);
    return output;
  }

  public String run(int status, List<String> jvmFlags, String... args) throws Exception {
    return finish(start(Stream.concat(Stream.of(JAVA), jvmFlags.stream()).toList(), args), status);
  }

  public String run(int status, String... args) throws Exception {
    return run(status, List.of(), args);
  }
}
