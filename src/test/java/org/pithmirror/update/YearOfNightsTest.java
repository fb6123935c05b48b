package org.pithmirror.update;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pithmirror.testkit.Bundles.corrected;
import static org.pithmirror.testkit.Bundles.rot;
import static org.pithmirror.testkit.Documents.EARLY;
import static org.pithmirror.testkit.Documents.REGISTRY;
import static org.pithmirror.testkit.Documents.VERIFIER;
import static org.pithmirror.testkit.Documents.bundlePath;
import static org.pithmirror.testkit.Documents.id;
import static org.pithmirror.testkit.Documents.paper;
import static org.pithmirror.testkit.Documents.parse;
import static org.pithmirror.testkit.MockHost.answer;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pithmirror.cli.Run;
import org.pithmirror.format.Layout;
import org.pithmirror.io.DurableFiles;
import org.pithmirror.io.Paths;
import org.pithmirror.json.JsonObject;
import org.pithmirror.protocol.VerifiedBundle;
import org.pithmirror.testkit.Documents;
import org.pithmirror.testkit.MockHost;
import org.pithmirror.testkit.OperatorKeys;
import org.pithmirror.testkit.Workspace;

/**
 * Three mirrors and a registry on loopback, through nights of misfortune that a seed chooses.
 * -Dpith.nights=365 runs a year, and -Dpith.seed another one.
 */
class YearOfNightsTest {
  private static final int NIGHTS = Integer.getInteger("pith.nights", 30);
  private static final int PAPERS = 6;
  private static final Instant START = Instant.parse("2020-01-01T03:00:00Z");

  private final List<JsonObject> served = new ArrayList<>();
  private final List<Site> sites = new ArrayList<>();
  private final Map<String, Integer> misfortunes = new TreeMap<>();
  private MockHost registry;
  private Random random;
  private Instant tonight = START;

  private static final class Site {
    Workspace workspace;
    MockHost host;
    final OperatorKeys keys = OperatorKeys.generate();
    final Set<String> excluded = new TreeSet<>();

    /** Of every valid event that it has ever held, the ID of its paper. */
    final Map<String, String> everHeld = new HashMap<>();

    Path deployed() {
      return workspace.home.resolve("deployed");
    }
  }

  @AfterEach
  void stop() {
    registry.close();
    sites.forEach(site -> site.host.close());
  }

  @Test
  void noEventIsLostAndEachFaultIsReported(@TempDir Path home) throws Exception {
    random = new Random(Long.getLong("pith.seed", 2026));
    registry = new MockHost(home.resolve("nothing"));
    IntStream.range(0, PAPERS).forEach(n -> served.add(original(n)));
    for (int i = 0; i < 3; i++) {
      Site site = new Site();
      site.workspace = new Workspace(home.resolve("mirror" + i));
      site.host = new MockHost(site.deployed());
      site.workspace.write(
          "papers.txt", served.stream().map(Documents::number).collect(Collectors.joining("\n")));
      sites.add(site);
    }
    for (int night = 0; night < NIGHTS; night++) {
      tonight = START.plus(Duration.ofDays(night));
      changeTheRegistry();
      for (Site site : sites) {
        night(site, night);
      }
    }
    assertThat(misfortunes)
        .containsOnlyKeys(
            "dropped event",
            "interruption",
            "outage",
            "peer down",
            "rot",
            "stale peer",
            "takedown");
  }

  private JsonObject original(int n) {
    return REGISTRY.bundle(paper(n), EARLY, registry.url());
  }

  private void changeTheRegistry() {
    int n = random.nextInt(PAPERS);
    served.set(
        n,
        random.nextInt(3) == 0 ? original(n) : corrected(served.get(n), "Corrected on " + tonight));
    served.replaceAll(bundle -> REGISTRY.sign(bundle.with("built_at", tonight.toString())));
  }

  private boolean happens(String misfortune, int oneIn) {
    boolean happens = random.nextInt(oneIn) == 0;
    if (happens) {
      misfortunes.merge(misfortune, 1, Integer::sum);
    }
    return happens;
  }

