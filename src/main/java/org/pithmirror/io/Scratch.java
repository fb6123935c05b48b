package org.pithmirror.io;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * The run's own folder for what does not last. One that a killed run left is deleted by the next.
 */
public final class Scratch implements AutoCloseable {
  private static final String LOCK = "lock";

  /** A folder younger than this may belong to a run that has yet to lock it. */
  private static final Duration STARTING = Duration.ofSeconds(2);

  private final Path root;
  private final FolderLock lock;

  private Scratch(Path root, FolderLock lock) {
    this.root = root;
    this.lock = lock;
  }

  public static Scratch create() {
    return in(Path.of(System.getProperty("java.io.tmpdir")), "pith-mirror-scratch-");
  }

  /** Its name starts with the prefix, as do those that it clears away. */
  public static Scratch in(Path parent, String prefix) {
    try {
      try (DirectoryStream<Path> earlier =
          Files.newDirectoryStream(Files.createDirectories(parent), prefix + "*")) {
        earlier.forEach(Scratch::deleteIfAbandoned);
      }
      Path root = Files.createTempDirectory(parent, prefix);
      return new Scratch(
          root,
          FolderLock.acquire(root.resolve(LOCK))
              .orElseThrow(() -> new IOException("it cannot be locked")));
    } catch (IOException e) {
      throw CannotRunException.io("write to", parent, e);
    }
  }

  public Path resolve(String name) {
    return root.resolve(name);
  }

  @Override
  public void close() {
    lock.close();
    try {
      Paths.deleteTree(root);
    } catch (IOException e) {
      throw CannotRunException.io("delete", root, e);
    }
  }

  private static void deleteIfAbandoned(Path folder) {
    try {
      if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
          && Files.getLastModifiedTime(folder).toInstant().plus(STARTING).isBefore(Instant.now())) {
        Optional<FolderLock> free = FolderLock.acquire(folder.resolve(LOCK));
        if (free.isPresent()) {
          free.get().close();
          Paths.deleteTree(folder);
        }
      }
    } catch (IOException anotherUsers) {
      // That user's next run clears it.
    }
  }
}
