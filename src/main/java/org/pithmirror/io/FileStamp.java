package org.pithmirror.io;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * What the file system says of a file, without opening it.
 *
 * @param fingerprint covers the change time and inode where there are any, as a tool can restore
 *     the size and the modification time
 */
public record FileStamp(Type type, long size, long fingerprint, Instant changedAt) {
  public enum Type {
    FILE,
    FOLDER,
    LINK,
    OTHER
  }

  public static FileStamp of(Path path, LinkOption... options) throws IOException {
    if (!path.getFileSystem().supportedFileAttributeViews().contains("unix")) {
      BasicFileAttributes basic = Files.readAttributes(path, BasicFileAttributes.class, options);
      Type type =
          basic.isRegularFile()
              ? Type.FILE
              : basic.isDirectory() ? Type.FOLDER : basic.isSymbolicLink() ? Type.LINK : Type.OTHER;
      return of(
          type,
          basic.size(),
          basic.lastModifiedTime(),
          basic.lastModifiedTime(),
          basic.creationTime().toMillis());
    }
    Map<String, Object> unix =
        Files.readAttributes(path, "unix:mode,size,lastModifiedTime,ctime,ino", options);
    Type type =
        switch ((int) requireNonNull(unix.get("mode")) >> 12) {
          case 8 -> Type.FILE;
          case 4 -> Type.FOLDER;
          case 10 -> Type.LINK;
          default -> Type.OTHER;
        };
    return of(
        type,
        (long) requireNonNull(unix.get("size")),
        (FileTime) requireNonNull(unix.get("lastModifiedTime")),
        (FileTime) requireNonNull(unix.get("ctime")),
        (long) requireNonNull(unix.get("ino")));
  }

  /** Of the entry itself, not what it links to; 0 if it is missing. */
  public static long fingerprintOf(Path path) {
    try {
      return of(path, LinkOption.NOFOLLOW_LINKS).fingerprint();
    } catch (IOException missing) {
      return 0;
    }
  }

  /**
   * False while the file could change again within one tick of the file system's clock, and so keep
   * this stamp.
   */
  public boolean hasSettled(Instant readAt) {
    long tickMillis =
        changedAt.equals(Instant.ofEpochSecond(changedAt.getEpochSecond())) ? 2000 : 25;
    return Math.abs(readAt.toEpochMilli() - changedAt.toEpochMilli()) > tickMillis;
  }

  private static FileStamp of(
      Type type, long size, FileTime modified, FileTime changed, long identity) {
    long hash = Fingerprint.mix(Fingerprint.mix(size, identity), modified.to(TimeUnit.NANOSECONDS));
    return new FileStamp(
        type, size, Fingerprint.mix(hash, changed.to(TimeUnit.NANOSECONDS)), changed.toInstant());
  }
}
