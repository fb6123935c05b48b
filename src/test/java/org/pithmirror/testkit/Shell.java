package org.pithmirror.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.pithmirror.cli.Run;

/** Runs {@code sh} in a home folder, with as bare an environment as cron gives. */
public record Shell(Path home) {
  public Process start(String script) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(Programs.find("sh").toString(), "-c", script);
    Map<String, String> environment = builder.environment();
    environment.clear();
    environment.put("HOME", home.toString());
    environment.put(
        "PATH", Path.of(Jar.JAVA).getParent() + File.pathSeparator + System.getenv("PATH"));
    // If a script forgets its stand-ins, this closed port keeps it from the real hosts.
    environment.put("all_proxy", "http://127.0.0.1:1");
    environment.put("no_proxy", "127.0.0.1");
    return builder
        .directory(home.toFile())
        .redirectErrorStream(true)
        .redirectOutput(log().toFile())
        .start();
  }

  /** Both streams are in the result's {@code out}. */
  public Run run(String script) throws IOException, InterruptedException {
    Process process = start(script);
    try {
      assertThat(process.waitFor(5, TimeUnit.MINUTES)).as(script).isTrue();
      return new Run(process.exitValue(), printed(), "");
    } finally {
      process.descendants().forEach(ProcessHandle::destroy);
      process.destroy();
    }
  }

  /** By the latest script, so far. */
  public String printed() throws IOException {
    return Files.readString(log());
  }

  private Path log() {
    return home.resolve("shell.log");
  }
}
