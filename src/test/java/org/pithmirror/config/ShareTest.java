package org.pithmirror.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.pithmirror.testkit.Workspace;

public class ShareTest {
  public static Stream<String> vectors() {
    return Uncheck.get(() -> Files.readAllLines(Path.of("src/test/resources/vectors/shares.txt")))
        .stream()
        .filter(line -> !line.startsWith("#"));
  }

  @ParameterizedTest
  @MethodSource("vectors")
  void aShareHoldsItsPartOfTheIds(String line) {
    String[] fields = line.split(" \\| ", -1);
    assertThat(Share.parse(fields[1]).holds(fields[0])).isEqualTo(Boolean.parseBoolean(fields[2]));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0/5",
        "6/5",
        "2",
        "0.4",
        "1/0",
        "-1/5",
        "1/1048577",
        "1/99999999999",
        "[1/2, 2/2]"
      })
  void anythingElseIsRefusedByName(String share, @TempDir Path home) throws IOException {
    Workspace mirror = new Workspace(home);
    mirror.configure("select:\n  share: " + share);
    assertThat(mirror.run("build").expect(2).err()).contains("select.share");
  }
}
