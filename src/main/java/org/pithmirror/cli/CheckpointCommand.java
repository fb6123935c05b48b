package org.pithmirror.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.Config;
import org.pithmirror.store.Intake;
import org.pithmirror.store.Listing;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Write a journal entry for what is held now.", sortOptions = false)
final class CheckpointCommand extends Subcommand {
  @Option(names = "--input", paramLabel = "DIR", description = "The folder of bundles.")
  @Nullable Path input;

  CheckpointCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    Config config = config().withFlags(input, null, null);
    Checkpoints checkpoints = new Checkpoints(terminal);
    // A mistyped folder must not be created, and then recorded as empty.
    Listing.ofInput(config.folders().input());
    try (Intake intake = Intake.open(config, terminal.progress(), terminal::warn)) {
      Troubles.printRejected(intake.store().files(), terminal);
      terminal.result(checkpoints.write(intake.store()));
      return intake.store().files().counts().rejected() > 0 ? Cli.FAILED_CHECK : Cli.FINE;
    }
  }
}
