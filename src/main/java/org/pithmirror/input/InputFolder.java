package org.pithmirror.input;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.Config;
import org.pithmirror.config.Selection;
import org.pithmirror.files.CannotRunException;
import org.pithmirror.files.FolderLock;
import org.pithmirror.files.Paths;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Sha256;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Verified;
import org.pithmirror.run.Progress;

/**
 * The input folder as {@code fetch} and {@code sync} fill it. Only a verified document can be put
 * in, and only atomically.
 */
public final class InputFolder implements AutoCloseable {
  private static final String TEMPORARY_SUFFIX = ".pith-mirror-tmp";

  /**
   * Failed downloads, which hold nothing worth keeping. Any other rejected file is left for the
   * operator.
   */
  private static final Set<Code> JUNK =
      EnumSet.of(Code.EMPTY_FILE, Code.HTML_PAGE, Code.SERVER_ERROR, Code.TRUNCATED);

  /** How a document compares with the one held for its ID. */
  public enum Standing {
    NEW,
    NEWER,
    SAME,
    OLDER;

    public boolean isWanted() {
      return this == NEW || this == NEWER;
    }
  }

  private final Path folder;
  private final Catalog atStart;
  private final Map<String, InputFile.Accepted> stored = new ConcurrentHashMap<>();
  private final Set<Path> junk = new HashSet<>();
  private final @Nullable FolderLock lock;

  private InputFolder(Path folder, List<InputFile> files, @Nullable FolderLock lock) {
    this.folder = folder;
    this.atStart = Catalog.of(files, Selection.EVERYTHING);
    this.lock = lock;
    for (InputFile file : files) {
      if (file instanceof InputFile.Rejected rejected && JUNK.contains(rejected.problem().code())) {
        junk.add(file.path());
      }
    }
  }

  /** For a dry run: nothing is created or cleared away. */
  public static InputFolder inspect(Config config, Progress progress) {
    Path folder = config.folders().input();
    return new InputFolder(
        folder,
        Files.notExists(folder)
            ? List.of()
            : new InputReader(config.trustedKeys(), progress).read(Listing.ofInput(folder)),
        null);
  }

  public static InputFolder open(Config config, Cache cache, Progress progress) {
    Path folder = config.folders().input();
    try {
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      FolderLock lock = lock(folder, cache);
      List<InputFile> files =
          new InputReader(config.trustedKeys(), progress)
              .read(Listing.ofInput(folder), folder, cache);
      for (InputFile file : files) {
        if (file instanceof InputFile.Skipped
            && file.path().toString().endsWith(TEMPORARY_SUFFIX)) {
          Files.deleteIfExists(file.path());
        }
      }
      return new InputFolder(folder, files, lock);
    } catch (IOException e) {
      throw CannotRunException.io("write to", folder, e);
    }
  }

  /** All that was held when the folder was opened, wanted or not. */
  public Catalog catalog() {
    return atStart;
  }

  /**
   * A record is mostly unsigned, so no other copy of one can prove itself better: a held record
   * stays.
   */
  public Standing standing(
      PithId id, Kind kind, Instant builtAt, Sha256 sha256, Sha256 contentDigest) {
    Summary held = held(id, kind).map(InputFile.Accepted::summary).orElse(null);
    if (held == null) {
      return Standing.NEW;
    }
    if (kind == Kind.RECORD || held.contentDigest().equals(contentDigest)) {
      return Standing.SAME;
    }
    int order =
        builtAt.equals(held.builtAt())
            ? sha256.compareTo(held.sha256())
            : builtAt.compareTo(held.builtAt());
    return order > 0 ? Standing.NEWER : Standing.OLDER;
  }

  /**
   * Keeps the document if it is new or newer. A newer one takes the place of the file that it
   * supersedes.
   */
  public synchronized Standing offer(Verified document) {
    Summary summary = document.summary();
    Standing standing =
        standing(
            summary.id(),
            summary.kind(),
            summary.builtAt(),
            summary.sha256(),
            summary.contentDigest());
    if (standing.isWanted()) {
      Path target =
          held(summary.id(), summary.kind())
              .map(InputFile::path)
              .orElseGet(() -> freeName(summary));
      write(target, document.bytes());
      stored.put(key(summary.id(), summary.kind()), new InputFile.Accepted(target, summary, null));
    }
    return standing;
  }

  @Override
  public void close() {
    try {
      if (lock != null) {
        lock.close();
      }
    } catch (IOException e) {
      throw CannotRunException.io("unlock", folder, e);
    }
  }

  private Optional<InputFile.Accepted> held(PithId id, Kind kind) {
    return Optional.ofNullable(stored.get(key(id, kind))).or(() -> atStart.find(id, kind));
  }

  private static String key(PithId id, Kind kind) {
    return id.text() + "." + kind.id();
  }

  private Path freeName(Summary summary) {
    for (int copy = 1; ; copy++) {
      Path path =
          folder.resolve(
              key(summary.id(), summary.kind()) + (copy == 1 ? "" : "." + copy) + ".json");
      if (junk.contains(path) || (!Files.exists(path) && !Files.isSymbolicLink(path))) {
        return path;
      }
    }
  }

  private static void write(Path target, byte[] bytes) {
    Path temporary = target.resolveSibling("." + ProcessHandle.current().pid() + TEMPORARY_SUFFIX);
    try {
      try {
        // The input cannot be rebuilt, so a file that replaces another reaches the disk before the
        // old one goes.
        Files.write(
            temporary,
            bytes,
            StandardOpenOption.CREATE_NEW,
            Files.exists(target) ? StandardOpenOption.DSYNC : StandardOpenOption.WRITE);
        Files.move(
            temporary, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
      } catch (IOException e) {
        Files.deleteIfExists(temporary);
        throw e;
      }
    } catch (IOException e) {
      throw CannotRunException.io("write", target, e);
    }
  }

  /**
   * The lock lives in the cache, to keep the input to documents. Where the cache cannot be written,
   * there is none.
   */
  private static @Nullable FolderLock lock(Path folder, Cache cache) {
    Path file = cache.file("lock", folder).orElse(null);
    try {
      cache.createFolder();
      return file == null
          ? null
          : FolderLock.acquire(file)
              .orElseThrow(
                  () ->
                      new CannotRunException(
                          Paths.shown(folder)
                              + ": another fetch or sync is filling this folder. Wait for it to"
                              + " finish."));
    } catch (IOException unwritableCache) {
      return null;
    }
  }
}
