package org.pithmirror.update;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pithmirror.testkit.Documents.REGISTRY;
import static org.pithmirror.testkit.Documents.bundlePath;
import static org.pithmirror.testkit.Documents.id;
import static org.pithmirror.testkit.Documents.newer;
import static org.pithmirror.testkit.Documents.number;
import static org.pithmirror.testkit.Documents.object;
import static org.pithmirror.testkit.Documents.pagePath;
import static org.pithmirror.testkit.Documents.paper;
import static org.pithmirror.testkit.Documents.parse;
import static org.pithmirror.testkit.MockHost.answer;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pithmirror.cli.Run;
import org.pithmirror.format.CopyCounts;
import org.pithmirror.io.Paths;
import org.pithmirror.json.JsonLiteral;
import org.pithmirror.json.JsonObject;
import org.pithmirror.testkit.Federation;
import org.pithmirror.testkit.MockHost;
import org.pithmirror.testkit.Workspace;

/** Shares, hints and copies. */
class PeersTest {
  private Federation network;
  private Federation.Mirror mine;
  private Federation.Mirror peer;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    network = new Federation(folder);
    mine = network.add("mine");
    peer = network.add("peer");
    mine.configure("", peer);
    mine.hold(0, 1, 2);
    peer.hold(0, 3);
    peer.home.put("record.json", REGISTRY.record(paper(1)));
    peer.publish();
  }

  @AfterEach
  void stop() {
    network.close();
  }

  @Test
  void aPeerIsHintedOnlyForTheBundlesThatItWasSeenToList() throws IOException {
    mine.publish();
    assertThat(hinted()).isEmpty();
    mine.night().expect(0);
    assertThat(hinted()).containsExactly(0);
    assertThat(mine.home.page(pagePath(network.bundle(0))).select("[data-copy] a").eachAttr("href"))
        .containsExactly(peer.url() + "/pith/" + id(network.bundle(0)) + "/");
    assertThat(mine.home.read(pagePath(network.bundle(2)))).doesNotContain(peer.url() + "/");

    peer.configure("exclude: [2401.00000]");
    peer.hold(1);
    peer.publish();
    mine.night().expect(0);
    assertThat(hinted()).containsExactly(1);
    peer.host.requests.clear();
    assertThat(Workspace.tree(mine.home.out)).isEqualTo(mine.home.cleanTree());
    assertThat(peer.host.requests).isEmpty();
  }

  @Test
  void aParkedDomainIsHintedForThirtyDaysAndThenComesBackByItself() throws IOException {
    mine.night().expect(0);
    peer.host.on("", answer(200, "<html>This domain is for sale</html>"));
    network.passDays(29);
    mine.night().expect(1);
    assertThat(hinted()).containsExactly(0);
    network.passDays(1);
    peer.host.requests.clear();
    mine.night().expect(1);
    assertThat(peer.host.requests).hasSizeLessThan(3);
    assertThat(hinted()).isEmpty();
    assertThat(published().object("copies")).isEqualTo(new CopyCounts(3, 0, 0).toJson());
    peer.host.behave();
    mine.night().expect(0);
    assertThat(hinted()).containsExactly(0);
  }

  @Test
  void aQuietNightMakesFiveRequestsAndRewritesNoRecordOrSighting() throws IOException {
    mine.night().expect(0);
    Map<String, String> pages = Workspace.tree(mine.home.out.resolve("pith"));
    Map<String, String> sightings = sightings();
    network.passDays(1);
    peer.publish();
    Paths.deleteTree(mine.home.home.resolve(".pith-cache"));
    peer.host.requests.clear();
    mine.night().expect(0);
    assertThat(peer.host.requests).hasSize(5);
    assertThat(Workspace.tree(mine.home.out.resolve("pith"))).isEqualTo(pages);
    assertThat(sightings()).isNotEmpty().isEqualTo(sightings);
    assertThat(published().objects("peers").get(0).text("last_seen")).isEqualTo("2026-10-02");
  }

  @Test
  void aRottenSightingIsReadAgain() throws IOException {
    mine.night().expect(0);
    Map<String, String> before = sightings();
    String key = id(network.bundle(0)).substring(0, 12);
    for (String name : before.keySet()) {
      Path file = mine.home.home.resolve("journal").resolve(name);
      Files.writeString(file, Files.readString(file).replace(key, key.substring(0, 6) + "AAAAAA"));
    }
    mine.night().expect(0);
    assertThat(sightings()).isEqualTo(before);
  }

  @Test
  void aChangedShardThatCannotBeReadGivesNoHint() throws IOException {
    mine.night().expect(0);
    peer.home.put("0.json", newer(network.bundle(0)));
    peer.publish();
    peer.host.on(".well-known/pith/inventory/", answer(200, "{}"));
    assertThat(Federation.codesAgainst(peer, mine.night().expect(1)))
        .containsExactly("inventory_mismatch");
    assertThat(hinted()).isEmpty();
  }

  @Test
  void aPeerThatDripsCostsOnlyItsShareOfTheNight() throws IOException {
    Federation.Mirror slow = network.add("slow");
    slow.host.on("", MockHost.stream(1, 200));
    mine.configure("", slow, peer);
    Run update = mine.run("update", "--json", "--minutes", "0.1");
    mine.run("build").expect(0);
    assertThat(Federation.codesAgainst(slow, update)).containsExactly("source_failed");
    assertThat(hinted()).containsExactly(0);
  }

  @Test
  void whatAPeerSaysOfItselfStaysTextOrIsDropped() throws IOException {
    JsonObject manifest = parse(peer.home.read("pith-mirrors.json"));
    peer.host.on(
        "pith-mirrors.json",
        answer(
            200, manifest.with("scope", object("{'share':'1/1','categories':['<img src=x>']}"))));
    mine.configure("peers: [{name: '<img src=y>', base_url: '" + peer.url() + "'}]");
    mine.night().expect(0);
    assertThat(published().objects("peers").get(0).get("scope")).isEqualTo(JsonLiteral.NULL);
    for (String path : List.of("network/index.html", pagePath(network.bundle(0)), "404.html")) {
      assertThat(mine.home.page(path).select("img")).isEmpty();
      assertThat(mine.home.page(path).text()).contains("<img src=y>");
    }
  }

  @Test
  void theListOfWhatIsOnlyHereFillsAnotherMirrorAndCompareCountsAlike() throws IOException {
    mine.night().expect(0);
    JsonObject counts = new CopyCounts(2, 1, 0).toJson();
    assertThat(published().object("copies")).isEqualTo(counts);
    assertThat(parse(mine.run("compare", "--json").expect(1).out()).object("copies"))
        .isEqualTo(counts);
    peer.run(
            "fetch",
            "--ids",
            mine.home.out.resolve("network/only-here.txt").toString(),
            "--from",
            mine.url())
        .expect(0);
    peer.publish();
    mine.night().expect(0);
    assertThat(published().object("copies")).isEqualTo(new CopyCounts(0, 3, 0).toJson());
    assertThat(mine.home.read("network/only-here.txt")).isEmpty();
  }

  @Test
  void nothingOutsideTheShareIsDownloaded() throws IOException {
    Federation.Mirror half = network.add("half");
    half.configure("select: {share: 2/2}");
    List<String> paths = new ArrayList<>();
    List<String> args = new ArrayList<>(List.of("fetch"));
    for (int n = 0; n < 12; n++) {
      peer.hold(n);
      args.add(number(network.bundle(n)));
      if (id(network.bundle(n)).matches("[Q-Z2-7].*")) {
        paths.add(bundlePath(network.bundle(n)));
      }
    }
    Files.delete(peer.home.input.resolve("record.json"));
    peer.publish("--allow-removal");
    half.run(args.toArray(String[]::new)).expect(0);
    assertThat(network.registry.documentRequests())
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(paths);
    Paths.deleteTree(half.home.input);
    half.run("sync", peer.url()).expect(0);
    assertThat(peer.host.documentRequests()).containsExactlyInAnyOrderElementsOf(paths);
    half.publish();
    assertThat(parse(half.home.read("pith-mirrors.json")).object("scope").text("share"))
        .isEqualTo("2/2");
  }

  @Test
  void fetchAsksOnlyThePeerWhoseShareCoversTheId() throws IOException {
    List<Federation.Mirror> halves = List.of(network.add("first"), network.add("second"));
    for (int k = 1; k <= 2; k++) {
      halves.get(k - 1).configure("select: {share: " + k + "/2}");
      halves.get(k - 1).hold(IntStream.range(10, 20).toArray());
      halves.get(k - 1).publish();
    }
    mine.configure("", halves.get(0), halves.get(1));
    network.registry.on("", answer(404, ""));
    mine.run(
            Stream.concat(
                    Stream.of("fetch"),
                    IntStream.range(10, 20).mapToObj(n -> number(network.bundle(n))))
                .toArray(String[]::new))
        .expect(0);
    assertThat(halves.stream().flatMap(half -> half.host.documentRequests().stream())).hasSize(10);
  }

  @Test
  void compareNamesUncoveredSharesAndUnlistedMirrorsAndSeesNoDifferenceInAnotherShare()
      throws IOException {
    Federation.Mirror first = network.add("first");
    Federation.Mirror second = network.add("second");
    Federation.Mirror physics = network.add("physics");
    first.configure("select: {share: 1/4}", second, physics);
    second.configure("select: {share: 2/4}", first, peer);
    physics.configure("select: {share: 3/4, categories: [hep-th]}");
    for (Federation.Mirror mirror : List.of(first, second, physics)) {
      mirror.hold(IntStream.range(0, 12).toArray());
      mirror.publish();
    }
    JsonObject report = parse(first.run("compare", "--json").expect(0).out());
    assertThat(report.objects("uncovered_shares"))
        .containsExactly(object("{'first':'3/4','last':'4/4'}"));
    assertThat(report.objects("unlisted_mirrors"))
        .containsExactly(
            object("{'url':'%s','listed_by':['%s']}".formatted(peer.url(), second.url())));
    assertThat(first.run("compare").expect(0).out()).contains("3/4, 4/4", peer.url());
  }

  private List<Integer> hinted() throws IOException {
    List<Integer> papers = new ArrayList<>();
    for (int n = 0; n < 3; n++) {
      if (!mine.hints(network.bundle(n)).isEmpty()) {
        papers.add(n);
      }
    }
    return papers;
  }

  private JsonObject published() throws IOException {
    return parse(mine.home.read("network/peers.json"));
  }

  private Map<String, String> sightings() throws IOException {
    Map<String, String> files = Workspace.tree(mine.home.home.resolve("journal"));
    files.keySet().removeIf(name -> !name.contains("/listed-"));
    return files;
  }
}
