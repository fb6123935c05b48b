package org.pithmirror.update;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.pithmirror.bench.Paper;
import org.pithmirror.cli.Run;
import org.pithmirror.config.Config;
import org.pithmirror.config.ConfigReader;
import org.pithmirror.format.Layout;
import org.pithmirror.io.Paths;
import org.pithmirror.io.Progress;
import org.pithmirror.journal.JournalFolder;
import org.pithmirror.journal.Nights;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Standing;
import org.pithmirror.store.Listing;
import org.pithmirror.store.Store;
import org.pithmirror.testkit.MockHost;
import org.pithmirror.testkit.Workspace;

/** A mirror that runs as on GitHub: each night has no cache and no output. */
abstract class FollowFixture {
  static final String FOLLOW = "follow: {categories: [cs.DC]}\n";

  Workspace mine;
  StandIns world;

  @BeforeEach
  void start(@TempDir Path home) throws IOException {
    mine = new Workspace(home.resolve("mine"));
    world = new StandIns(home.resolve("nothing"));
    configure(FOLLOW);
  }

  @AfterEach
  void stop() {
    world.close();
  }

  void configure(String yaml) throws IOException {
    mine.configure(world.yaml() + yaml);
  }

  static Paper paper(int n, int version, String... categories) {
    return ArxivFixture.paper(
        String.format(Locale.ROOT, "%d.%05d", 2401 + n / 100_000, n % 100_000),
        version,
        categories.length == 0 ? new String[] {"cs.DC"} : categories);
  }

  static Paper[] papers(int count) {
    return IntStream.range(0, count).mapToObj(n -> paper(n, 1)).toArray(Paper[]::new);
  }

  Run update(String... flags) throws IOException {
    Paths.deleteTree(mine.home.resolve(".pith-cache"));
    Paths.deleteTree(mine.out);
    return mine.run(
        world.environment(),
        Stream.concat(Stream.of("update"), Stream.of(flags)).toArray(String[]::new));
  }

  Run nextNight(String... flags) throws IOException {
    world.nextDay();
    return update(flags);
  }

  Nights.Night lastNight() {
    List<Nights.Night> nights = new Nights(new JournalFolder(mine.home.resolve("journal"))).all();
    return nights.get(nights.size() - 1);
  }

  /** The IDs that have a file of that kind: bundle or arxiv. */
  Set<String> held(String kind) throws IOException {
    try (Stream<Path> files = Files.walk(mine.input)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith("." + kind + ".json"))
          .map(name -> name.substring(0, PithId.LENGTH))
          .collect(Collectors.toSet());
    }
  }

  void assertHeld(Paper... papers) throws IOException {
    assertThat(held("bundle"))
        .isEqualTo(Stream.of(papers).map(StandIns::idOf).collect(Collectors.toSet()));
  }

  /** As a build would show it, from the index of the last run. */
  Standing standingOf(Paper paper) {
    Config config = ConfigReader.read(mine.config());
    try (Store store = Store.open(config, warning -> {})) {
      store.scan(Listing.ofInput(mine.input), Store.Depth.STAMPS, Progress.NONE);
      return store
          .holdings()
          .find(new PithId(StandIns.idOf(paper)))
          .orElseThrow()
          .details()
          .standing();
    }
  }

  static String pathOf(Paper paper) {
    return Layout.bundle(new PithId(StandIns.idOf(paper)));
  }

  /** A server that stops answering after that many requests, until the run gives up. */
  static IntFunction<HttpHandler> stallingAfter(int requests) {
    return request -> request > requests ? MockHost.stream(1, 60_000) : null;
  }
}
