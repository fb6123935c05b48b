package org.pithmirror;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.pithmirror.testkit.Documents.bundle;
import static org.pithmirror.testkit.Documents.id;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.pithmirror.files.Paths;
import org.pithmirror.testkit.Bundles;
import org.pithmirror.testkit.Jar;
import org.pithmirror.testkit.OperatorKeys;
import org.pithmirror.testkit.Workspace;

/**
 * The two promises. The zip holds a config, an input folder, a copy of the whole theme and the site
 * that the release of commit e2f34e9 built from them, less KaTeX. With -Dpith.releasedJar, that
 * release also reads a new mirror.
 */
class ReleasedMirrorTest {
  private Workspace site;

  @BeforeEach
  void thaw(@TempDir Path home) throws IOException {
    site = new Workspace(home.resolve("mirror"));
    try (var zip =
        new java.util.zip.ZipInputStream(
            Files.newInputStream(Path.of("src/test/resources/released-mirror.zip")))) {
      for (var entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        site.write(entry.getName(), zip.readAllBytes());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aReleasedSiteKeepsItsUrlsAndDocuments(boolean withItsTheme) throws IOException {
    if (!withItsTheme) {
      Paths.deleteTree(site.home.resolve("templates"));
    }
    Map<String, String> before = Workspace.tree(site.out);
    site.build();
    Map<String, String> after = Workspace.tree(site.out);
    assertThat(after.keySet()).containsAll(before.keySet());
    before.keySet().removeIf(path -> !path.matches("(\\.well-known/)?pith/[A-Z2-7]{26}.*\\.json"));
    assertThat(before).hasSizeGreaterThan(20);
    assertThat(after).containsAllEntriesOf(before).isEqualTo(site.cleanTree());
    site.run("audit", site.out.toString()).expect(0);
  }

  @Test
  void aReleasedSiteCanBeAuditedSyncedAndResolved() throws IOException {
    site.run("audit", site.out.toString()).expect(0);
    Workspace mine = new Workspace(site.home.resolveSibling("mine"));
    mine.run("fetch", "--from", site.out.toString(), "hep-th/9802116").expect(0);
    assertThat(mine.run("sync", site.out.toString()).expect(0).out())
        .contains("7 added, 0 updated, 1 unchanged");
  }

  @Test
  void theReleasedProgramReadsANewMirror() throws Exception {
    String released = System.getProperty("pith.releasedJar", "");
    org.junit.jupiter.api.Assumptions.assumeFalse(
        released.isEmpty(), "-Dpith.releasedJar is not set");
    Paths.deleteTree(site.home.resolve("templates"));
    site.put("earlier.json", Bundles.corrected(bundle(50), "Dropped since"));
    site.put("later.json", Bundles.dated(bundle(50), "2026-10-01"));
    site.put("arxiv.json", Bundles.arxivFile(bundle(50), "An abstract.", "Author Two, Author One"));
    site.run(OperatorKeys.generate().environment(), "checkpoint").expect(0);
    site.build();
    Workspace old = new Workspace(site.home.resolveSibling("old"));
    String mirror = site.out.toString();
    assertThat(run(released, old, "audit", mirror))
        .contains("Checked 9 of 9", "whole and authentic");
    assertThat(
            run(
                released,
                old,
                "fetch",
                "--from",
                mirror,
                "hep-th/9802116",
                id(bundle(50)).substring(0, 8)))
        .contains("2 added");
    assertThat(run(released, old, "sync", mirror)).contains("7 added");
  }

  private static String run(String jar, Workspace folder, String... args) throws Exception {
    Process process =
        new ProcessBuilder(
                Stream.concat(Stream.of(Jar.JAVA, "-jar", jar), Stream.of(args)).toList())
            .directory(folder.home.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
