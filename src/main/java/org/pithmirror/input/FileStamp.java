package org.pithmirror.input;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.pithmirror.files.Fingerprint;

/**
 * What the file system says of a file, without opening it.
 *
 * @param fingerprint covers the change time and inode where there are any, as copying tools keep
 *     the size and modification time
 * @param changedAt in milliseconds
 */
record FileStamp(Type type, long size, long fingerprint, long changedAt) {
  enum Type {
    FILE,
    FOLDER,
    LINK,
    OTHER
  }

  static FileStamp of(Path path, LinkOption... options) throws IOException {
    if (!path.getFileSystem().supportedFileAttributeViews().contains("unix")) {
      BasicFileAttributes basic = Files.readAttributes(path, BasicFileAttributes.class, options);
      Type type =
          basic.isRegularFile()
              ? Type.FILE
              : basic.isDirectory() ? Type.FOLDER : basic.isSymbolicLink() ? Type.LINK : Type.OTHER;
      return of(
          path,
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
        path,
        type,
        (long) requireNonNull(unix.get("size")),
        (FileTime) requireNonNull(unix.get("lastModifiedTime")),
        (FileTime) requireNonNull(unix.get("ctime")),
        (long) requireNonNull(unix.get("ino")));
  }

  private static FileStamp of(
      Path path, Type type, long size, FileTime modified, FileTime changed, long identity) {
    long hash =
        Fingerprint.mix(Fingerprint.mix(size, identity), String.valueOf(path.getFileName()));
    hash =
        Fingerprint.mix(
            Fingerprint.mix(hash, modified.to(TimeUnit.NANOSECONDS)),
            changed.to(TimeUnit.NANOSECONDS));
    return new FileStamp(type, size, hash, changed.toMillis());
  }
}
