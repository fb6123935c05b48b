package org.pithmirror.cli;

import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.Config;
import org.pithmirror.exchange.Export;
import org.pithmirror.io.Amounts;
import org.pithmirror.io.Paths;
import org.pithmirror.store.Listing;
import org.pithmirror.store.Store;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Write a BagIt deposit of the mirror, for an archive.", sortOptions = false)
final class ExportCommand extends Subcommand {
  @Parameters(paramLabel = "DEST", description = "A new folder, or a name that ends in .zip.")
  Path destination = Path.of("");

  @Option(names = "--input", paramLabel = "DIR", description = "The folder of bundles.")
  @Nullable Path input;

  ExportCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    Config config = config().withFlags(input, null, null);
    Instant date = now();
    Export.checkDestination(destination, config.folders());
    Listing files = Listing.ofInput(config.folders().input());
    try (Store store = Store.open(config, terminal::warn)) {
      store.scan(files, Store.Depth.EVERY_BYTE, terminal.progress());
      Troubles.printRejected(store.files(), terminal);
      store.losses().find();
      boolean lacksFiles = Troubles.printLosses(store.losses(), terminal);
      long bytes = Export.write(store, destination, date, terminal.progress());
      terminal.result(
          "Wrote "
              + Amounts.count(store.holdings().count(), "record")
              + " to "
              + Paths.shown(destination)
              + " ("
              + Amounts.bytes(bytes)
              + " of files). Its README.txt says how to verify it.");
      boolean whole = store.files().counts().rejected() == 0;
      if (!whole) {
        terminal.result("It holds nothing of the rejected files.");
      }
      return whole && !lacksFiles ? Cli.FINE : Cli.FAILED_CHECK;
    }
  }
}
