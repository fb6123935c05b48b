package org.pithmirror.io;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * An operating-system lock on a file. It ends with the process, so a killed run never blocks the
 * next.
 */
public final class FolderLock implements AutoCloseable {
  /**
   * Closing any channel to a file frees the whole process's lock on it, so none is opened twice.
   */
  private static final Set<Path> HELD_HERE = ConcurrentHashMap.newKeySet();

  private final Path file;
  private final FileChannel channel;
  private final String identity;

  private FolderLock(Path file, FileChannel channel, String identity) {
    this.file = file;
    this.channel = channel;
    this.identity = identity;
  }

  /** Empty if another run holds the lock. */
  public static Optional<FolderLock> acquire(Path path) throws IOException {
    Path file = Paths.parent(path).toRealPath().resolve(path.getFileName());
    if (!HELD_HERE.add(file)) {
      return Optional.empty();
    }
    FolderLock lock = null;
    boolean held = false;
    try {
      if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
        create(file);
      }
      String identity = identityOf(file);
      lock =
          new FolderLock(
              file,
              FileChannel.open(file, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS),
              identity);
      // The holder before us may have deleted the file that we opened.
      held = lock.channel.tryLock() != null && lock.isHeld();
      return held ? Optional.of(lock) : Optional.empty();
    } catch (NoSuchFileException deletedByItsHolder) {
      return Optional.empty();
    } finally {
      if (lock == null) {
        HELD_HERE.remove(file);
      } else if (!held) {
        lock.close();
      }
    }
  }

  /** False once the file was deleted or replaced, after which another run could lock its name. */
  public boolean isHeld() {
    try {
      return identityOf(file).equals(identity);
    } catch (IOException gone) {
      return false;
    }
  }

  /** Leaves no file behind. The name goes first, while the lock still keeps others out. */
  public void deleteAndClose() {
    try {
      if (isHeld()) {
        Files.delete(file);
      }
    } catch (IOException inUse) {
      // Some systems keep an open file. An empty lock file does no harm.
    } finally {
      close();
    }
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw CannotRunException.io("unlock", file, e);
    } finally {
      HELD_HERE.remove(file);
    }
  }

  private static void create(Path file) throws IOException {
    try {
      Files.createFile(file);
    } catch (FileAlreadyExistsException e) {
      if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
        throw new IOException(file.getFileName() + " is not a plain file", e);
      }
    }
  }

  private static String identityOf(Path file) throws IOException {
    return String.valueOf(
        Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS).fileKey());
  }
}