  private void night(Site site, int night) throws Exception {
    Workspace mirror = site.workspace;
    boolean established = night > 0;
    if (established && site.excluded.size() < 2 && happens("takedown", 20)) {
      site.excluded.add(id(served.get(random.nextInt(PAPERS))));
    }
    configure(site);
    registry.behave();
    served.forEach(bundle -> registry.on(bundlePath(bundle), answer(200, bundle)));
    boolean outage = established && happens("outage", 6);
    if (outage) {
      registry.behave();
      registry.on(
          "", random.nextBoolean() ? answer(200, "<html>Domain for sale</html>") : answer(404, ""));
    }
    Site peer = sites.get((sites.indexOf(site) + 1) % 3);
    boolean peerDown = established && happens("peer down", 8);
    if (peerDown) {
      peer.host.on("", answer(403, ""));
    }
    if (established && happens("interruption", 6)) {
      interrupt(site);
    }
    Path rotten = established && happens("rot", 3) ? rotOne(site) : null;

    Run update =
        mirror.run(
            Map.of(
                "PITH_MIRROR_KEY",
                site.keys.privatePem(),
                "SOURCE_DATE_EPOCH",
                Long.toString(tonight.getEpochSecond())),
            "update",
            "--json");
    peer.host.behave();
    String context =
        "night " + night + " of " + mirror.home.getFileName() + ": " + update.out() + update.err();
    JsonObject report = parse(update.out());
    List<String> failedSources =
        report.objects("sources").stream()
            .filter(source -> !source.array("problems").isEmpty())
            .map(source -> source.text("url"))
            .toList();
    assertThat(failedSources.contains(registry.url())).as(context).isEqualTo(outage);
    if (established) {
      assertThat(failedSources.contains(peer.host.url())).as(context).isEqualTo(peerDown);
    }
    if (rotten != null) {
      assertThat(update.out() + update.err()).as(context).contains(rotten.getFileName().toString());
    }
    assertThat(update.status())
        .as(context)
        .isEqualTo(
            failedSources.isEmpty() && report.object("summary").integer("alarms", 0) == 0 ? 0 : 1);

    Run build =
        mirror
            .run(random.nextBoolean() ? new String[] {"build", "--quick"} : new String[] {"build"})
            .expect(0);
    checkNothingIsLost(site, build, context);
    mirror
        .run(
            "audit",
            mirror.out.toString(),
            "--key",
            mirror.write("key.pem", site.keys.publicPem()).toString())
        .expect(0);
    if (!established || !happens("stale peer", 4)) {
      deploy(site);
    }
  }

  private void configure(Site site) throws IOException {
    site.workspace.configure(
        "registry: "
            + registry.url()
            + "\nnetwork: {retries: 0, rate: 10000}\nsite: {base_url: '"
            + site.host.url()
            + "'}\nexclude: "
            + site.excluded
            + "\npeers: "
            + sites.stream().map(peer -> "{base_url: '" + peer.host.url() + "'}").toList());
  }

  /**
   * What a kill leaves: no sealed index, half a download, a lock file, and a build that had begun
   * to publish.
   */
  private static void interrupt(Site site) throws IOException {
    Workspace mirror = site.workspace;
    for (Path file : Paths.list(mirror.home.resolve(".pith-cache"))) {
      if (file.toString().endsWith("-seal")) {
        Files.writeString(file, "");
      }
    }
    mirror.put(".7.1" + DurableFiles.TEMPORARY_SUFFIX, "{\"bundle_ty");
    mirror.put(".pith-mirror.lock", "");
    mirror.write("out/.pith-mirror/tmp/RECORDS/pith/half", "{");
    mirror.write(
        "out/.pith-mirror/leaving.txt", "# files written by pith-mirror, format 1\n# end\n");
    Files.delete(mirror.out.resolve(Layout.INVENTORY));
  }

  private Path rotOne(Site site) throws IOException {
    List<Path> files =
        Stream.concat(
                Paths.list(site.workspace.input).stream(),
                Paths.list(site.workspace.home.resolve("journal")).stream())
            .filter(
                file ->
                    file.getFileName().toString().matches("[A-Z2-7]{26}\\..*|00000[1-3]\\.json")
                        && site.excluded.stream().noneMatch(file.toString()::contains))
            .toList();
    Path file = files.get(random.nextInt(files.size()));
    rot(file);
    return file;
  }

  private void checkNothingIsLost(Site site, Run build, String context) throws IOException {
    Map<String, String> held = eventsUnder(site.workspace.input);
    site.everHeld.putAll(held);
    Map<String, String> owed = new HashMap<>(site.everHeld);
    owed.values().removeAll(site.excluded);
    assertThat(held).as(context).containsAllEntriesOf(owed);
    assertThat(eventsUnder(site.workspace.out.resolve("pith"))).as(context).isEqualTo(owed);
    for (String id : Set.copyOf(owed.values())) {
      String latest = site.workspace.read("pith/" + id + "/bundle.json");
      boolean dropped =
          owed.entrySet().stream()
              .anyMatch(event -> event.getValue().equals(id) && !latest.contains(event.getKey()));
      assertThat(
              build.err().lines().anyMatch(line -> line.startsWith("ALARM") && line.contains(id)))
          .as(context)
          .isEqualTo(dropped);
      if (dropped) {
        misfortunes.merge("dropped event", 1, Integer::sum);
      }
    }
    site.excluded.forEach(
        id -> assertThat(site.workspace.out.resolve("pith/" + id)).doesNotExist());
  }

  private static Map<String, String> eventsUnder(Path folder) throws IOException {
    Map<String, String> events = new HashMap<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(file -> file.toString().endsWith(".json")).toList()) {
        if (VERIFIER.verify(Files.readAllBytes(file)) instanceof VerifiedBundle bundle) {
          bundle
              .events()
              .valid()
              .forEach(event -> events.put(event.id(), bundle.summary().id().text()));
        }
      }
    }
    return events;
  }

  private static void deploy(Site site) throws IOException {
    Paths.deleteTree(site.deployed());
    for (String folder : List.of("pith", ".well-known")) {
      org.apache.commons.io.FileUtils.copyDirectory(
          site.workspace.out.resolve(folder).toFile(), site.deployed().resolve(folder).toFile());
    }
  }
}
