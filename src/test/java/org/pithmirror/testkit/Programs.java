package org.pithmirror.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Programs that some tests need. Without one the test is skipped, except in CI. */
public final class Programs {
  private Programs() {}

  public static Path find(String... names) {
    Optional<Path> found =
        Stream.of(names)
            .flatMap(
                name ->
                    Stream.concat(
                            Pattern.compile(File.pathSeparator)
                                .splitAsStream(System.getenv("PATH")),
                            Stream.of("/usr/sbin"))
                        .map(folder -> Path.of(folder, name)))
            .filter(Files::isExecutable)
            .findFirst();
    String message = names[0] + " is not installed, so the tests that need it cannot run.";
    if (found.isEmpty()) {
      assertThat(Boolean.getBoolean("pith.requirePrograms")).as(message).isFalse();
      System.err.println("Skipped: " + message);
    }
    assumeTrue(found.isPresent(), message);
    return found.get();
  }
}
