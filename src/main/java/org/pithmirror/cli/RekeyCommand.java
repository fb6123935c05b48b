package org.pithmirror.cli;

import org.pithmirror.io.Paths;
import org.pithmirror.journal.Journal;
import org.pithmirror.journal.KeyStore;
import org.pithmirror.journal.OperatorKey;
import picocli.CommandLine.Command;

@Command(description = "Make a new journal key, and record the handover.", sortOptions = false)
final class RekeyCommand extends CheckpointCommand {
  RekeyCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  void prepare(Checkpoints checkpoints, Journal journal) {
    KeyStore keys = checkpoints.keys();
    boolean lacksOldKey = !journal.signer().isEmpty() && keys.find(journal.signer()).isEmpty();
    checkpoints
        .renewKey(journal)
        .ifPresent(
            key -> {
              terminal.result(
                  "The new key, "
                      + key.fingerprint()
                      + ", is in "
                      + Paths.shown(keys.file())
                      + ". Back it up, and keep it secret.");
              if (keys.isInEnvironment()) {
                terminal.warn(
                    KeyStore.VARIABLE
                        + " still holds the old key. Give it the text of the new one, or unset"
                        + " it.");
              }
              if (lacksOldKey) {
                terminal.warn(
                    "The old key is not at hand, so it cannot sign the handover. Peers and auditors"
                        + " will report the change: send them "
                        + Paths.shown(journal.folder().root().resolve(OperatorKey.FILE))
                        + ".");
              }
            });
  }
}
