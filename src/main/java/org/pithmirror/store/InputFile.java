package org.pithmirror.store;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.pithmirror.format.Item;
import org.pithmirror.protocol.ArxivFile;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Problem;
import org.pithmirror.protocol.Summary;

/** A file that was looked at, and what it turned out to be. No whole document is kept. */
public sealed interface InputFile {
  Path path();

  /** The ID that the file is, or was, about. */
  @Nullable PithId id();

  record Accepted(Path path, Summary summary) implements InputFile {
    @Override
    public PithId id() {
      return summary.id();
    }
  }

  /** An {@link ArxivFile}, which counts once a document confirms it. */
  record Arxiv(Path path, PithId id) implements InputFile {}

  /** The ID and the role say what to get again to repair it, and are only a lead. */
  record Rejected(
      Path path, Problem problem, String claimedNumber, @Nullable PithId id, Item.Role role)
      implements InputFile {
    Rejected(Path path, Problem problem) {
      this(path, problem, "", null, Item.Role.BUNDLE);
    }
  }

  record Skipped(Path path, Problem reason) implements InputFile {
    @Override
    public @Nullable PithId id() {
      return null;
    }
  }
}
