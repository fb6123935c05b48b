package org.pithmirror.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.BaseUrl;
import org.pithmirror.config.Config;
import org.pithmirror.io.Amounts;
import org.pithmirror.json.JsonWriter;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.Summary;
import org.pithmirror.publish.HostAdvice;
import org.pithmirror.site.data.MirrorHints;
import org.pithmirror.store.Listing;
import org.pithmirror.store.Store;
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
    try (Store store = Store.open(config, terminal::warn)) {
      store.scan(
          Listing.ofInput(config.folders().input()), Store.Depth.STAMPS, terminal.progress());
      return print(store, config);
    }
  }

  private int print(Store store, Config config) {
    Troubles.print(store.files(), terminal);
    HostAdvice.onBaseUrl(config.site()).forEach(terminal::warn);
    MirrorHints hints = new MirrorHints(config.site());
    int withoutBundle = 0;
    for (Summary paper : store.holdings().all()) {
      if (paper.kind() == Kind.RECORD) {
        withoutBundle++;
      } else {
        terminal
            .out()
            .print(
                JsonWriter.text(hints.own(paper.id()).with("pith_number", paper.number())) + "\n");
      }
    }
    if (withoutBundle > 0) {
      terminal.message(
          "Left out "
              + Amounts.count(withoutBundle, "record")
              + " with no bundle for a hint to point to.");
    }
    return store.files().counts().rejected() > 0 ? Cli.FAILED_CHECK : Cli.FINE;
  }
}
