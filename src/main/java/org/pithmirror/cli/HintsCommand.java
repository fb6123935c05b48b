package org.pithmirror.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.BaseUrl;
import org.pithmirror.config.Config;
import org.pithmirror.config.Peer;
import org.pithmirror.io.Amounts;
import org.pithmirror.io.CannotRunException;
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
    BaseUrl address =
        config
            .site()
            .publishedAt()
            .orElseThrow(
                () ->
                    new CannotRunException(
                        "A hint gives this mirror's address, and it has none. Set site.base_url, or"
                            + " give --base-url."));
    try (Store store = Store.open(config, terminal::warn)) {
      store.scan(
          Listing.ofInput(config.folders().input()), Store.Depth.STAMPS, terminal.progress());
      return print(store, config, new Peer(config.site().name(), address));
    }
  }

  private int print(Store store, Config config, Peer self) {
    Troubles.print(store.files(), terminal);
    HostAdvice.onBaseUrl(config.site()).forEach(terminal::warn);

    int withoutBundle = 0;
    for (Summary paper : store.holdings().all()) {
      if (paper.kind() == Kind.RECORD) {
        withoutBundle++;
      } else {
        terminal
            .out()
            .print(
                JsonWriter.text(
                        MirrorHints.hint(self, paper.id()).with("pith_number", paper.number()))
                    + "\n");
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
