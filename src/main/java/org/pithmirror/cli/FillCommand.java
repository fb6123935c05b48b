package org.pithmirror.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.Config;
import picocli.CommandLine.Option;

/** What the commands that add to the input folder share. */
abstract class FillCommand extends Subcommand {
  @Option(names = "--input", paramLabel = "DIR", description = "The folder of bundles.")
  @Nullable Path input;

  @Option(
      names = "--rate",
      paramLabel = "N",
      description =
          "Requests a second to each host (default: 2 to the registry, no limit elsewhere).")
  @Nullable Double rate;

  @Option(names = "--json", description = "Print the report as JSON.")
  boolean json;

  FillCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  Config config() {
    Config config = super.config().withFlags(input, null, null);
    require(rate == null || rate >= 0.01, "--rate must be 0.01 or more.");
    return rate == null ? config : config.withRate(rate);
  }
}
