package org.pithmirror.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.pithmirror.files.CannotRunException;
import org.pithmirror.files.Paths;
import org.pithmirror.layout.Layout;

/**
 * The record, kept in the site itself, of which files are ours. A path is listed before its file is
 * written and until its file is deleted, so a build that dies at any point leaves nothing unlisted.
 */
final class Ledger {
  static final String FOLDER = ".pith-mirror";
  static final int SHARDS = 16;

  /**
   * Paths that left the shards and may still be on disk. It exists only while a build is
   * unfinished.
   */
  static final String LEAVING = FOLDER + "/leaving.txt";

  private static final String HEADER_NAME = "# files written by pith-mirror, format ";
  private static final String HEADER = HEADER_NAME + "1";
  private static final String TRAILER = "# end";

  private final Path root;

  Ledger(Path root) {
    this.root = root;
  }

  static int shardOf(String partKey) {
    return Math.floorMod(partKey.hashCode(), SHARDS);
  }

  static String path(int shard) {
    return FOLDER + "/files-" + Integer.toHexString(shard) + ".txt";
  }

  static byte[] encode(Collection<String> paths) {
    StringBuilder text =
        new StringBuilder(
            HEADER.length()
                + TRAILER.length()
                + 2
                + paths.stream().mapToInt(path -> path.length() + 1).sum());
    text.append(HEADER).append('\n');
    paths.forEach(path -> text.append(path).append('\n'));
    return text.append(TRAILER).append('\n').toString().getBytes(UTF_8);
  }

  boolean exists() {
    return IntStream.range(0, SHARDS).anyMatch(shard -> Files.exists(root.resolve(path(shard))));
  }

  /** No bytes if the file is missing. */
  byte[] bytes(String path) {
    try {
      return Files.readAllBytes(root.resolve(path));
    } catch (NoSuchFileException missing) {
      return new byte[0];
    } catch (IOException e) {
      throw CannotRunException.io("read", root.resolve(path), e);
    }
  }

  /** The listed paths, or empty if the file is missing or damaged. */
  Optional<List<String>> read(String path) {
    List<String> lines = new String(bytes(path), UTF_8).lines().toList();
    if (lines.size() < 2
        || !lines.get(lines.size() - 1).equals(TRAILER)
        || !lines.get(0).startsWith(HEADER_NAME)) {
      return Optional.empty();
    }
    if (!lines.get(0).equals(HEADER)) {
      throw new CannotRunException(
          Paths.shown(root.resolve(path))
              + ": a newer release built this site. Upgrade pith-mirror, or build into an empty"
              + " folder.");
    }
    List<String> paths = lines.subList(1, lines.size() - 1);
    return paths.stream().allMatch(Layout::isSafe) ? Optional.of(paths) : Optional.empty();
  }

  /** The stand-in for a damaged ledger: files whose names only the generator gives. */
  List<String> recognise() {
    try (Stream<Path> files =
        Files.find(root, 6, (path, attributes) -> attributes.isRegularFile())) {
      return files
          .map(
              file ->
                  root.relativize(file)
                      .toString()
                      .replace(root.getFileSystem().getSeparator(), "/"))
          .filter(Layout::isGenerated)
          .toList();
    } catch (IOException e) {
      throw CannotRunException.io("read", root, e);
    } catch (UncheckedIOException e) {
      throw CannotRunException.io("read", root, requireNonNull(e.getCause()));
    }
  }
}
