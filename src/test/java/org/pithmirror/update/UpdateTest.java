package org.pithmirror.update;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pithmirror.testkit.Bundles.corrected;
import static org.pithmirror.testkit.Bundles.dated;
import static org.pithmirror.testkit.Bundles.rot;
import static org.pithmirror.testkit.Documents.EARLY;
import static org.pithmirror.testkit.Documents.REGISTRY;
import static org.pithmirror.testkit.Documents.bundlePath;
import static org.pithmirror.testkit.Documents.id;
import static org.pithmirror.testkit.Documents.newer;
import static org.pithmirror.testkit.Documents.number;
import static org.pithmirror.testkit.Documents.pagePath;
import static org.pithmirror.testkit.Documents.paper;
import static org.pithmirror.testkit.Documents.parse;
import static org.pithmirror.testkit.Documents.tampered;
import static org.pithmirror.testkit.MockHost.answer;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.pithmirror.cli.Run;
import org.pithmirror.format.Layout;
import org.pithmirror.io.Paths;
import org.pithmirror.json.JsonObject;
import org.pithmirror.testkit.MockHost;
import org.pithmirror.testkit.OperatorKeys;

class UpdateTest extends FillFixture {
  @BeforeEach
  void fill() {
    mine.run("sync", host.url()).expect(0);
  }

  private Path fileOf(int n) {
    return mine.input.resolve(id(hosted(n)) + ".bundle.json");
  }

  private List<Path> quarantined() throws IOException {
    return Paths.list(mine.home.resolve("quarantine"));
  }

  private static List<String> sourceCodes(Run run) {
    return parse(run.out()).objects("sources").stream()
        .flatMap(source -> source.objects("problems").stream())
        .map(problem -> problem.text("code"))
        .distinct()
        .toList();
  }

