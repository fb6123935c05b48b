package org.pithmirror.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.Config;
import org.pithmirror.config.Folders;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.Paths;
import org.pithmirror.io.Progress;
import org.pithmirror.io.Release;
import org.pithmirror.io.Scratch;
import org.pithmirror.journal.KeyStore;
import org.pithmirror.protocol.Verifier;
import org.pithmirror.publish.PreviewServer;

/**
 * Times the jar, as a separate process with a small heap, on a mirror that it generates, with arXiv
 * files and a signed journal.
 */
public final class Benchmark {
  /**
   * A file that has only just changed is read again by the next build, which a nightly one does not
   * meet.
   */
  private static final long SETTLING_MILLIS = 2500;

  /** A copy of {@code .mvn/jvm.config}, so that each run has what {@code mvn exec:java} has. */
  private static final String JVM_OPTIONS = "org/pithmirror/jvm.config";

  private static final String BUNDLES = "bundles/given";
  private static final String ROWS = "rows.jsonl";
  private static final String REFERENCES = "references.bib";
  private static final String CACHE = ".pith-cache";

  /**
   * What to measure.
   *
   * @param hugo the program to compare with, if any
   */
  public record Options(
      int records, int runs, int heapMegabytes, Path parent, @Nullable String hugo, boolean sync) {}

  /** One kind of run, with a measurement for each time it was made. */
  public record Row(String label, List<Measurement> runs) {
    public Duration median() {
      return median(Measurement::time);
    }

    public Duration medianProcessorTime() {
      return median(Measurement::processorTime);
    }

    private Duration median(Function<Measurement, Duration> part) {
      List<Duration> sorted = runs.stream().map(part).sorted().toList();
      return sorted.get((sorted.size() - 1) / 2).plus(sorted.get(sorted.size() / 2)).dividedBy(2);
    }
  }

  public static final String HUGO = "Hugo, first build";

  private final Options options;
  private final Path work;
  private final Corpus corpus = new Corpus();
  private final Map<String, Row> rows = new LinkedHashMap<>();

  private Benchmark(Options options, Path work) {
    this.options = options;
    this.work = work;
  }

  /** The rows are handed over before the scratch folder is deleted, which can take long. */
  public static void run(Options options, Progress progress, Consumer<List<Row>> results)
      throws IOException, InterruptedException {
    if (!Files.isRegularFile(Release.location())) {
      throw new CannotRunException(
          "The benchmark times the jar. Run `mvn package`, then `java -jar target/pith-mirror.jar"
              + " benchmark`.");
    }
    try (Scratch scratch = Scratch.in(options.parent(), "pith-benchmark-")) {
      Path work = Files.createDirectory(scratch.resolve("mirror")).toAbsolutePath();
      results.accept(new Benchmark(options, work).measure(progress));
    }
  }

  private List<Row> measure(Progress progress) throws IOException, InterruptedException {
    Files.writeString(
        work.resolve(Config.FILE_NAME),
        "site:\n  base_url: https://mirror.invalid\nhost: generic\n"
            + corpus.registry().trustedKeysYaml());
    corpus.write(work.resolve(BUNDLES), 0, options.records(), progress);
    corpus.writeRows(work.resolve(ROWS), options.records());
    new KeyStore(work.resolve(Folders.KEY), Map.of()).renew();
    String hugo = options.hugo();
    if (hugo != null) {
      HugoSite.write(
          work.resolve(BUNDLES),
          work.resolve("hugo"),
          new Verifier(List.of(corpus.registry().key())));
    }
    try (Progress.Task task = progress.start("Measuring", options.runs())) {
      for (int run = 0; run < options.runs(); run++) {
        keepOnlyTheBundles();
        if (hugo != null) {
          time(
              HUGO,
              List.of(
                  hugo.contains(File.separator) ? Path.of(hugo).toAbsolutePath().toString() : hugo,
                  "--quiet",
                  "-s",
                  "hugo",
                  "-d",
                  work.resolve("hugo-out").toString()));
          Paths.deleteTree(work.resolve("hugo-out"));
        }
        measureMirror(progress);
        task.step();
      }
    }
    return List.copyOf(rows.values());
  }

  private void measureMirror(Progress progress) throws IOException, InterruptedException {
    time("Enrich from a file", jar("enrich", ROWS));
    Thread.sleep(SETTLING_MILLIS);
    delete(CACHE);
    add(
        "Checkpoint and build",
        Measurement.of(jar("checkpoint"), work).then(Measurement.of(jar("build"), work)));
    delete(CACHE, "out");
    time("First build", jar("build"));
    time("Nothing changed", jar("build"));
    corpus.writeReferences(work.resolve(REFERENCES), options.records(), 500);
    time("Check 500 titles", jar("check", "--offline", "--strict", REFERENCES));
    if (options.sync()) {
      try (PreviewServer server = new PreviewServer(work.resolve("out"), "", 0)) {
        List<String> sync = jar("sync", "--config", "synced/" + Config.FILE_NAME, server.url());
        Files.writeString(
            Files.createDirectories(work.resolve("synced")).resolve(Config.FILE_NAME),
            corpus.registry().trustedKeysYaml());
        time("Sync over loopback", sync);
        time("Sync, nothing new", sync);
        delete("synced");
        time("Audit over loopback", jar("audit", server.url()));
      }
    }
    corpus.write(work.resolve("bundles/added"), options.records(), 1, progress);
    time("One bundle added", jar("build"));
    corpus.write(work.resolve("bundles/added"), options.records() + 1, 1, progress);
    time("One added, --quick", jar("build", "--quick"));
  }

  private void time(String label, List<String> command) throws IOException, InterruptedException {
    add(label, Measurement.of(command, work));
  }

  private void add(String label, Measurement run) {
    rows.computeIfAbsent(label, absent -> new Row(label, new ArrayList<>())).runs().add(run);
  }

  private void keepOnlyTheBundles() throws IOException {
    delete("bundles/added", "out", "journal", CACHE);
    try (Stream<Path> files = Files.walk(work.resolve("bundles"))) {
      for (Path file : files.filter(path -> path.toString().endsWith(".arxiv.json")).toList()) {
        Files.delete(file);
      }
    }
  }

  private void delete(String... folders) throws IOException {
    for (String folder : folders) {
      Paths.deleteTree(work.resolve(folder));
    }
  }

  private List<String> jar(String... arguments) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command = new ArrayList<>(List.of(java));
    command.addAll(List.of(new String(Release.resource(JVM_OPTIONS), UTF_8).strip().split("\\s+")));
    command.addAll(
        List.of("-Xmx" + options.heapMegabytes() + "m", "-jar", Release.location().toString()));
    command.addAll(List.of(arguments));
    return command;
  }
}
