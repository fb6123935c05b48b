package org.pithmirror.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pithmirror.testkit.Documents.id;
import static org.pithmirror.testkit.Documents.parse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.pithmirror.cli.Run;
import org.pithmirror.json.JsonObject;

/** Mirrors on loopback that know of each other, and a registry, under one clock. */
public final class Federation implements AutoCloseable {
  public final List<Mirror> mirrors = new ArrayList<>();
  public final MockHost registry;
  public Instant clock = Instant.parse("2026-10-01T03:00:00Z");
  private final Path folder;

  /** Its output is its deployed site. */
  public final class Mirror {
    public final String name;
    public final Workspace home;
    public final MockHost host;
    public OperatorKeys keys = OperatorKeys.generate();

    private Mirror(String name) throws IOException {
      this.name = name;
      this.home = new Workspace(folder.resolve(name));
      this.host = new MockHost(home.out);
      host.onMissing(
          exchange -> {
            Path page = home.out.resolve("404.html");
            MockHost.answer(
                    404,
                    Files.exists(page) ? Files.readString(page) : "",
                    "Content-Type",
                    "text/html",
                    "Access-Control-Allow-Origin",
                    "*")
                .handle(exchange);
          });
      configure("");
    }

    public String url() {
      return host.url();
    }

    public void configure(String yaml, Mirror... peers) throws IOException {
      home.configure(
          "site: {name: %s, base_url: '%s'}\nregistry: %s\nenrich: false\nnetwork: {retries: 0, rate: 100000}\n%s%s"
              .formatted(
                  name,
                  url(),
                  registry.url(),
                  peers.length == 0
                      ? ""
                      : Stream.of(peers)
                          .map(
                              peer -> "{name: %s, base_url: '%s'}".formatted(peer.name, peer.url()))
                          .collect(Collectors.joining(", ", "peers: [", "]\n")),
                  yaml));
    }

    /** Puts these papers in its input, as an operator might. */
    public void hold(int... papers) throws IOException {
      for (int n : papers) {
        home.put(n + ".json", offer(n));
      }
    }

    public Run run(String... args) {
      Map<String, String> environment = new HashMap<>(keys.environment());
      environment.put("SOURCE_DATE_EPOCH", Long.toString(clock.getEpochSecond()));
      return home.run(environment, args);
    }

    /** Returns the run of {@code update --json}. */
    public Run night() {
      Run update = run("update", "--json");
      Run build = run("build");
      assertThat(Math.max(update.status(), build.status()))
          .as(update.err() + build.err())
          .isLessThan(2);
      return update;
    }

    /** Without asking any source. */
    public void publish(String... flags) {
      run(Stream.concat(Stream.of("checkpoint"), Stream.of(flags)).toArray(String[]::new))
          .expect(0);
      run("build").expect(0);
    }

    /** The other mirrors that its hints name for that paper. */
    public List<JsonObject> hints(JsonObject bundle) throws IOException {
      return parse(home.read("pith/" + id(bundle) + "/mirror_hints.json"))
          .objects("mirror_hints")
          .stream()
          .filter(
              hint -> hint.text("status").equals("mirror") && !hint.text("base_url").equals(url()))
          .toList();
    }
  }

  public Federation(Path folder) throws IOException {
    this.folder = folder;
    this.registry = new MockHost(folder.resolve("registry"));
  }

  public Mirror add(String name) throws IOException {
    Mirror mirror = new Mirror(name);
    mirrors.add(mirror);
    return mirror;
  }

  public JsonObject bundle(int n) {
    return Documents.REGISTRY.bundle(Documents.paper(n), Documents.EARLY, registry.url());
  }

  /** Has the registry serve that paper. */
  public JsonObject offer(int n) throws IOException {
    JsonObject bundle = bundle(n);
    Path file = folder.resolve("registry").resolve(Documents.bundlePath(bundle));
    Files.createDirectories(file.getParent());
    Files.writeString(file, bundle.toString());
    return bundle;
  }

  public void passDays(int days) {
    clock = clock.plus(Duration.ofDays(days));
  }

  /** The codes that a report of {@code update} has against that peer. */
  public static List<String> codesAgainst(Mirror peer, Run update) {
    return parse(update.out()).objects("sources").stream()
        .filter(source -> source.text("url").equals(peer.url()))
        .flatMap(source -> source.objects("problems").stream())
        .map(problem -> problem.text("code"))
        .distinct()
        .toList();
  }

  @Override
  public void close() {
    registry.close();
    mirrors.forEach(mirror -> mirror.host.close());
  }
}
