package org.pithmirror.store;

import java.nio.file.Path;
import org.pithmirror.io.Paths;

/**
 * A file is not what the index says: something wrote to it during the run, or a byte has rotted.
 */
public final class ChangedFileException extends RuntimeException {
  private static final long serialVersionUID = 1;

  ChangedFileException(Path file) {
    super(
        Paths.shown(file)
            + ": the file changed after it was checked. Run again when nothing is writing to it, or"
            + " run `update` to repair it.");
  }
}
