package org.pithmirror.io;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collections;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.input.CloseShieldInputStream;

/**
 * Goes through the files of a folder, a zip or a tar, one at a time. Nothing is unpacked to disk.
 */
public final class Container {
  private static final int TAR_HEADER_BYTES = 512;
  private static final Pattern HIDDEN =
      Pattern.compile(
          "(^|/)(\\.(?!\\.?/)|__MACOSX/|(?i:thumbs\\.db|ehthumbs\\.db|desktop\\.ini)$)");

  /**
   * A zip's index lets reading go on past a damaged entry, but takes up to 16 times the file's size
   * in heap.
   */
  private static final long LARGEST_INDEXED_ZIP = Runtime.getRuntime().maxMemory() / 16;

  /**
   * An entry's name is a label: it is relative, has {@code /} between its parts, and may be any
   * text.
   */
  public interface Visitor {
    /** The content may be opened once, during this call. */
    void file(String name, IOSupplier<InputStream> content) throws IOException;

    /** The name is empty where the container itself is damaged. */
    void unreadable(String name, IOException cause);
  }

  private Container() {}

  /** A file that is no archive is visited as one entry with an empty name, without its gzip. */
  public static void visit(Path path, Visitor visitor) {
    try {
      if (Files.isDirectory(path)) {
        visitFolder(path, visitor);
        return;
      }
      try (InputStream in = new BufferedInputStream(Files.newInputStream(path))) {
        if (isZip(peek(in))
            && Files.isRegularFile(path)
            && Files.size(path) <= LARGEST_INDEXED_ZIP
            && visitIndexed(path, visitor)) {
          return;
        }
        visit(in, visitor);
      }
    } catch (IOException e) {
      visitor.unreadable("", e);
    }
  }

  /** The stream must support {@code mark}. */
  public static void visit(InputStream packed, Visitor visitor) throws IOException {
    InputStream in =
        isGzip(peek(packed))
            ? new BufferedInputStream(
                GzipCompressorInputStream.builder()
                    .setInputStream(packed)
                    .setDecompressConcatenated(true)
                    .get())
            : packed;
    try (in) {
      byte[] start = peek(in);
      if (isZip(start)) {
        visitEntries(new ZipArchiveInputStream(in, "UTF-8", true, true), visitor);
      } else if (isTar(start)) {
        visitEntries(new TarArchiveInputStream(in, "UTF-8"), visitor);
      } else {
        visitor.file("", () -> in);
      }
    }
  }

  /** The stream must support {@code mark}. */
  public static boolean isPacked(InputStream in) throws IOException {
    byte[] start = peek(in);
    return isGzip(start) || isZip(start) || isTar(start);
  }

  /** Whether the entry, or a folder above it, is a dot file or what macOS or Windows adds. */
  public static boolean isHidden(String name) {
    return HIDDEN.matcher(name).find();
  }

  private static void visitFolder(Path root, Visitor visitor) throws IOException {
    Files.walkFileTree(
        root,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            return folder.endsWith(".git")
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (!attributes.isOther()) {
              offer(nameOf(file), () -> Files.newInputStream(file), visitor);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) {
            if (!(e instanceof FileSystemLoopException)) {
              visitor.unreadable(nameOf(file), e);
            }
            return FileVisitResult.CONTINUE;
          }

          private String nameOf(Path file) {
            return label(root.relativize(file).toString());
          }
        });
  }

  /** False if the index is missing, as in a download that was cut short. */
  private static boolean visitIndexed(Path path, Visitor visitor) throws IOException {
    ZipFile zip;
    try {
      zip = ZipFile.builder().setPath(path).setIgnoreLocalFileHeader(true).get();
    } catch (IOException e) {
      visitor.unreadable(
          "", new IOException("the zip's index is missing or damaged, so it may be cut short", e));
      return false;
    }
    try (zip) {
      for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
        if (isFile(entry)) {
          offer(label(entry.getName()), () -> zip.getInputStream(entry), visitor);
        }
      }
    }
    return true;
  }

  private static void visitEntries(ArchiveInputStream<?> archive, Visitor visitor)
      throws IOException {
    for (ArchiveEntry entry = archive.getNextEntry();
        entry != null;
        entry = archive.getNextEntry()) {
      if (isFile(entry)) {
        offer(label(entry.getName()), () -> CloseShieldInputStream.wrap(archive), visitor);
      }
    }
  }

  private static void offer(String name, IOSupplier<InputStream> content, Visitor visitor) {
    try {
      visitor.file(name, content);
    } catch (IOException e) {
      visitor.unreadable(name, e);
    }
  }

  private static boolean isFile(ArchiveEntry entry) {
    boolean special =
        entry instanceof TarArchiveEntry tar
            ? tar.isSymbolicLink()
                || tar.isLink()
                || tar.isFIFO()
                || tar.isCharacterDevice()
                || tar.isBlockDevice()
            : ((ZipArchiveEntry) entry).isUnixSymlink();
    return !entry.isDirectory() && !special;
  }

  private static String label(String name) {
    return name.replace('\\', '/');
  }

  private static byte[] peek(InputStream in) throws IOException {
    in.mark(TAR_HEADER_BYTES);
    byte[] start = in.readNBytes(TAR_HEADER_BYTES);
    in.reset();
    return start;
  }

  private static boolean isGzip(byte[] start) {
    return GzipCompressorInputStream.matches(start, start.length);
  }

  private static boolean isZip(byte[] start) {
    return ZipArchiveInputStream.matches(start, start.length);
  }

  private static boolean isTar(byte[] start) {
    return TarArchiveInputStream.matches(start, start.length);
  }
}
