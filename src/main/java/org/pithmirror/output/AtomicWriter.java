package org.pithmirror.output;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import org.pithmirror.files.CannotRunException;
import org.pithmirror.files.Paths;
import org.pithmirror.layout.Layout;
import org.pithmirror.site.SiteFile;

/**
 * Puts files in place by renaming, so that no reader and no crash sees one half written. Files are
 * not synced: after a power cut, the next build repairs what the system lost.
 */
final class AtomicWriter {
  private static final String STAGING = Ledger.FOLDER + "/tmp";

  private static final Set<StandardOpenOption> NEW_FILE =
      EnumSet.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);

  private final Path root;
  private final Set<String> sharedFolders = ConcurrentHashMap.newKeySet();
  private final AtomicInteger threads = new AtomicInteger();
  private final Map<Thread, Path> temporaryFiles = new ConcurrentHashMap<>();
  private final LongAdder written = new LongAdder();
  private volatile boolean canLink = true;
  private volatile List<String> hiddenFolders = List.of();

  AtomicWriter(Path root) {
    this.root = root;
  }

  long filesWritten() {
    return written.sum();
  }

  /**
   * Until {@link #reveal}, fills these top-level folders in staging. They must not exist yet. One
   * rename for each then stands in for one for every file.
   */
  void hide(List<String> newFolders) {
    try {
      for (String folder : newFolders) {
        Files.createDirectories(root.resolve(STAGING + "/" + folder));
      }
    } catch (IOException e) {
      throw CannotRunException.io("write", root.resolve(STAGING), e);
    }
    sharedFolders.addAll(newFolders);
    hiddenFolders = newFolders;
  }

  void reveal() {
    for (String folder : hiddenFolders) {
      try {
        Files.move(locate(folder), root.resolve(folder), StandardCopyOption.ATOMIC_MOVE);
      } catch (IOException e) {
        throw CannotRunException.io("write", root.resolve(folder), e);
      }
    }
    hiddenFolders = List.of();
  }

  /** Where a path of the site is just now. */
  Path locate(String path) {
    return root.resolve(isHidden(path) ? STAGING + "/" + path : path);
  }

  private boolean isHidden(String path) {
    for (String folder : hiddenFolders) {
      if (path.startsWith(folder)
          && (path.length() == folder.length() || path.charAt(folder.length()) == '/')) {
        return true;
      }
    }
    return false;
  }

  void clearStaging() {
    try {
      Paths.deleteTree(root.resolve(STAGING));
      temporaryFiles.clear();
    } catch (IOException e) {
      throw CannotRunException.io("delete", root.resolve(STAGING), e);
    }
  }

  /** A file that already has the content is left alone, and so keeps its modification time. */
  void write(List<SiteFile> files) {
    String folder = null;
    boolean folderIsNew = false;
    for (SiteFile file : files) {
      Path target = resolve(file.path());
      try {
        String parent = parentOf(file.path());
        if (!parent.equals(folder)) {
          folder = parent;
          folderIsNew = createFolder(parent);
        }
        if (folderIsNew || !hasContent(target, file.bytes())) {
          place(file, target, folderIsNew);
          written.increment();
        }
      } catch (IOException e) {
        throw CannotRunException.io("write", target, e);
      }
    }
  }

  /** Deletes a file of ours, and the folders that this leaves empty. False if it was not there. */
  boolean delete(String path) {
    Path target = resolve(path);
    try {
      for (String folder = parentOf(path); !folder.isEmpty(); folder = parentOf(folder)) {
        if (Files.isSymbolicLink(root.resolve(folder))) {
          throw linkInTheWay(folder);
        }
        if (Files.isRegularFile(root.resolve(folder))) {
          return false;
        }
      }
      boolean deleted =
          !Files.isDirectory(target, LinkOption.NOFOLLOW_LINKS) && Files.deleteIfExists(target);
      prune(parentOf(path));
      return deleted;
    } catch (IOException e) {
      throw CannotRunException.io("delete", target, e);
    }
  }

  private void prune(String innermost) throws IOException {
    for (String folder = innermost; !folder.isEmpty(); folder = parentOf(folder)) {
      try {
        Files.deleteIfExists(root.resolve(folder));
        sharedFolders.remove(folder);
      } catch (DirectoryNotEmptyException stillInUse) {
        return;
      }
    }
  }

  private void place(SiteFile file, Path target, boolean isNew) throws IOException {
    String original = file.sameAs();
    if (original != null && isNew && link(target, original)) {
      return;
    }
    if (isHidden(file.path())) {
      create(target, file.bytes());
      return;
    }
    Path temporary = temporaryFile();
    if (original == null || !link(temporary, original)) {
      create(temporary, file.bytes());
    }
    Files.move(
        temporary, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
  }

  /** Not createTempFile, whose mode 0600 would keep a web server out. */
  private static void create(Path file, byte[] bytes) throws IOException {
    try (var channel = Files.newByteChannel(file, NEW_FILE)) {
      for (ByteBuffer rest = ByteBuffer.wrap(bytes); rest.hasRemaining(); ) {
        channel.write(rest);
      }
    }
  }

  private boolean link(Path link, String original) {
    if (!canLink) {
      return false;
    }
    try {
      Files.createLink(link, resolve(original));
      return true;
    } catch (IOException | UnsupportedOperationException noHardLinksHere) {
      canLink = false;
      return false;
    }
  }

  /**
   * Each thread stages in a folder of its own, as the kernel locks a folder to create a file in it.
   */
  private Path temporaryFile() throws IOException {
    Path file = temporaryFiles.get(Thread.currentThread());
    if (file == null) {
      file =
          Files.createDirectories(root.resolve(STAGING + "/" + threads.incrementAndGet()))
              .resolve("file.tmp");
      temporaryFiles.put(Thread.currentThread(), file);
    }
    return file;
  }

  /**
   * True if the folder did not exist. No link is followed, so nothing is written outside the site.
   */
  private boolean createFolder(String folder) throws IOException {
    if (folder.isEmpty() || sharedFolders.contains(folder)) {
      return false;
    }
    String parent = parentOf(folder);
    if (!sharedFolders.contains(parent)) {
      createFolder(parent);
      sharedFolders.add(parent);
    }
    try {
      Files.createDirectory(locate(folder));
      return true;
    } catch (FileAlreadyExistsException e) {
      if (Files.isDirectory(locate(folder), LinkOption.NOFOLLOW_LINKS)) {
        return false;
      }
      if (Files.isSymbolicLink(root.resolve(folder))) {
        throw linkInTheWay(folder);
      }
      throw e;
    }
  }

  private CannotRunException linkInTheWay(String folder) {
    return new CannotRunException(
        Paths.shown(root.resolve(folder))
            + ": this is a symbolic link, and nothing is written or deleted through one."
            + " Replace it with a folder, or remove it, and build again.");
  }

  private static boolean hasContent(Path file, byte[] content) throws IOException {
    if (!Files.exists(file)) {
      return false;
    }
    BasicFileAttributes found =
        Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
    return found.isRegularFile()
        && found.size() == content.length
        && Arrays.equals(Files.readAllBytes(file), content);
  }

  private Path resolve(String path) {
    if (!Layout.isSafe(path)) {
      throw new IllegalStateException("refusing a path that could leave the site: " + path);
    }
    return locate(path);
  }

  private static String parentOf(String path) {
    return path.substring(0, Math.max(0, path.lastIndexOf('/')));
  }
}
