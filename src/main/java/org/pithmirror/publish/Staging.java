package org.pithmirror.publish;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pithmirror.format.Layout;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.Paths;
import org.pithmirror.site.Section;
import org.pithmirror.site.SiteFile;

/**
 * Where files wait until the guards have passed. Each stage has a tree in the shape of the site, so
 * a new folder moves into place with one rename. Files are not synced: after a power cut, the next
 * build repairs what the system lost.
 */
final class Staging {
  private static final Set<StandardOpenOption> NEW_FILE =
      EnumSet.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);

  private final Path site;
  private final Path root;
  private final Set<String> topLevelNames;
  private volatile boolean canLink = true;
  private volatile @Nullable Set<PosixFilePermission> readers;

  /**
   * What a part's files come to.
   *
   * @param found the paths at which the site already has a file
   * @param written how many differ from the site's, and so wait here
   * @param stamp of the staged files, if all are new; it holds if they move with their folders
   */
  record Staged(
      Section.Stage stage,
      List<String> paths,
      List<String> found,
      SiteSize size,
      int written,
      @Nullable Long stamp) {}

  Staging(Path site, Set<String> topLevelNames) {
    this.site = site;
    this.root = site.resolve(Ledger.FOLDER + "/tmp");
    this.topLevelNames = topLevelNames;
  }

  Path treeOf(Section.Stage stage) {
    return root.resolve(stage.name());
  }

  Path scratch() {
    return root.resolve("SCRATCH");
  }

  Path ledgerTree() {
    return root.resolve("LEDGER");
  }

  /** A file that the site already has is left alone, and so keeps its modification time. */
  Staged stage(Section.Stage stage, List<SiteFile> files) {
    Path tree = treeOf(stage);
    List<String> paths = new ArrayList<>();
    List<String> found = new ArrayList<>();
    List<String> waiting = new ArrayList<>();
    SiteSize size = SiteSize.NOTHING;
    Path folder = null;
    for (SiteFile file : files) {
      String path = file.path();
      if (!Layout.isSafe(path)) {
        throw new IllegalStateException("refusing a path that could leave the site: " + path);
      }
      paths.add(path);
      size = size.plusFile(file.size());
      try {
        BasicFileAttributes present = attributes(path, stage);
        if (present != null && !present.isDirectory()) {
          found.add(path);
        }
        if (present == null || !isSame(present, file)) {
          Path target = tree.resolve(path);
          if (!requireNonNull(target.getParent()).equals(folder)) {
            folder = target.getParent();
            createFolder(folder);
          }
          String original = file.sameAs();
          if (original == null
              || !link(target, (waiting.contains(original) ? tree : site).resolve(original))) {
            create(target, file);
          }
          waiting.add(path);
        }
      } catch (IOException e) {
        throw CannotRunException.io("write", site.resolve(path), e);
      }
    }
    // Taking the stamp now spares reading millions of inodes back from the disk.
    return new Staged(
        stage,
        paths,
        found,
        size,
        waiting.size(),
        found.isEmpty() ? new SiteTree(tree).stampOf(paths) : null);
  }

  void discard(Section.Stage stage, List<String> paths) {
    paths.forEach(new SiteTree(treeOf(stage))::delete);
  }

  void clear() {
    try {
      Paths.deleteTree(root);
    } catch (IOException e) {
      throw CannotRunException.io("delete", root, e);
    }
  }

  /** Null where the site has nothing of that name. */
  private @Nullable BasicFileAttributes attributes(String path, Section.Stage stage) {
    int slash = path.indexOf('/');
    if (!topLevelNames.contains(slash < 0 ? path : path.substring(0, slash))) {
      return null;
    }
    Path file = site.resolve(path);
    try {
      // An operator's file may have changed only in case, which some file systems would not tell.
      if (stage == Section.Stage.ASSETS
          && !file.toRealPath(LinkOption.NOFOLLOW_LINKS)
              .toString()
              .replace('\\', '/')
              .endsWith(path)) {
        return null;
      }
      Class<? extends BasicFileAttributes> view =
          isPosix() ? PosixFileAttributes.class : BasicFileAttributes.class;
      return Files.readAttributes(file, view, LinkOption.NOFOLLOW_LINKS);
    } catch (IOException absent) {
      return null;
    }
  }

  private boolean isSame(BasicFileAttributes present, SiteFile file) throws IOException {
    return present.isRegularFile()
        && present.size() == file.size()
        && (!isPosix() || ((PosixFileAttributes) present).permissions().containsAll(readers()))
        && hasItsBytes(file);
  }

  private boolean hasItsBytes(SiteFile file) {
    try (InputStream present = Files.newInputStream(site.resolve(file.path()))) {
      return file.isContentOf(present);
    } catch (IOException unreadable) {
      return false;
    }
  }

  /** Who may read a new file, under the umask. */
  private Set<PosixFilePermission> readers() throws IOException {
    Set<PosixFilePermission> known = readers;
    if (known == null) {
      known =
          new HashSet<>(
              Files.getPosixFilePermissions(
                  Files.write(Files.createDirectories(root).resolve("probe"), new byte[0])));
      known.retainAll(PosixFilePermissions.fromString("r--r--r--"));
      readers = known;
    }
    return known;
  }

  private boolean isPosix() {
    return site.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  private static void createFolder(Path folder) throws IOException {
    try {
      Files.createDirectory(folder);
    } catch (NoSuchFileException noParent) {
      Files.createDirectories(folder);
    } catch (FileAlreadyExistsException shared) {
      // Another part made it.
    }
  }

  /** Not createTempFile, whose mode 0600 would keep a web server out. */
  private static void create(Path target, SiteFile file) throws IOException {
    try (OutputStream out = Channels.newOutputStream(Files.newByteChannel(target, NEW_FILE))) {
      file.writeTo(out);
    }
  }

  private boolean link(Path link, Path original) {
    try {
      if (canLink) {
        Files.createLink(link, original);
        return true;
      }
    } catch (IOException | UnsupportedOperationException noHardLinksHere) {
      canLink = false;
    }
    return false;
  }
}
