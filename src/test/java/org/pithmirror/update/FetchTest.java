package org.pithmirror.update;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pithmirror.testkit.Documents.EARLY;
import static org.pithmirror.testkit.Documents.LATE;
import static org.pithmirror.testkit.Documents.REGISTRY;
import static org.pithmirror.testkit.Documents.bundle;
import static org.pithmirror.testkit.Documents.bundlePath;
import static org.pithmirror.testkit.Documents.id;
import static org.pithmirror.testkit.Documents.newer;
import static org.pithmirror.testkit.Documents.number;
import static org.pithmirror.testkit.Documents.paper;
import static org.pithmirror.testkit.Documents.shortFormTwins;
import static org.pithmirror.testkit.MockHost.answer;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.pithmirror.cli.Run;
import org.pithmirror.json.JsonObject;
import org.pithmirror.testkit.MockHost;
import org.pithmirror.testkit.Showcase;

class FetchTest extends FillFixture {
  @Test
  void aListAsPeopleSaveItIsFetchedOnce() throws IOException {
    Path list =
        mine.write(
            "ids.txt",
            "\ufeff# mine\r\n\r\n"
                + number(hosted(0)).toLowerCase(Locale.ROOT)
                + "  # first\r\nhttps://pith.science/pith/"
                + id(hosted(1))
                + "\r\narXiv:2401.00002v1, "
                + id(hosted(3)).substring(0, 12)
                + "\r\nnot an id\r\n"
                + id(hosted(0)));
    String[] fetch = {"fetch", "--ids", list.toString(), "--from", host.url()};
    assertThat(mine.run(fetch).expect(1).out()).contains("ids.txt:6: not an id", "4 added");
    assertHeld(hosted(0), hosted(1), hosted(2), hosted(3));
    host.behave();
    assertThat(mine.run(fetch).expect(1).out()).contains("4 unchanged");
    assertThat(host.documentRequests()).isEmpty();
    mine.build();
  }

  @Test
  void theRegistrysResolveAnswerIsOnlyALead() throws IOException {
    host.on("api/pith-number/resolve", answer(200, "{\"id\":1}"));
    assertThat(mine.run("fetch", "2401.00001").expect(1).out()).contains("holds no pith_number");
    host.on(
        "api/pith-number/resolve",
        answer(200, JsonObject.EMPTY.with("pith_number", number(hosted(1)))));
    assertThat(mine.run("fetch", "2401.00002", "2401.00001v7").expect(1).out())
        .contains("leads to arXiv:2401.00001v1", "2 failed");
    assertHeld();
    mine.run("fetch", "2401.00001").expect(0);
    assertHeld(hosted(1));
  }

  @Test
  void aMirrorsIndexGivesTheLatestVersionAndNamesAmbiguousCandidates() throws IOException {
    source.fill(300);
    Showcase.addTo(source);
    source.build();
    List<String> twins = shortFormTwins().stream().map(twin -> id(bundle(twin))).toList();
    Run run =
        mine.run(
                "fetch",
                "--from",
                host.url(),
                "hep-th/9802116",
                twins.get(0).substring(0, 8),
                "2405.00001",
                "2409.99999")
            .expect(1);
    assertThat(run.out())
        .contains(
            "ambiguous", twins.get(0), twins.get(1), "its record was kept", "not in its index");
    assertHeld(Showcase.RICH, Showcase.RECORD);
  }

  @Test
  void peersAndThenHintsStandInForTheSource() throws IOException {
    try (MockHost peer = new MockHost(source.out);
        MockHost hinted = new MockHost(source.out)) {
      JsonObject held = REGISTRY.bundle(paper(7), EARLY, hinted.url());
      mine.put("kept/seven.json", held);
      hinted.on(bundlePath(held), answer(200, newer(held)));
      host.on("pith/", answer(200, "<html>"));
      configure("peers: [{base_url: '" + peer.url() + "'}]");
      assertThat(mine.run("fetch", "--refresh", id(hosted(0)), id(held)).expect(0).out())
          .contains("1 added, 1 updated");
      assertHeld(hosted(0), newer(held));
      assertThat(mine.input.resolve("kept/seven.json")).hasContent(newer(held).toString());
    }
  }

  @Test
  void aHintCannotReachAPrivateHostThatWasNotNamed() throws IOException {
    mine.put(
        "a.json",
        REGISTRY.bundle(
            paper(7), EARLY, host.url().replace("127.0.0.1", "localhost") + "/unnamed"));
    assertThat(mine.run("fetch", "--refresh").expect(1).out()).contains("did not name");
    assertThat(host.requests).noneMatch(path -> path.contains("unnamed"));
  }

  @Test
  void aBundleThatWasOnlySignedAgainIsNoChange() throws IOException {
    mine.run("sync", host.url()).expect(0);
    source.put("0.json", REGISTRY.sign(hosted(0).with("built_at", LATE)));
    source.put("1.json", newer(hosted(1)));
    source.build();
    host.behave();
    assertThat(mine.run("fetch", "--refresh", "--from", host.url()).expect(0).out())
        .contains("1 updated, 3 unchanged");
    assertThat(host.documentRequests()).containsExactly(bundlePath(hosted(1)));
    assertThat(mine.run("fetch", "--refresh").expect(0).out()).contains("4 unchanged");
    assertHeld(hosted(0), newer(hosted(1)), hosted(2), hosted(3));
  }

  @Test
  void whatIsExcludedIsNotKeptUnderAnyName() throws IOException {
    configure("exclude: [2401.00000, " + id(hosted(1)).substring(0, 8) + "]");
    assertThat(
            mine.run("fetch", "--from", host.url(), "2401.00000", "2401.00001", id(hosted(0)))
                .expect(0)
                .out())
        .contains("3 skipped");
    assertThat(host.documentRequests()).containsExactly(bundlePath(hosted(0)));
    assertHeld();
  }

  @Test
  void onlyAFailedDownloadIsOverwrittenAndLeftoversAreCleared() throws IOException {
    mine.put(id(hosted(0)) + ".bundle.json", "<html>");
    mine.put(id(hosted(1)) + ".bundle.json", hosted(2));
    mine.put(".123.pith-mirror-tmp", "{");
    mine.run("fetch", id(hosted(0)), id(hosted(1))).expect(0);
    assertHeld(hosted(0), hosted(1), hosted(2));
  }

  @Test
  void theRegistryIsAskedTwiceASecondByDefault() throws IOException {
    mine.configure("registry: " + host.url());
    long start = System.nanoTime();
    mine.run("fetch", id(hosted(0)), id(hosted(1)), id(hosted(2))).expect(0);
    assertThat(Duration.ofNanos(System.nanoTime() - start))
        .isGreaterThanOrEqualTo(Duration.ofSeconds(1));
  }
}
