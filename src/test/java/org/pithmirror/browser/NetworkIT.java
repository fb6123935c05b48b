package org.pithmirror.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pithmirror.testkit.Documents.parse;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pithmirror.cli.Run;
import org.pithmirror.config.Share;
import org.pithmirror.format.CopyCounts;
import org.pithmirror.io.Paths;
import org.pithmirror.json.JsonObject;
import org.pithmirror.protocol.VerifiedBundle;
import org.pithmirror.testkit.Bundles;
import org.pithmirror.testkit.Documents;
import org.pithmirror.testkit.Federation;
import org.pithmirror.testkit.MockHost;
import org.pithmirror.testkit.OperatorKeys;
import org.pithmirror.testkit.RunningMirror;

/**
 * Six mirrors hold three shares twice over, and then have a very bad day. {@code
 * -Dnetwork.records=6000} runs it at full size, and {@code -Dnetwork.seed} draws other victims.
 */
@org.junit.jupiter.api.TestInstance(org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS)
class NetworkIT {
  private static final int RECORDS = Integer.getInteger("network.records", 60);
  private static final int SHARES = 3;

  private final Random random = new Random(Long.getLong("network.seed", 24));
  private final List<String> numbers = new ArrayList<>();
  private final Map<Federation.Mirror, Run> firstReports = new HashMap<>();
  private Federation network;
  private Federation.Mirror rolledBack;
  private Browser browser;

  @BeforeAll
  void sufferAndRunTwoNights(@TempDir Path folder) throws IOException {
    network = new Federation(folder);
    for (int i = 0; i < 2 * SHARES; i++) {
      network.add("mirror-" + i);
    }
    for (Federation.Mirror mirror : network.mirrors) {
      configure(mirror);
    }
    // One victim in each share, as no network survives the loss of both copies.
    List<Federation.Mirror> victims = new ArrayList<>();
    for (int share = 0; share < SHARES; share++) {
      victims.add(network.mirrors.get(share + SHARES * random.nextInt(2)));
    }
    Collections.shuffle(victims, random);
    rolledBack = victims.get(2);

    offerUpTo(RECORDS * 4 / 5);
    night();
    Path backup = folder.resolve("backup");
    RunningMirror.replace(backup, rolledBack.home.home);
    offerUpTo(RECORDS);
    night();
    night();

    network.registry.on("", MockHost.answer(503, "Closed"));
    destroyAndSetUpAgain(victims.get(0));
    int rotten = rot(victims.get(1));
    RunningMirror.replace(rolledBack.home.home, backup);
    writeList(rolledBack);
    System.out.println(
        RECORDS
            + " records; "
            + rotten
            + " files rotted; good copies: "
            + goodCopies().values().stream()
                .collect(Collectors.groupingBy(count -> count, Collectors.counting())));
    firstReports.putAll(night());
    night();
    browser = new Browser();
  }

  @AfterAll
  void stop() {
    if (browser != null) {
      browser.close();
    }
    network.close();
  }

  @Test
  void everyRecordHasTwoGoodCopiesAgain() throws IOException {
    assertThat(goodCopies().values()).hasSize(RECORDS).containsOnly(2);
    for (Federation.Mirror mirror : network.mirrors) {
      assertThat(
              parse(mirror.run("verify", mirror.home.input.toString(), "--json").expect(0).out())
                  .object("summary")
                  .integer("verified", 0))
          .isEqualTo(heldBy(mirror).size());
      assertThat(parse(mirror.home.read("network/peers.json")).object("copies"))
          .isEqualTo(new CopyCounts(0, heldBy(mirror).size(), 0).toJson());
    }
  }

  @Test
  void everyPeerThatSawTheLostEntriesReportsTheRollback() {
    // Those that come later in the night find that it has signed other entries in their place.
    List<Federation.Mirror> reporters =
        network.mirrors.stream()
            .filter(
                mirror ->
                    Federation.codesAgainst(rolledBack, firstReports.get(mirror)).stream()
                        .anyMatch(code -> code.matches("journal_(rolled_back|rewritten)")))
            .toList();
    assertThat(reporters)
        .hasSize(4)
        .doesNotContain(rolledBack)
        .allMatch(mirror -> firstReports.get(mirror).status() == 1);
    assertThat(reporters.get(0).run("audit", rolledBack.url(), "--sample", "1").expect(1).out())
        .containsPattern("journal_(rolled_back|rewritten)");
  }

  @Test
  void everyHintLeadsToABundleThatVerifies() throws IOException {
    int followed = 0;
    for (Federation.Mirror mirror : network.mirrors) {
      for (String id : heldBy(mirror)) {
        for (JsonObject hint :
            parse(mirror.home.read("pith/" + id + "/mirror_hints.json")).objects("mirror_hints")) {
          if (hint.text("status").equals("mirror")) {
            try (InputStream bundle = URI.create(hint.text("bundle_url")).toURL().openStream()) {
              assertThat(isGood(bundle.readAllBytes(), id)).as(hint.toString()).isTrue();
            }
            followed++;
          }
        }
      }
      network.mirrors.forEach(any -> any.host.requests.clear());
    }
    assertThat(followed).as("each of two copies names itself and its twin").isEqualTo(4 * RECORDS);
  }

