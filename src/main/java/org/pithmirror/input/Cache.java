package org.pithmirror.input;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.jspecify.annotations.Nullable;
import org.pithmirror.files.CannotRunException;
import org.pithmirror.files.Fingerprint;
import org.pithmirror.files.Paths;
import org.pithmirror.run.Release;

/**
 * A folder of checksummed files, each valid for one version. A file that is missing, damaged or of
 * another version reads as absent, and a failure to write is only reported: a cache costs only
 * time.
 */
public final class Cache {
  private final @Nullable Path folder;
  private final Consumer<String> warn;
  private final long release = Release.fingerprint();

  /** Without a folder, nothing is remembered. */
  public Cache(@Nullable Path folder, Consumer<String> warn) {
    this.folder = folder;
    this.warn = warn;
  }

  /** Writes the body of a cache file. */
  public interface Body {
    void writeTo(DataOutputStream out) throws IOException;
  }

  /** Where to keep the named file for one input or output folder, or empty if the cache is off. */
  public Optional<Path> file(String name, Path subject) {
    return Optional.ofNullable(folder)
        .map(
            root ->
                root.resolve(
                    name + "-" + Long.toHexString(Fingerprint.of(Paths.real(subject).toString()))));
  }

  public Optional<ByteBuffer> read(String name, Path subject, long version) {
    Path file = file(name, subject).orElse(null);
    if (file == null) {
      return Optional.empty();
    }
    try {
      byte[] bytes = Files.readAllBytes(file);
      int end = bytes.length - Integer.BYTES;
      if (end < Long.BYTES) {
        return Optional.empty();
      }
      CRC32C checksum = new CRC32C();
      checksum.update(bytes, 0, end);
      ByteBuffer buffer = ByteBuffer.wrap(bytes);
      boolean intact =
          buffer.getInt(end) == (int) checksum.getValue()
              && buffer.getLong() == Fingerprint.mix(release, version);
      return intact ? Optional.of(buffer.limit(end)) : Optional.empty();
    } catch (IOException absent) {
      return Optional.empty();
    }
  }

  public void write(String name, Path subject, long version, Body body) {
    Path file = file(name, subject).orElse(null);
    if (file == null) {
      return;
    }
    // Written in place: the checksum exposes a torn file, and no temporary file can be left behind.
    try {
      createFolder();
      CRC32C checksum = new CRC32C();
      try (var out =
          new DataOutputStream(
              new BufferedOutputStream(
                  new CheckedOutputStream(Files.newOutputStream(file), checksum), 1 << 16))) {
        out.writeLong(Fingerprint.mix(release, version));
        body.writeTo(out);
        out.flush();
        out.writeInt((int) checksum.getValue());
      }
    } catch (IOException e) {
      warn.accept(
          Paths.shown(file)
              + ": cannot write the cache: "
              + CannotRunException.causeOf(e)
              + ". The next run will be slower; set `cache` to a writable folder.");
    }
  }

  public void createFolder() throws IOException {
    if (folder != null && !Files.isDirectory(folder)) {
      Files.createDirectories(folder);
      Files.writeString(folder.resolve(".gitignore"), "*\n");
    }
  }
}
