package org.pithmirror.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.pithmirror.cli.Run;
import org.pithmirror.io.Paths;
import org.pithmirror.protocol.Sha256;

/** An operator's folder: a config that trusts the test registry, an input and an output. */
public final class Workspace {
  public final Path home;
  public final Path input;
  public final Path out;

  public Workspace(Path home) throws IOException {
    this.home = home;
    this.input = Files.createDirectories(home.resolve("bundles"));
    this.out = home.resolve("out");
    configure("");
  }

  /**
   * Replaces the config. Unless it says otherwise, it trusts the test registry, at an address that
   * does not exist.
   */
  public void configure(String yaml) throws IOException {
    write(
        "site-config.yaml",
        yaml
            + "\n"
            + (yaml.contains("trusted_keys") ? "" : Documents.REGISTRY.trustedKeysYaml())
            + (yaml.contains("registry:") ? "" : "registry: " + Documents.HOME + "\n"));
  }

  public Path write(String path, Object content) throws IOException {
    Path file = home.resolve(path);
    Files.createDirectories(file.getParent());
    Files.deleteIfExists(file);
    return Files.write(
        file, content instanceof byte[] bytes ? bytes : content.toString().getBytes(UTF_8));
  }

  public Path put(String name, Object content) throws IOException {
    return write("bundles/" + name, content);
  }

  /** Adds the bundles {@code 0.json} and so on. */
  public void fill(int count) throws IOException {
    for (int n = 0; n < count; n++) {
      put(n + ".json", Documents.bundle(n));
    }
  }

  public Path config() {
    return home.resolve("site-config.yaml");
  }

  public Run run(Map<String, String> environment, String... args) {
    return Run.of(
        environment,
        Stream.concat(Stream.of("--config", config().toString()), Stream.of(args))
            .toArray(String[]::new));
  }

  public Run run(String... args) {
    return run(Map.of(), args);
  }

  public Run build() {
    return run("build").expect(0);
  }

  public String read(String sitePath) throws IOException {
    return Files.readString(out.resolve(sitePath));
  }

  public org.jsoup.nodes.Document page(String sitePath) throws IOException {
    return Jsoup.parse(read(sitePath));
  }

  /** The site as a first build would make it now, with an index of its own. */
  public Map<String, String> cleanTree() throws IOException {
    Path clean = home.resolve("clean");
    Path config = write("clean.yaml", Files.readString(config()) + "\ncache: clean-cache\n");
    assertThat(
            Run.of("build", "--config", config.toString(), "--output", clean.toString()).status())
        .isLessThan(2);
    Files.delete(config);
    Paths.deleteTree(home.resolve("clean-cache"));
    Map<String, String> tree = tree(clean);
    Paths.deleteTree(clean);
    return tree;
  }

  /** The digest of every file, and every folder too, by relative path. */
  public static Map<String, String> tree(Path root) throws IOException {
    Map<String, String> tree = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(root)) {
      for (Path path : paths.toList()) {
        tree.put(
            root.relativize(path).toString().replace('\\', '/'),
            Files.isRegularFile(path) ? Sha256.of(Files.readAllBytes(path)).hex() : "folder");
      }
    }
    return tree;
  }
}
