package org.pithmirror.publish;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.pithmirror.config.Folders;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.Paths;

/** Keeps the output apart from all that the operator cannot rebuild, however links connect them. */
final class FolderGuard {
  private final Folders folders;
  private final Path output;

  FolderGuard(Folders folders) {
    this.folders = folders;
    this.output = Paths.real(folders.output());
  }

  void checkFolders() {
    refuseOverlap(folders.input(), "the input");
    if (Files.exists(folders.journal())) {
      refuseOverlap(folders.journal(), "the journal");
    }
    if (Files.exists(folders.quarantine())) {
      refuseOverlap(folders.quarantine(), "the quarantine");
    }
    if (Files.exists(folders.config())) {
      refuseOverlap(folders.config(), "the config");
    }
    if (Files.exists(folders.templates())) {
      refuseOverlap(folders.templates(), "the templates");
    }
  }

  /** For what was reached while reading the input or the templates. */
  void checkReached(List<Path> paths, String what) {
    paths.forEach(path -> refuseOverlap(path, what));
  }

  private void refuseOverlap(Path path, String what) {
    Path real = Paths.real(path);
    boolean linkIsInOutput =
        Files.isSymbolicLink(path) && Paths.real(Paths.parent(path)).startsWith(output);
    if (real.startsWith(output) || output.startsWith(real) || linkIsInOutput) {
      String relation =
          real.equals(output)
              ? "is the same folder as "
              : output.startsWith(real) ? "lies inside " : "holds ";
      throw new CannotRunException(
          "The output folder "
              + Paths.shown(folders.output())
              + " "
              + relation
              + what
              + " ("
              + Paths.shown(path)
              + "). Give the site a folder of its own with `output` or --output. Nothing was"
              + " changed.");
    }
  }
}
