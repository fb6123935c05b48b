package org.pithmirror.cli;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.Config;
import org.pithmirror.input.InputFolder;
import org.pithmirror.remote.Location;
import org.pithmirror.remote.Mirror;
import org.pithmirror.remote.Web;
import org.pithmirror.remote.fill.Sync;
import org.pithmirror.remote.fill.Transfer;
import org.pithmirror.run.Amounts;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Copy another mirror's new and newer documents into the input folder.",
    sortOptions = false)
final class SyncCommand extends FillCommand {
  private static final int UNLISTED_SHOWN = 20;

  @Parameters(
      paramLabel = "URL",
      description = "The other mirror's root, or a folder that holds it.")
  @Nullable Location location;

  @Option(
      names = "--dry-run",
      description = "Say what would be copied and what the source lacks, and change nothing.")
  boolean dryRun;

  SyncCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    long start = System.nanoTime();
    Config config = config();
    Location source = requireNonNull(location);
    Sync.Result result;
    try (InputFolder folder =
            dryRun
                ? InputFolder.inspect(config, terminal.progress())
                : InputFolder.open(config, cache(config), terminal.progress());
        Web web = new Web(config, source.urls(), terminal.environment())) {
      result = new Sync(new Mirror(source, web), folder, config).run(dryRun, terminal.progress());
    }
    for (Transfer transfer : dryRun ? result.transfers() : List.<Transfer>of()) {
      if (transfer.status() == Transfer.Status.ADDED
          || transfer.status() == Transfer.Status.UPDATED) {
        terminal.result(
            (transfer.status() == Transfer.Status.ADDED ? "would add: " : "would update: ")
                + transfer.subject());
      }
    }
    int shown = dryRun ? result.unlisted().size() : UNLISTED_SHOWN;
    result.unlisted().stream()
        .limit(shown)
        .forEach(
            summary ->
                terminal.result(
                    "not listed by the source, and kept: "
                        + summary.number()
                        + " ("
                        + summary.kind().id()
                        + ")"));
    if (result.unlisted().size() > shown) {
      terminal.result(
          "... and "
              + Amounts.number(result.unlisted().size() - (long) shown)
              + " more. --dry-run lists them all.");
    }
    return summarise(
        result.transfers(), dryRun ? "Dry run, nothing changed. It would be " : "", start);
  }
}
