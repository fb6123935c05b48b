package org.pithmirror;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pithmirror.testkit.Documents.bundle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pithmirror.io.Paths;
import org.pithmirror.testkit.Documents;
import org.pithmirror.testkit.Released;
import org.pithmirror.testkit.Workspace;

/** The two promises: what earlier releases stored opens whole, and what they published stays. */
class ReleasedMirrorTest {
  @TempDir Path home;

  @ParameterizedTest
  @CsvSource({"e2f34e9, true", "e2f34e9, false", "82510be, true", "82510be, false"})
  void aReleasedSiteKeepsItsUrlsAndDocuments(String commit, boolean withItsTheme)
      throws IOException {
    Workspace site = Released.thaw(commit, home.resolve("mirror"));
    if (!withItsTheme) {
      Paths.deleteTree(site.home.resolve("templates"));
    }
    Map<String, String> before = Workspace.tree(site.out);
    // A theme's scripts and the parts of the search index and the sitemap are no promise. The files
    // that lead to them are.
    before.keySet().removeIf(path -> path.matches("assets/.*|search/\\w+(/.*)?|sitemap-.*"));
    site.build();
    Map<String, String> after = Workspace.tree(site.out);

    assertThat(after.keySet()).containsAll(before.keySet());
    before
        .keySet()
        .removeIf(
            path ->
                !path.matches(
                    "(\\.well-known/)?pith/([A-Z2-7]{26}.*(?<!hints)\\.json|journal/.*)"));
    assertThat(before).hasSizeGreaterThan(15);
    assertThat(after).containsAllEntriesOf(before).isEqualTo(site.cleanTree());
    site.run("audit", site.out.toString()).expect(0);
  }

  @ParameterizedTest
  @CsvSource({"e2f34e9, hep-th/9802116, 7", "82510be, q-bio/0401001, 5"})
  void aReleasedSiteCanBeAuditedSyncedAndResolved(String commit, String paper, int others)
      throws IOException {
    Workspace site = Released.thaw(commit, home.resolve("mirror"));
    site.run("audit", site.out.toString()).expect(0);
    Workspace mine = new Workspace(home.resolve("mine"));
    mine.run("fetch", "--from", site.out.toString(), paper).expect(0);
    assertThat(mine.run("sync", site.out.toString()).expect(0).out())
        .contains(others + " added, 0 updated, 1 unchanged");
  }

  @Test
  void aReleasedJournalGoesOnUnderItsKey() throws IOException {
    Workspace site = Released.thaw("82510be", home.resolve("mirror"));
    Path key = site.write("their.pem", Files.readString(site.home.resolve("journal/key.pem")));
    site.put("new.json", bundle(50));
    site.run(
            Map.of("PITH_MIRROR_KEY", Files.readString(site.home.resolve("test-only.key"))),
            "checkpoint")
        .expect(0);
    site.build();

    var entry = Documents.parse(site.read(".well-known/pith/journal/000003.json"));
    assertThat(entry.objects("changes"))
        .extracting(change -> change.text("id"))
        .containsExactly(Documents.id(bundle(50)));
    site.run("audit", site.out.toString(), "--key", key.toString()).expect(0);
  }

  @Test
  void aReleasedDepositRestoresEveryFile() throws IOException {
    Workspace site = Released.thaw("82510be", home.resolve("mirror"));
    Workspace restored = new Workspace(home.resolve("restored"));
    restored.run("import", site.home.resolve("deposit.zip").toString()).expect(0);

    assertThat(Workspace.tree(restored.input)).isEqualTo(Workspace.tree(site.input));
    assertThat(Workspace.tree(restored.home.resolve("journal")))
        .containsAllEntriesOf(Workspace.tree(site.home.resolve("journal")));
  }
}
