package org.pithmirror.publish;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.CheckedOutputStream;
import org.apache.commons.io.IOUtils;
import org.pithmirror.format.Layout;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.DurableFiles;
import org.pithmirror.io.Paths;
import org.pithmirror.site.Section;

/**
 * Moves a draft into the site, in an order that keeps a live site whole and any crash repairable.
 */
final class Publication {
  private final SiteFolder folder;
  private final Staging staging;
  private final Parts parts;
  private final boolean known;
  private final SiteTree site;

  /** Where the site is not {@code known} to the index, its own ledger says what is ours. */
  Publication(SiteFolder folder, Staging staging, Parts parts, boolean known) {
    this.folder = folder;
    this.staging = staging;
    this.parts = parts;
    this.known = known;
    this.site = new SiteTree(folder.root());
  }

  /** Returns how many files it removed. */
  long run() {
    parts.oldPaths().forEach(paths -> paths.forEach(parts::leave));
    boolean ledgerIsWhole =
        known || !folder.isMirror() || folder.ledger().forEachPath(parts::leave);
    if (ledgerIsWhole) {
      parts.foundPaths().forEach(paths -> paths.forEach(this::refuseUnlessOurs));
    }
    List<Integer> shards =
        known ? parts.reroutedShards() : IntStream.range(0, Ledger.SHARDS).boxed().toList();
    if (known && shards.isEmpty() && parts.written() == 0) {
      parts.adoptStaged();
      return 0;
    }
    Path ledgerTree = staging.ledgerTree();
    try {
      Files.createDirectories(ledgerTree.resolve(Ledger.FOLDER));
      stageLeaving(ledgerTree.resolve(Ledger.LEAVING));
      if (parts.anyLeaving()) {
        parts.newPaths().forEach(paths -> paths.forEach(parts::stay));
      }
      parts.adoptStaged();
      stageLedger(ledgerTree, shards);
      folder.beginChanging();
      DurableFiles.rename(
          ledgerTree.resolve(Ledger.LEAVING), folder.root().resolve(Ledger.LEAVING));
    } catch (IOException e) {
      throw CannotRunException.io("write", folder.root().resolve(Ledger.FOLDER), e);
    }
    site.absorb(ledgerTree);
    // Stale files go last, once nothing links to them. But an operator's file may have turned into
    // a folder, or changed only in case, and then the old one must go first.
    long removed = deleteStale(false);
    for (Section.Stage stage : Section.Stage.values()) {
      if (site.absorb(staging.treeOf(stage))) {
        parts.forgetStamps(stage);
      }
    }
    removed += deleteStale(true);
    site.delete(Ledger.LEAVING);
    return removed;
  }

  private void refuseUnlessOurs(String path) {
    if (!Layout.HOST_FILES.contains(path) && !parts.isLeaving(path)) {
      throw new CannotRunException(
          Paths.shown(folder.root().resolve(path))
              + ": the site needs this path, but pith-mirror did not write the file there. Move it"
              + " away and build again. Nothing was changed.");
    }
  }

  /**
   * It also lists paths that only move between shards, since those are not replaced all at once.
   */
  private void stageLeaving(Path file) throws IOException {
    try (CheckedOutputStream out = Ledger.start(file)) {
      for (String path : parts.leaving()) {
        out.write((path + "\n").getBytes(UTF_8));
      }
      Ledger.finish(out);
    }
  }

  private void stageLedger(Path tree, List<Integer> shards) throws IOException {
    Map<Integer, CheckedOutputStream> files = new HashMap<>();
    try {
      for (int shard : shards) {
        files.put(shard, Ledger.start(tree.resolve(Ledger.path(shard))));
      }
      for (Parts.Listed part : shards.isEmpty() ? List.<Parts.Listed>of() : parts.listed(shards)) {
        requireNonNull(files.get(part.shard())).write(part.lines().getBytes(UTF_8));
      }
      for (CheckedOutputStream out : files.values()) {
        Ledger.finish(out);
      }
    } finally {
      IOUtils.close(files.values().toArray(new OutputStream[0]));
    }
    for (int shard : shards) {
      Path present = folder.root().resolve(Ledger.path(shard));
      if (Files.isRegularFile(present)
          && Files.isReadable(present)
          && Files.mismatch(present, tree.resolve(Ledger.path(shard))) < 0) {
        Files.delete(tree.resolve(Ledger.path(shard)));
      }
    }
  }

  private long deleteStale(boolean generated) {
    long removed = 0;
    for (String path : parts.leaving()) {
      removed += Layout.isGenerated(path) == generated && site.delete(path) ? 1 : 0;
    }
    return removed;
  }
}
