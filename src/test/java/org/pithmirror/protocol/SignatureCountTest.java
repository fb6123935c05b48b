package org.pithmirror.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pithmirror.testkit.Documents.bundle;
import static org.pithmirror.testkit.Documents.id;
import static org.pithmirror.testkit.Documents.number;
import static org.pithmirror.testkit.Documents.object;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.pithmirror.io.Paths;
import org.pithmirror.testkit.Bundles;
import org.pithmirror.testkit.RunningMirror;
import org.pithmirror.testkit.Workspace;

/** No command checks a signature twice. The counter is the process's, so nothing else may run. */
@Isolated
class SignatureCountTest {
  /** A bundle's own, its receipt's and one for each of its two events. */
  private static final int IN_A_BUNDLE = 4;

  private static final int PAPERS = 6;

  private static long checksOf(Workspace site, String... args) {
    long before = SigningKey.checksMade();
    site.run(args).expect(0);
    return SigningKey.checksMade() - before;
  }

  @Test
  void eachCommandChecksEachDocumentOnceAtMost(@TempDir Path home) throws IOException {
    Workspace site = new Workspace(home.resolve("site"));
    site.fill(PAPERS);
    for (int n = 0; n < PAPERS; n++) {
      site.put(
          n + ".arxiv.json",
          Bundles.arxivFile(bundle(n), "An abstract.", "Author Two, Author One"));
    }
    site.put("later.json", Bundles.withLaterSnapshot(Bundles.dated(bundle(0), "2026-09-01")));
    long all = (PAPERS + 1) * IN_A_BUNDLE;
    String deposit = home.resolve("deposit.zip").toString();
    for (String command :
        List.of(
            "checkpoint",
            "build",
            "verify " + site.input,
            "audit " + site.out,
            "export " + deposit)) {
      Paths.deleteTree(site.home.resolve(".pith-cache"));
      assertThat(checksOf(site, command.split(" "))).as(command).isEqualTo(all);
    }
    site.build();
    assertThat(checksOf(site, "build")).isZero();
    site.put("one-more.json", bundle(PAPERS));
    assertThat(checksOf(site, "build")).isEqualTo(IN_A_BUNDLE);

    assertThat(checksOf(new Workspace(home.resolve("synced")), "sync", site.out.toString()))
        .isEqualTo(all + IN_A_BUNDLE);
    assertThat(checksOf(new Workspace(home.resolve("imported")), "import", deposit)).isEqualTo(all);
  }

  @Test
  void fetchUpdateAndEnrichCheckWhatTheyTakeOnce(@TempDir Path home) throws IOException {
    try (RunningMirror mirror = new RunningMirror(home, PAPERS)) {
      assertThat(checksOf(mirror.home, "fetch", number(mirror.bundle(0)))).isEqualTo(IN_A_BUNDLE);
      assertThat(checksOf(mirror.home, "update")).isEqualTo((PAPERS - 1) * IN_A_BUNDLE);
      Path rows =
          mirror.home.write(
              "rows.jsonl",
              object(
                  "{'id':'2401.00001','title':'Paper number 1','abstract':'An"
                      + " abstract.','authors':'Author Two, Author One'}"));
      assertThat(checksOf(mirror.home, "enrich", rows.toString())).isLessThanOrEqualTo(IN_A_BUNDLE);
      assertThat(mirror.home.input.resolve(id(mirror.bundle(1)) + ".arxiv.json")).exists();
    }
  }
}