  @Test
  void aQuietNightWithNoCacheMakesFiveRequestsToEachPeerAtMost() throws IOException {
    network.passDays(1);
    int most = 0;
    for (Federation.Mirror visitor : network.mirrors) {
      Paths.deleteTree(visitor.home.home.resolve(".pith-cache"));
      network.mirrors.forEach(mirror -> mirror.host.requests.clear());
      visitor.night();
      for (Federation.Mirror peer : othersThan(visitor)) {
        assertThat(peer.host.requests).as(visitor.name + " at " + peer.name).hasSizeBetween(1, 5);
        most = Math.max(most, peer.host.requests.size());
      }
    }
    System.out.println("Most requests to one peer on a quiet night: " + most);
  }

  @Test
  void anyIdOpensFromAnyMirror() {
    for (Federation.Mirror entrance : network.mirrors) {
      for (Federation.Mirror holder : network.mirrors.subList(0, SHARES)) {
        List<String> ids = new ArrayList<>(heldBy(holder));
        Collections.shuffle(ids, random);
        for (String id : ids.subList(0, Math.max(1, RECORDS / 600))) {
          browser.driver.get(entrance.url() + "/pith/" + id + "/");
          if (!shareOf(entrance).holds(id)) {
            browser.press("#ask-peers button");
          }
          browser.awaitText("#number", id);
        }
      }
    }
  }

  private Share shareOf(Federation.Mirror mirror) {
    return new Share(network.mirrors.indexOf(mirror) % SHARES + 1, SHARES);
  }

  private List<String> heldBy(Federation.Mirror mirror) {
    return numbers.stream()
        .map(number -> number.substring("pith:2024:".length()))
        .filter(shareOf(mirror)::holds)
        .toList();
  }

  private List<Federation.Mirror> othersThan(Federation.Mirror mirror) {
    return network.mirrors.stream().filter(other -> other != mirror).toList();
  }

  private void configure(Federation.Mirror mirror) throws IOException {
    mirror.configure(
        "select: {share: " + shareOf(mirror) + "}",
        othersThan(mirror).toArray(Federation.Mirror[]::new));
  }

  private void offerUpTo(int count) throws IOException {
    while (numbers.size() < count) {
      numbers.add(Documents.number(network.offer(numbers.size())));
    }
    for (Federation.Mirror mirror : network.mirrors) {
      writeList(mirror);
    }
  }

  private void writeList(Federation.Mirror mirror) throws IOException {
    mirror.home.write("papers.txt", String.join("\n", numbers));
  }

  private Map<Federation.Mirror, Run> night() {
    network.passDays(1);
    Map<Federation.Mirror, Run> reports = new HashMap<>();
    for (Federation.Mirror mirror : network.mirrors) {
      reports.put(mirror, mirror.night());
      network.registry.requests.clear();
      network.mirrors.forEach(any -> any.host.requests.clear());
    }
    return reports;
  }

  /** Its operator has only the config and the list to start from. */
  private void destroyAndSetUpAgain(Federation.Mirror mirror) throws IOException {
    Paths.deleteTree(mirror.home.home);
    Files.createDirectories(mirror.home.input);
    mirror.keys = OperatorKeys.generate();
    configure(mirror);
    writeList(mirror);
  }

  /** One file in twenty of its input, its journal and its site. */
  private int rot(Federation.Mirror mirror) throws IOException {
    int rotten = 0;
    for (String folder : List.of("bundles", "journal", "out")) {
      List<Path> files;
      try (Stream<Path> all = Files.walk(mirror.home.home.resolve(folder))) {
        files =
            new ArrayList<>(
                all.filter(file -> Files.isRegularFile(file) && file.toFile().length() > 0)
                    .sorted()
                    .toList());
      }
      Collections.shuffle(files, random);
      for (Path file : files.subList(0, (files.size() + 19) / 20)) {
        Bundles.rot(file);
        rotten++;
      }
    }
    return rotten;
  }

  /** By ID, how many sites have a bundle that verifies. */
  private Map<String, Integer> goodCopies() throws IOException {
    Map<String, Integer> copies = new HashMap<>();
    for (Federation.Mirror mirror : network.mirrors) {
      for (String id : heldBy(mirror)) {
        Path file = mirror.home.out.resolve("pith/" + id + "/bundle.json");
        copies.merge(
            id, Files.exists(file) && isGood(Files.readAllBytes(file), id) ? 1 : 0, Integer::sum);
      }
    }
    return copies;
  }

  private static boolean isGood(byte[] bytes, String id) {
    return Documents.VERIFIER.verify(bytes) instanceof VerifiedBundle bundle
        && bundle.summary().id().text().equals(id);
  }
}