  @Test
  void itNamesEachChangeAndFollowsTheListToNewVersions() throws IOException {
    JsonObject second =
        REGISTRY.bundle(paper("2401.00001", 2, "Second thoughts", "Author One"), EARLY, host.url());
    source.put("second.json", second);
    source.put("0.json", newer(hosted(0)));
    source.build();
    host.on(
        "api/pith-number/resolve",
        answer(200, JsonObject.EMPTY.with("pith_number", number(second))));
    mine.write("papers.txt", "# ours\n2401.00001\n");
    assertThat(mine.run(Map.of("SOURCE_DATE_EPOCH", "1800000000"), "update").expect(0).out())
        .contains(
            "added: " + number(second) + " (arXiv:2401.00001v2): a new version",
            "updated: " + number(hosted(0)),
            "adds 1 event (timestamp_anchor)",
            "1 added, 1 updated, 3 unchanged",
            "Journal entry 1");
    assertThat(mine.home.resolve("last-checked.txt")).hasContent("2027-01-15");
    assertThat(
            parse(
                    mine.run(Map.of("SOURCE_DATE_EPOCH", "1800090000"), "update", "--json")
                        .expect(0)
                        .out())
                .objects("results"))
        .hasSize(5)
        .allMatch(result -> result.text("change").equals("unchanged"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"update", "fetch --refresh", "sync URL", "fetch ID"})
  void everyWayInRepairsAndThenQuarantines(String command) throws IOException {
    rot(fileOf(0));
    byte[] rotten = Files.readAllBytes(fileOf(0));
    assertThat(
            mine.run(command.replace("URL", host.url()).replace("ID", id(hosted(0))).split(" ", -1))
                .expect(0)
                .out())
        .contains("1 repaired");
    assertHeld(hosted(0), hosted(1), hosted(2), hosted(3));
    assertThat(quarantined())
        .singleElement()
        .satisfies(file -> assertThat(file).hasBinaryContent(rotten));
  }

  @Test
  void aDamagedFileOfAnyNameStaysUntilAGoodCopyIsFound() throws IOException {
    Files.delete(fileOf(0));
    Path damaged = mine.put("mine/thesis.json", hosted(0).toString().substring(0, 9000));
    host.on(bundlePath(hosted(0)), answer(404, ""));
    Run failed = mine.run("update").expect(1);
    assertThat(failed.err()).contains("rejected: ", "thesis.json");
    assertThat(damaged).exists();
    host.behave();
    mine.run("update").expect(0);
    assertHeld(hosted(0), hosted(1), hosted(2), hosted(3));
    assertThat(quarantined())
        .extracting(file -> file.getFileName().toString())
        .containsExactly("thesis.json");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void thePublishedCopyComesBeforeARegistryThatHasDroppedAnEvent(boolean deployed)
      throws IOException {
    JsonObject corrected = corrected(hosted(0), "x");
    Files.writeString(fileOf(0), corrected.toString());
    mine.build();
    try (MockHost site = new MockHost(mine.home.resolve("deployed"))) {
      if (deployed) {
        Files.move(mine.out, mine.home.resolve("deployed"));
        configure("site: {base_url: '" + site.url() + "'}");
      }
      rot(fileOf(0));
      host.on(bundlePath(corrected), answer(200, dated(hosted(0), "2026-10-01")));
      assertThat(mine.run("update").expect(1).out())
          .contains("repaired: " + number(corrected), "ALARM");
    }
    assertHeld(corrected, dated(hosted(0), "2026-10-01"), hosted(1), hosted(2), hosted(3));
  }

  @Test
  void aDeadRegistryFailsTheNightThoughAPeerAnswers() throws IOException {
    try (MockHost peer = new MockHost(source.out)) {
      configure("peers: [{base_url: '" + peer.url() + "'}]");
      host.on("", answer(200, "<html>This domain is for sale</html>"));
      Run run = mine.run("update", "--json").expect(1);
      assertThat(parse(run.out()).objects("sources"))
          .extracting(source -> source.text("url") + " " + source.array("problems").size())
          .containsExactly(host.url() + " 4", peer.url() + " 0");
      assertThat(parse(run.out()).object("summary").integer("unchanged", 0)).isEqualTo(4);
      assertThat(mine.home.resolve("last-checked.txt")).doesNotExist();
    }
  }

  @Test
  void aRecordListedAsWithdrawnIsKeptMarkedAndNotAskedFor() throws IOException {
    host.on(bundlePath(hosted(0)), answer(404, ""));

    configure("withdrawn: [2401.00000]");
    mine.write("papers.txt", "2401.00000");
    host.requests.clear();
    mine.run("update").expect(0);
    assertThat(host.requests).hasSize(3).doesNotContain(bundlePath(hosted(0)));
    mine.build();
    assertThat(mine.page(pagePath(hosted(0))).text()).contains("No longer in the registry");
    assertThat(mine.page(pagePath(hosted(1))).text()).doesNotContain("No longer in the registry");
  }

  @Test
  void aPeerThatGoesBackOnItsJournalIsReportedEveryNight() throws IOException {
    try (MockHost peer = new MockHost(source.out)) {
      configure("peers: [{base_url: '" + peer.url() + "'}]");
      source.run("checkpoint").expect(0);
      source.run("checkpoint").expect(0);
      source.build();
      mine.run("update").expect(0);

      source
          .run(Map.of("SOURCE_DATE_EPOCH", "1000000000"), "checkpoint", "--journal", "new")
          .expect(0);
      source.build();
      Paths.deleteTree(mine.home.resolve(".pith-cache"));
      assertThat(sourceCodes(mine.run("update", "--json").expect(1)))
          .containsExactly("journal_rolled_back");
      source.run("checkpoint").expect(0);
      source.run("checkpoint").expect(0);
      source.build();
      assertThat(sourceCodes(mine.run("update", "--json").expect(1)))
          .containsExactly("journal_rewritten");
      assertThat(sourceCodes(mine.run("update", "--json").expect(1)))
          .containsExactly("journal_rewritten");
      Files.delete(mine.home.resolve("journal/peers.json"));
      mine.run("update").expect(0);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"000001.json", "000002.json", "000002.sig", "latest.json"})
  void aRottenJournalStopsNoTakedownAndIsRepaired(String name) throws IOException {
    OperatorKeys keys = OperatorKeys.generate();
    mine.run(keys.environment(), "checkpoint").expect(0);
    mine.run(keys.environment(), "checkpoint").expect(0);
    mine.build();
    Path file = mine.home.resolve("journal/" + name);
    rot(file, (int) Files.size(file) - 20);
    configure("exclude: [2401.00000]");
    assertThat(mine.run("build").status()).isLessThan(2);
    assertThat(mine.out.resolve(pagePath(hosted(0)))).doesNotExist();
    mine.run(keys.environment(), "update").expect(0);
    mine.build();
    assertThat(
            mine.run(
                    "audit",
                    mine.out.toString(),
                    "--key",
                    mine.write("key.pem", keys.publicPem()).toString())
                .expect(0)
                .out())
        .contains("entry 3");
  }

  @Test
  void aMirrorComesBackFromItsPublicSiteWithItsJournal() throws IOException {
    OperatorKeys keys = OperatorKeys.generate();
    source.run(keys.environment(), "checkpoint").expect(0);
    source.run(keys.environment(), "checkpoint").expect(0);
    source.build();
    configure("site: {base_url: '" + host.url() + "'}");
    mine.write("journal/latest.json", source.read(Layout.JOURNAL + "latest.json"));
    assertThat(mine.run(keys.environment(), "update").expect(0).out())
        .contains("Journal entry 3, signed: 0 files added, 0 updated, 0 removed");
    mine.build();
    mine.run(
            "audit",
            mine.out.toString(),
            "--key",
            mine.write("key.pem", keys.publicPem()).toString())
        .expect(0);
  }

  @Test
  void theDeployedSiteKeepsWhatARejectedFileHeld() throws IOException {
    Files.writeString(fileOf(0), "{}");
    rot(fileOf(1));
    rot(fileOf(2));
    configure("exclude: [2401.00001]");
    host.on(bundlePath(hosted(2)), answer(200, tampered(hosted(2))));
    assertThat(mine.run("build", "--live", host.url()).expect(1).out())
        .contains("2 records published, 3 rejected", "Kept 1 published document");
    assertThat(mine.read(bundlePath(hosted(0)))).isEqualTo(hosted(0).toString());
    assertThat(mine.out.resolve(bundlePath(hosted(1)))).doesNotExist();
    assertThat(mine.out.resolve(bundlePath(hosted(2)))).doesNotExist();
  }
}
