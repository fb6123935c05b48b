package org.pithmirror.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pithmirror.testkit.Documents.REGISTRY;
import static org.pithmirror.testkit.Documents.STRANGER;
import static org.pithmirror.testkit.Documents.bundle;
import static org.pithmirror.testkit.Documents.newer;
import static org.pithmirror.testkit.Documents.paper;
import static org.pithmirror.testkit.Documents.shortFormTwins;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.pithmirror.bench.Paper;
import org.pithmirror.io.Paths;
import org.pithmirror.testkit.Bundles;
import org.pithmirror.testkit.Workspace;

class RebuildPropertiesTest {
  private static final List<String> SETTINGS =
      List.of(
          "files: core",
          "withdrawn: [2401.00002]",
          "host: cloudflare",
          "exclude: [2401.00001, 2403.00001v2]",
          "select: {categories: [cs], years: [2021-]}",
          "site: {name: Other, base_url: 'https://m.invalid/x', canonical: mirror}",
          "peers: [{base_url: 'https://p.invalid'}]");
  private static final List<String> THEME_FILES =
      List.of(
          "pages/policy.md",
          "pages/about.md",
          "assets/x",
          "assets/x/y.css",
          "assets/site.css",
          "redirect.ftlh",
          "record-graph.ftlh");

  @Property(tries = 8, seed = "7", shrinking = ShrinkingMode.OFF)
  void afterAnyChangesTheTreeEqualsACleanBuild(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    List<Paper> papers = new ArrayList<>(shortFormTwins());
    IntStream.range(0, 3)
        .forEach(
            n ->
                Collections.addAll(
                    papers, paper(n), paper("2403.00001", n + 1, "Version " + n, "Author One")));
    for (String category : List.of("math.NA", "cs.NA")) {
      papers.add(
          new Paper(
              "2404.0000" + category.length(),
              1,
              "Aliased",
              "Author One, Author Two",
              "An abstract.",
              List.of(category),
              "2024-04-01T00:00:00Z"));
    }
    Path home = Files.createTempDirectory("pith-rebuild");
    try {
      Workspace site = new Workspace(home);
      for (int step = 0; step < 20; step++) {
        for (int changes = 1 + random.nextInt(4); changes > 0; changes--) {
          change(site, papers, random);
        }
        String[] build = {"build", "--allow-mass-removal", "--quick=" + random.nextBoolean()};
        int status = site.run(build).status();
        assertThat(status).isLessThan(2);
        if (status == 1 && Files.exists(home.resolve("journal"))) {
          // What the journal lists stays published, which no clean build can do, until it is let
          // go.
          site.run("checkpoint", "--allow-removal");
          assertThat(site.run(build).status()).isLessThan(2);
        }
        assertThat(Workspace.tree(site.out)).as("step " + step).isEqualTo(site.cleanTree());
      }
    } finally {
      Paths.deleteTree(home);
    }
  }

  private static void change(Workspace site, List<Paper> papers, Random random) throws IOException {
    int n = random.nextInt(papers.size());
    switch (random.nextInt(15)) {
      case 10 ->
          site.put(
              n + "-earlier.json",
              Bundles.dated(Bundles.corrected(bundle(papers.get(n)), "x"), "2026-06-15"));
      case 11 ->
          site.put(
              n + "-arxiv.json",
              Bundles.arxivFile(bundle(papers.get(n)), "An abstract.", "Author Two, Author One"));
      case 12 ->
          Files.deleteIfExists(
              site.input.resolve(n + (random.nextBoolean() ? "-earlier.json" : "-arxiv.json")));
      case 13 -> site.run("checkpoint");
      case 14 -> site.put(n + ".json", bundle(papers.get(n)));
      case 0, 1, 2 -> site.put(n + ".json", bundle(papers.get(n)));
      case 3 -> site.put(n + ".json", newer(bundle(papers.get(n))));
      case 4 -> site.put(n + "-record.json", REGISTRY.record(papers.get(n)));
      case 5, 6 ->
          Files.deleteIfExists(
              site.input.resolve(n + (random.nextInt(3) == 0 ? "-record.json" : ".json")));
      case 7 ->
          site.configure(
              SETTINGS.stream()
                      .filter(setting -> random.nextInt(3) == 0)
                      .collect(Collectors.joining("\n", "", "\n"))
                  + (random.nextInt(5) == 0
                      ? STRANGER.trustedKeysYaml()
                      : REGISTRY
                          .trustedKeysYaml()
                          .replace("key_id: ", "key_id: k" + random.nextInt(2))));
      case 8 -> {
        Paths.deleteTree(site.home.resolve("templates"));
        site.write(
            "templates/" + THEME_FILES.get(random.nextInt(THEME_FILES.size())),
            "# Text " + random.nextInt(2));
      }
      default -> site.write("last-checked.txt", "2026-10-1" + n);
    }
  }
}
