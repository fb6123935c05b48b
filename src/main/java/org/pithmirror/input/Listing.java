package org.pithmirror.input;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.pithmirror.files.CannotRunException;
import org.pithmirror.files.Paths;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Problem;
import org.pithmirror.run.Parallel;

/**
 * The files under some paths, sorted by name and type alone into those to read and those not to.
 */
public final class Listing {
  /** A file to read. One that the user names directly is read whatever it is called. */
  record Candidate(Path path, FileStamp stamp) {}

  final Queue<Candidate> candidates = new ConcurrentLinkedQueue<>();
  final Queue<InputFile> settled = new ConcurrentLinkedQueue<>();
  private final Queue<Path> links = new ConcurrentLinkedQueue<>();
  private final Queue<Path> folders = new ConcurrentLinkedQueue<>();
  private final Set<Path> visited = new HashSet<>();

  private Listing() {}

  public static Listing ofInput(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw new CannotRunException(
          Paths.shown(folder)
              + (Files.exists(folder)
                  ? ": the input is not a folder."
                  : ": the input folder does not exist.")
              + " Put bundles in a folder and name it with `input` in the config, or start a mirror"
              + " with `init`.");
    }
    return of(List.of(folder));
  }

  public static Listing of(List<Path> roots) {
    Listing listing = new Listing();
    for (Path root : new LinkedHashSet<>(roots)) {
      try {
        FileStamp stamp = FileStamp.of(root);
        if (stamp.type() == FileStamp.Type.FOLDER) {
          listing.enter(root);
        } else {
          listing.candidates.add(new Candidate(root, stamp));
        }
      } catch (IOException e) {
        throw CannotRunException.io("read", root, e);
      }
    }
    listing.descend();
    return listing;
  }

  /** The symbolic links that were followed. */
  public List<Path> links() {
    return List.copyOf(links);
  }

  /**
   * Level by level and in order of name, so that a folder reached twice is always listed under the
   * same path.
   */
  private void descend() {
    while (!folders.isEmpty()) {
      List<Path> level = folders.stream().sorted().toList();
      folders.clear();
      for (Path folder : level) {
        try {
          enter(folder);
        } catch (IOException e) {
          settled.add(unreadable(folder, e));
        }
      }
    }
  }

  private void enter(Path folder) throws IOException {
    if (visited.add(folder.toRealPath())) {
      List<Path> entries = Paths.listUnsorted(folder);
      Parallel.forEach(entries, entries.size() < 256 ? 1 : Parallel.cores(), this::sort);
    }
  }

  private void sort(Path path) {
    String name = String.valueOf(path.getFileName()).toLowerCase(Locale.ROOT);
    if (name.startsWith(".")) {
      settled.add(
          new InputFile.Skipped(path, new Problem(Code.HIDDEN_FILE, "a hidden file or folder")));
      return;
    }
    try {
      FileStamp stamp = FileStamp.of(path, LinkOption.NOFOLLOW_LINKS);
      if (stamp.type() == FileStamp.Type.LINK) {
        // A broken link may have led to a folder of documents, so it is rejected whatever its name.
        stamp = FileStamp.of(path);
        links.add(path);
      }
      if (stamp.type() == FileStamp.Type.FOLDER) {
        folders.add(path);
      } else if (stamp.type() == FileStamp.Type.FILE
          && (name.endsWith(".json") || name.endsWith(".txt"))) {
        candidates.add(new Candidate(path, stamp));
      } else {
        settled.add(
            new InputFile.Skipped(path, new Problem(Code.OTHER_FILE, "not a .json or .txt file")));
      }
    } catch (IOException e) {
      settled.add(unreadable(path, e));
    }
  }

  static InputFile unreadable(Path path, IOException e) {
    String cause =
        Files.isSymbolicLink(path) && !Files.exists(path)
            ? "it is a broken link"
            : CannotRunException.causeOf(e);
    return new InputFile.Rejected(
        path, new Problem(Code.UNREADABLE_FILE, "it cannot be read: " + cause), "");
  }
}
