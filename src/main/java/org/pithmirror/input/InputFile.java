package org.pithmirror.input;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.pithmirror.files.CannotRunException;
import org.pithmirror.files.Paths;
import org.pithmirror.protocol.Outcome;
import org.pithmirror.protocol.Problem;
import org.pithmirror.protocol.Seal;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Verified;
import org.pithmirror.protocol.Verifier;

/** A file that was looked at, and what it turned out to be. No whole document is kept. */
public sealed interface InputFile {
  Path path();

  record Rejected(Path path, Problem problem, String claimedNumber) implements InputFile {}

  record Skipped(Path path, Problem reason) implements InputFile {}

  /** The seal is absent where the summary came from the cache. */
  record Accepted(Path path, Summary summary, @Nullable Seal seal) implements InputFile {
    /** Reads the document again, and makes sure that it is still the one that was summarised. */
    public Verified open(Verifier verifier) {
      byte[] bytes;
      try {
        bytes = Paths.readUpTo(path, Verifier.MAX_BYTES);
      } catch (IOException e) {
        throw CannotRunException.io("read", path, e);
      }
      Outcome outcome = seal == null ? verifier.verify(bytes) : seal.reopen(bytes).orElse(null);
      if (outcome instanceof Verified document
          && document.summary().sha256().equals(summary.sha256())) {
        return document;
      }
      throw new CannotRunException(
          Paths.shown(path)
              + ": the file changed after it was checked. Run again when nothing is writing to"
              + " it.");
    }
  }

  static InputFile of(Path path, Outcome outcome) {
    if (outcome instanceof Verified document) {
      return new Accepted(path, document.summary(), document.seal().orElse(null));
    }
    if (outcome instanceof Outcome.Rejected rejected) {
      return new Rejected(path, rejected.problem(), rejected.claimedNumber());
    }
    return new Skipped(path, ((Outcome.Skipped) outcome).reason());
  }
}
