package org.pithmirror.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pithmirror.bench.Benchmark;
import org.pithmirror.bench.Measurement;
import org.pithmirror.io.Amounts;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.Parallel;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Time builds of a generated, signed corpus.", sortOptions = false)
final class BenchmarkCommand extends Subcommand {
  @Option(
      names = "--records",
      paramLabel = "N",
      description = "The size of the corpus (default: 10000).")
  int records = 10_000;

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "How often to repeat each measurement (default: 3).")
  int runs = 3;

  @Option(
      names = "--dir",
      paramLabel = "DIR",
      description = "Where to make a scratch folder, best in memory, such as /dev/shm.")
  Path parent = Path.of(System.getProperty("java.io.tmpdir"));

  @Option(
      names = "--hugo",
      paramLabel = "PROGRAM",
      description = "Also time this Hugo on the same records.")
  @Nullable String hugo;

  @Option(
      names = "--sync",
      description = "Also time a sync and an audit of the site over loopback.")
  boolean sync;

  @Option(names = "--heap", paramLabel = "MB", description = "The heap of each run (default: 256).")
  int heap = 256;

  BenchmarkCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() throws InterruptedException {
    require(
        records > 0 && records <= 10_000_000 && runs > 0,
        "--records must be from 1 to 10000000, and --runs 1 or more.");
    require(heap >= 32, "--heap must be 32 or more.");
    try {
      Benchmark.run(
          new Benchmark.Options(records, runs, heap, parent, hugo, sync),
          terminal.progress(),
          this::print);
    } catch (IOException e) {
      throw CannotRunException.io("run the benchmark in", parent, e);
    }
    return Cli.FINE;
  }

  private void print(List<Benchmark.Row> rows) {
    terminal.result(
        Amounts.count(records, "record")
            + ", "
            + Amounts.count(Parallel.cores(), "core")
            + ", Java "
            + Runtime.version()
            + ", "
            + heap
            + " MB heap, median of "
            + runs);
    Optional<Duration> peer =
        rows.stream()
            .filter(row -> row.label().equals(Benchmark.HUGO))
            .map(Benchmark.Row::median)
            .findFirst();
    for (Benchmark.Row row : rows) {
      double seconds = row.median().toNanos() / 1e9;
      var all =
          row.runs().stream().mapToDouble(run -> run.time().toNanos() / 1e9).summaryStatistics();
      long peak = row.runs().stream().mapToLong(Measurement::peakBytes).max().orElse(0);
      terminal.result(
          String.format(
              Locale.ROOT,
              "%-20s %6.2f s (%.2f to %.2f) %6.0f us/record, %6.0f of processor  peak %s%s",
              row.label(),
              seconds,
              all.getMin(),
              all.getMax(),
              1e6 * seconds / records,
              row.medianProcessorTime().toNanos() / 1e3 / records,
              peak == 0 ? "unknown" : Amounts.bytes(peak),
              peer.map(
                      time ->
                          String.format(
                              Locale.ROOT, "  %.3f of Hugo", 1e9 * seconds / time.toNanos()))
                  .orElse("")));
    }
    terminal.out().flush();
  }
}
