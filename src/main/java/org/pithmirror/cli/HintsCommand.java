package org.pithmirror.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.pithmirror.build.HostAdvice;
import org.pithmirror.config.BaseUrl;
import org.pithmirror.config.Config;
import org.pithmirror.input.CheckedInput;
import org.pithmirror.input.Holding;
import org.pithmirror.input.Listing;
import org.pithmirror.json.JsonWriter;
import org.pithmirror.run.Amounts;
import org.pithmirror.site.data.MirrorHints;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    description = "Print this mirror's hint for each bundle, as JSON Lines.",
    sortOptions = false)
final class HintsCommand extends Subcommand {
  @Option(names = "--input", paramLabel = "DIR", description = "The folder of bundles.")
  @Nullable Path input;

  @Option(names = "--base-url", paramLabel = "URL", description = "Where the site is published.")
  @Nullable BaseUrl baseUrl;

  HintsCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    Config config = config().withFlags(input, null, baseUrl);
    CheckedInput checked =
        CheckedInput.read(
            config, Listing.ofInput(config.folders().input()), cache(config), terminal.progress());
    Troubles.print(checked, terminal);
    HostAdvice.onBaseUrl(config.site().baseUrl()).forEach(terminal::warn);
    MirrorHints hints = new MirrorHints(config.site());
    int withoutBundle = 0;
    for (Holding holding : checked.catalog().holdings()) {
      if (holding.bundle() == null) {
        withoutBundle++;
      } else {
        terminal
            .out()
            .print(
                JsonWriter.text(
                        hints.own(holding.id()).with("pith_number", holding.summary().number()))
                    + "\n");
      }
    }
    if (withoutBundle > 0) {
      terminal.message(
          "Left out "
              + Amounts.count(withoutBundle, "record")
              + " with no bundle for a hint to point to.");
    }
    return checked.rejected() > 0 ? Cli.FAILED_CHECK : Cli.FINE;
  }
}
