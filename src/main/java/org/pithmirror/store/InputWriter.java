package org.pithmirror.store;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pithmirror.format.Item;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.DurableFiles;
import org.pithmirror.io.Paths;
import org.pithmirror.protocol.Enrichment;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Sha256;
import org.pithmirror.protocol.Verified;

/** The only code that changes the input folder. It tells the index of each change. */
final class InputWriter {
  private final Store store;
  private final Path folder;

  InputWriter(Store store) {
    this.store = store;
    this.folder = store.config().folders().input();
  }

  /**
   * Under the item's usual name. Of the files that may have it, only a damaged one gives way, into
   * quarantine.
   */
  void add(Item item, Verified document) {
    write(new InputFile.Accepted(freeName(item), document.summary()), document.bytes());
  }

  /** Whatever was written before is on the disk before the old file goes. */
  void replace(InputFile.Accepted old, Verified document) {
    sync();
    write(new InputFile.Accepted(old.path(), document.summary()), document.bytes());
    DurableFiles.syncFolder(Paths.parent(old.path()));
  }

  void putArxiv(PithId id, Enrichment enrichment, InputFile.@Nullable Arxiv old) {
    byte[] bytes = enrichment.bytes();
    write(
        new InputFile.Arxiv(old != null ? old.path() : freeName(Item.ofArxiv(id, bytes)), id),
        bytes);
  }

  /** Deletes the earlier bundles that we named and whose every event a later one now has. */
  void dropObsoleteHistory(Holding holding) {
    for (InputFile.Accepted file : holding.documents(Kind.BUNDLE)) {
      if (FileNames.isHistory(file.path())
          && !file.equals(holding.current(Kind.BUNDLE))
          && !holding.earlier().contains(file.summary())) {
        delete(file.path());
      }
    }
  }

  /**
   * Moves a damaged file to quarantine if a good copy is now held, and says whether it is there.
   *
   * @param offered the content digest of what was last offered, kept or not
   */
  boolean retire(InputFile damaged, Holding held, Sha256 offered) {
    if (!store.files().damaged(requireNonNull(damaged.id())).contains(damaged)) {
      return true;
    }
    InputFile.Accepted bundle = held.current(Kind.BUNDLE);
    boolean replaced =
        switch (damaged instanceof InputFile.Rejected rejected
            ? rejected.role()
            : Item.Role.ARXIV) {
          case BUNDLE -> bundle != null && !FileNames.isHistory(bundle.path());
          case RECORD -> !held.isEmpty();
          case HISTORY -> FileNames.isHistoryOf(damaged.path(), offered);
          case ARXIV -> held.enrichment() != null;
        };
    if (replaced) {
      quarantine(damaged.path());
      delete(damaged.path());
    }
    return replaced;
  }

  /** Deletes what a killed run was writing. */
  void clearLeftovers() {
    List<Path> leftovers = new ArrayList<>();
    for (InputFile file : store.files().skipped()) {
      if (file.path().toString().endsWith(DurableFiles.TEMPORARY_SUFFIX)) {
        leftovers.add(file.path());
      }
    }
    leftovers.forEach(this::delete);
  }

  void sync() {
    DurableFiles.syncFolder(folder);
  }

  private void write(InputFile file, byte[] bytes) {
    DurableFiles.writeContent(file.path(), bytes);
    store.note(file, null, false);
  }

  private Path freeName(Item item) {
    for (int copy = 1; ; copy++) {
      Path path = folder.resolve(FileNames.of(item, copy));
      if (!Files.exists(path) && !Files.isSymbolicLink(path)) {
        return path;
      }
      if (store.files().damaged(item.id()).stream().anyMatch(file -> file.path().equals(path))) {
        quarantine(path);
        return path;
      }
    }
  }

  private void quarantine(Path file) {
    DurableFiles.copyInto(store.config().folders().quarantine(), file);
  }

  private void delete(Path file) {
    sync();
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw CannotRunException.io("delete", file, e);
    }
    store.files().remove(file);
  }
}
