package org.pithmirror.publish;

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
import org.pithmirror.io.Paths;
import org.pithmirror.io.TransferException;
import org.pithmirror.protocol.Verifier;
import org.pithmirror.source.RemoteInventory;
import org.pithmirror.source.Source;
import org.pithmirror.store.Store;

/**
 * What the deployed site holds, for a build that starts from an empty folder. Nothing, where none
 * is named.
 */
final class LiveSite {
  private static final String ADVICE =
      ". The build cannot tell what it would remove. Try again, or pass --allow-mass-removal."
          + " Nothing was changed.";

  private final @Nullable Source site;
  private final Store store;
  private final Consumer<String> warn;
  private @Nullable RemoteInventory inventory;

  LiveSite(@Nullable Source site, Store store, Consumer<String> warn) {
    this.site = site;
    this.store = store;
    this.warn = warn;
  }

  /** A site whose inventory cannot be read might hold anything, so that stops the build. */
  Iterable<InventoryEntry> entries() {
    if (site != null && inventory == null) {
      inventory = read(site);
    }
    return inventory == null ? List.of() : inventory.entries();
  }

  void giveUp() {
    warn.accept("The deployed site cannot be read, so nothing is kept from it.");
  }

  /** Downloads these files, as far as it can, into a folder laid out as a site. */
  void copy(List<Item> items, Path folder) {
    for (Item item : items) {
      Path file = folder.resolve(item.path());
      try {
        byte[] bytes = requireNonNull(site).read(item.path(), Verifier.MAX_BYTES).okBody();
        Files.createDirectories(Paths.parent(file));
        Files.write(file, bytes);
      } catch (TransferException e) {
        warn.accept(item.path() + " cannot be kept from the deployed site: " + e.reason() + ".");
      } catch (IOException e) {
        throw CannotRunException.io("write", file, e);
      }
    }
  }

  private RemoteInventory read(Source source) {
    try {
      RemoteInventory read =
          RemoteInventory.read(
              source,
              store.index(),
              RemoteInventory.Shards.DOWNLOADED,
              store.config().network().threads());
      if (read.state() == RemoteInventory.State.ABSENT) {
        warn.accept(source + " has no inventory, so this counts as a first deploy.");
      } else if (!read.faults().isEmpty()) {
        throw new CannotRunException(read.firstFault() + ADVICE);
      }
      return read;
    } catch (TransferException e) {
      throw new CannotRunException(source + ": " + e.reason() + ADVICE, e);
    }
  }
}
