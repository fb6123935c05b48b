package org.pithmirror.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.pithmirror.testkit.Documents.id;
import static org.pithmirror.testkit.Documents.paper;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.pithmirror.cli.Run;
import org.pithmirror.io.Paths;
import org.pithmirror.testkit.AfterTheFirstNight;
import org.pithmirror.testkit.Workspace;

class TakedownsTest extends AfterTheFirstNight {

  @Test
  void aRunCountsWhatItTookDownAndNamesALineThatMatchesNothing() throws IOException {
    mirror.configure("exclude: [2401.00001, 2410.00002]");
    Run night = mirror.night("--quiet");
    assertThat(night.err()).contains("2410.00002").doesNotContain("2401.00001");
    assertThat(mirror.publishes(1)).isFalse();
    assertThat(mirror.night("--quiet")).isEqualTo(new Run(0, "", ""));

    mirror.configure("exclude: [2401.00001, 2410.00002, 2401.00002]");
    assertThat(mirror.publish().expect(0).out()).contains("1 paper", "2401.00002");
    assertThat(mirror.publish().expect(0).out()).doesNotContain("2401.00002");
  }

  @Test
  void itIsBuiltWithoutTheKeyAndOnlyTheJournalNamesIt() throws IOException {
    Path away = Files.move(mirror.keyFile, mirror.home.home.resolve("away"));
    mirror.configure("exclude: [2401.00001]");
    mirror.night().expect(1);
    assertThat(mirror.publishes(1)).isFalse();
    assertThat(mirror.entry(2)).doesNotExist();

    Files.move(away, mirror.keyFile);
    mirror.night().expect(0);
    try (Stream<Path> files = Files.walk(mirror.deployed)) {
      assertThat(
              files
                  .filter(Files::isRegularFile)
                  .filter(
                      file ->
                          Uncheck.get(() -> Files.readString(file, ISO_8859_1))
                              .contains(id(mirror.bundle(1)))))
          .containsExactlyInAnyOrder(mirror.publishedEntry(1), mirror.publishedEntry(2));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void excludingMostPapersAndDeletingTheirFilesIsNoMassRemoval(
      boolean hasJournal, @TempDir Path home) throws IOException {
    Workspace site = new Workspace(home);
    site.fill(50);
    if (hasJournal) {
      site.run("checkpoint").expect(0);
    }
    site.build();
    site.configure("exclude: " + IntStream.range(0, 30).mapToObj(n -> paper(n).arxivId()).toList());
    for (int n = 0; n < 30; n++) {
      Files.delete(site.input.resolve(n + ".json"));
    }
    Paths.deleteTree(home.resolve(".pith-cache"));
    Run build = site.build();
    assertThat(build.out()).contains("20 records published");
    assertThat(build.err()).doesNotContain("`exclude`");
    site.run("checkpoint").expect(0);
  }
}
