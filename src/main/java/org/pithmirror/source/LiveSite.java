package org.pithmirror.source;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.pithmirror.format.InventoryEntry;
import org.pithmirror.format.Item;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.Index;
import org.pithmirror.io.Paths;
import org.pithmirror.protocol.Verifier;
import org.pithmirror.store.Deployed;

/** What a deployed site holds. What is copied from it lasts until this closes. */
public final class LiveSite implements Deployed, AutoCloseable {
  private final Mirror mirror;
  private final int threads;
  private final Consumer<String> warn;
  private @Nullable Index readInto;
  private @Nullable RemoteInventory inventory;
  private @Nullable Path copies;

  public LiveSite(Mirror mirror, int threads, Consumer<String> warn) {
    this.mirror = mirror;
    this.threads = threads;
    this.warn = warn;
  }

  /** A site with no inventory holds nothing. */
  @Override
  public Iterable<InventoryEntry> entries(Index index) {
    if (inventory == null || !index.equals(readInto)) {
      inventory = read(index);
      readInto = index;
    }
    return inventory.entries();
  }

  @Override
  public Path copy(List<Item> items) {
    Path folder = Path.of(System.getProperty("java.io.tmpdir"));
    try {
      folder = copies = copies == null ? Files.createTempDirectory("pith-mirror-") : copies;
      for (Item item : items) {
        try {
          byte[] bytes = mirror.read(item.path(), Verifier.MAX_BYTES).okBody();
          Files.createDirectories(Paths.parent(folder.resolve(item.path())));
          Files.write(folder.resolve(item.path()), bytes);
        } catch (TransferException e) {
          warn.accept(item.path() + " cannot be kept from the deployed site: " + e.reason() + ".");
        }
      }
      return folder;
    } catch (IOException e) {
      throw CannotRunException.io("write to", folder, e);
    }
  }

  @Override
  public void close() {
    try {
      if (copies != null) {
        Paths.deleteTree(copies);
      }
    } catch (IOException e) {
      throw CannotRunException.io("delete", requireNonNull(copies), e);
    }
  }

  private RemoteInventory read(Index index) {
    String advice =
        ". The build cannot tell what it would remove. Try again, or pass --allow-mass-removal."
            + " Nothing was changed.";
    try {
      RemoteInventory read =
          RemoteInventory.read(mirror, index, RemoteInventory.Shards.DOWNLOADED, threads);
      if (read.state() == RemoteInventory.State.ABSENT) {
        warn.accept(mirror.location() + " has no inventory, so this counts as a first deploy.");
      } else if (!read.faults().isEmpty()) {
        throw new CannotRunException(read.firstFault() + advice);
      }
      return read;
    } catch (TransferException e) {
      throw new CannotRunException(mirror.location() + ": " + e.reason() + advice, e);
    }
  }
}
