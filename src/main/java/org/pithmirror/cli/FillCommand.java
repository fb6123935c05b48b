package org.pithmirror.cli;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.Config;
import org.pithmirror.remote.fill.Transfer;
import org.pithmirror.run.Amounts;
import picocli.CommandLine.Option;

/** What {@code fetch} and {@code sync} share. */
abstract class FillCommand extends Subcommand {
  @Option(names = "--input", paramLabel = "DIR", description = "The folder of bundles.")
  @Nullable Path input;

  @Option(
      names = "--rate",
      paramLabel = "N",
      description =
          "Requests a second to each host (default: 2 to the registry, no limit elsewhere).")
  @Nullable Double rate;

  FillCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  Config config() {
    Config config = super.config().withFlags(input, null, null);
    if (rate == null) {
      return config;
    }
    require(rate >= 0.01, "--rate must be 0.01 or more.");
    return new Config(
        config.site(),
        config.folders(),
        config.trustedKeys(),
        config.selection(),
        config.network().withRate(rate));
  }

  /** Names each failure, gives the counts, and returns the exit status. */
  int summarise(List<Transfer> transfers, String lead, long startNanos) {
    Map<Transfer.Status, Long> counts =
        transfers.stream().collect(Collectors.groupingBy(Transfer::status, Collectors.counting()));
    for (Transfer transfer : transfers) {
      if (!transfer.detail().isEmpty()) {
        terminal.result(
            word(transfer.status()) + ": " + transfer.subject() + ": " + transfer.detail() + ".");
      }
    }
    terminal.result(
        lead
            + Stream.of(Transfer.Status.values())
                .map(status -> Amounts.number(counts.getOrDefault(status, 0L)) + " " + word(status))
                .collect(Collectors.joining(", "))
            + " in "
            + Amounts.time(Duration.ofNanos(System.nanoTime() - startNanos))
            + ".");
    boolean failed = counts.containsKey(Transfer.Status.FAILED);
    if (failed) {
      terminal.result("Nothing was kept of what failed. Run the same command to try again.");
    }
    return failed ? Cli.FAILED_CHECK : Cli.FINE;
  }

  private static String word(Transfer.Status status) {
    return status.name().toLowerCase(Locale.ROOT);
  }
}
