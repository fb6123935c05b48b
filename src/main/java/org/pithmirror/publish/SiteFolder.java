package org.pithmirror.publish;

import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.pithmirror.format.DocumentRef;
import org.pithmirror.format.Layout;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.FileStamp;
import org.pithmirror.io.Fingerprint;
import org.pithmirror.io.FolderLock;
import org.pithmirror.io.Paths;
import org.pithmirror.io.Progress;
import org.pithmirror.site.Section;
import org.pithmirror.store.Store;

/** The output folder, locked for one build. */
public final class SiteFolder implements AutoCloseable {
  private static final String LOCK = Ledger.FOLDER + "/lock";
  private static final Pattern HARMLESS =
      Pattern.compile(
          "(?i)\\..*|CNAME|(readme|licen[cs]e|copying)([.-].*)?|lost\\+found|thumbs\\.db|desktop\\.ini");

  private final Path root;
  private final Ledger ledger;
  private final Staging staging;
  private final boolean isMirror;
  private final FolderLock lock;

  /** What locking created, innermost first. It goes again if the build changes nothing. */
  private final List<Path> provisional;

  /** What a build did to the folder. */
  public record Change(long written, long removed, SiteSize size) {}

  private SiteFolder(
      Path root, FolderLock lock, List<Path> provisional, Set<String> topLevelNames) {
    this.root = root;
    this.ledger = new Ledger(root);
    this.lock = lock;
    this.provisional = provisional;
    this.staging = new Staging(root, topLevelNames);
    this.isMirror = isMirror(root);
  }

  public static SiteFolder open(Path output) {
    try {
      Path root = Files.isSymbolicLink(output) ? Paths.real(output) : output;
      refuseOtherContent(root);
      List<Path> provisional = new ArrayList<>();
      for (Path path = root.toAbsolutePath().resolve(LOCK);
          path != null && Files.notExists(path);
          path = path.getParent()) {
        provisional.add(path);
      }
      Files.createDirectories(root.resolve(Ledger.FOLDER));
      FolderLock lock =
          FolderLock.acquire(root.resolve(LOCK))
              .orElseThrow(
                  () ->
                      new CannotRunException(
                          Paths.shown(output)
                              + ": another build is running on this folder. Wait for it to"
                              + " finish."));
      try {
        return new SiteFolder(root, lock, provisional, namesIn(root));
      } catch (IOException e) {
        lock.close();
        throw e;
      }
    } catch (IOException e) {
      throw CannotRunException.io("write to", output, e);
    }
  }

  /**
   * @param fingerprint of what every section depends on
   */
  Draft draft(Store store, long fingerprint, Progress progress) {
    staging.clear();
    return new Draft(this, staging, store, fingerprint, progress);
  }

  /** For files that last as long as this build. */
  Path scratch() {
    return staging.scratch();
  }

  /** Every document that an earlier build may have published here, some perhaps twice. */
  public void forEachDocument(Consumer<DocumentRef> action) {
    if (isMirror) {
      ledger.forEachPath(
          path -> {
            if (path.startsWith("pith/") && path.endsWith(".json")) {
              Layout.documentAt(path).ifPresent(action);
            }
          });
    }
  }

  /**
   * Whether the section is a host file that the operator has written: one that is not listed as
   * ours, and holds something that ours would not.
   */
  public boolean isOperators(Section section) {
    Path file = root.resolve(section.name());
    if (!Layout.HOST_FILES.contains(section.name()) || !Files.isRegularFile(file)) {
      return false;
    }
    byte[] ours = section.render("").get(0).bytes();
    if (Paths.readRegular(file, ours.length)
        .filter(
            found -> Arrays.equals(found, Arrays.copyOf(ours, Math.min(found.length, ours.length))))
        .isPresent()) {
      return false;
    }
    AtomicBoolean listed = new AtomicBoolean();
    ledger.read(
        Ledger.path(Ledger.shardOf(section.name())),
        path -> listed.compareAndSet(false, path.equals(section.name())));
    return !listed.get();
  }

  @Override
  public void close() {
    boolean ours = lock.isHeld();
    try {
      if (ours) {
        staging.clear();
      }
    } finally {
      if (provisional.isEmpty()) {
        lock.close();
      } else {
        lock.deleteAndClose();
      }
    }
    try {
      for (Path folder : ours ? provisional.stream().skip(1).toList() : List.<Path>of()) {
        Files.deleteIfExists(folder);
      }
    } catch (DirectoryNotEmptyException nowInUse) {
      // Another build has started there.
    } catch (IOException e) {
      throw CannotRunException.io("unlock", root, e);
    }
  }

  Path root() {
    return root;
  }

  Ledger ledger() {
    return ledger;
  }

  boolean isMirror() {
    return isMirror;
  }

  /** Differs after any build has begun to change the site, whichever index it used. */
  long generation() {
    return Fingerprint.mix(
        Fingerprint.mix(ledger.stamp(), FileStamp.fingerprintOf(root.resolve(LOCK))),
        Paths.real(root).toString());
  }

  void beginChanging() throws IOException {
    Path file = root.resolve(LOCK);
    if (!lock.isHeld()) {
      throw new CannotRunException(
          Paths.shown(file)
              + " was deleted while this build held it, so another build may be running. Build"
              + " again. Nothing was changed.");
    }
    provisional.clear();
    // This moves the change time without opening the file, which would free the lock.
    if (file.getFileSystem().supportedFileAttributeViews().contains("posix")
        && Files.getOwner(file).equals(Files.getOwner(staging.ledgerTree()))) {
      Files.setPosixFilePermissions(file, Files.getPosixFilePermissions(file));
    }
  }

  private static void refuseOtherContent(Path root) throws IOException {
    if (Files.isSymbolicLink(root.resolve(Ledger.FOLDER))) {
      throw new CannotRunException(
          Paths.shown(root.resolve(Ledger.FOLDER))
              + ": this is a symbolic link. Remove it and build again.");
    }
    if (Files.notExists(root) || isMirror(root)) {
      return;
    }
    for (String name : namesIn(root)) {
      if (!HARMLESS.matcher(name).matches()) {
        throw new CannotRunException(
            Paths.shown(root)
                + ": the output folder holds \""
                + name
                + "\" and is not a mirror. Choose an empty folder. Nothing was changed.");
      }
    }
  }

  /**
   * A copy made without dotfiles has lost its ledger, but still has its manifest and search index.
   */
  private static boolean isMirror(Path root) {
    return new Ledger(root).exists()
        || (Files.isRegularFile(root.resolve(Layout.MANIFEST))
            && Files.isRegularFile(root.resolve(Layout.SEARCH_INDEX)));
  }

  private static Set<String> namesIn(Path folder) throws IOException {
    return Paths.list(folder).stream()
        .map(path -> String.valueOf(path.getFileName()))
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
