package org.pithmirror.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class CompilerDirectivesTest {
  /** A run ignores the answer, so a slip in the file would only make it slower. */
  @Test
  void theJvmAcceptsEveryDirective() throws Exception {
    assertThat(CompilerDirectives.install()).contains("3 compiler directives added");
  }

  /** The JVM accepts a pattern that matches nothing, as it would after a rename. */
  @Test
  void everyPatternForOurCodeMatchesSomeClass() throws Exception {
    String directives =
        Files.readString(Path.of("src/main/resources/org/pithmirror/compiler-directives.txt"));
    assertThat(
            Pattern.compile("(org/pithmirror/[\\w/]+)/([\\w*]+)\\.").matcher(directives).results())
        .isNotEmpty()
        .allSatisfy(
            pattern -> {
              try (var classes =
                  Files.newDirectoryStream(
                      Path.of("src/main/java", pattern.group(1)), pattern.group(2) + ".java")) {
                assertThat(classes.iterator()).as(pattern.group()).hasNext();
              }
            });
  }
}
