package org.pithmirror.remote;

import java.util.List;
import java.util.function.Consumer;
import org.pithmirror.files.CannotRunException;
import org.pithmirror.layout.DocumentRef;
import org.pithmirror.layout.InventoryEntry;

/** What a deployed site holds, for a build that starts from an empty folder. */
public final class LiveSite {
  private LiveSite() {}

  /**
   * A site with no inventory holds nothing. One whose inventory cannot be read might hold anything,
   * so that stops the build.
   */
  public static List<DocumentRef> documents(Mirror mirror, int threads, Consumer<String> warn) {
    String advice =
        ". The build cannot tell what it would remove. Try again, or pass --allow-mass-removal."
            + " Nothing was changed.";
    RemoteInventory inventory = RemoteInventory.readOrStop(mirror, threads, advice);
    if (inventory.state() == RemoteInventory.State.ABSENT) {
      warn.accept(mirror.location() + " has no inventory, so this counts as a first deploy.");
    } else if (!inventory.faults().isEmpty()) {
      throw new CannotRunException(inventory.firstFault(mirror) + advice);
    }
    return inventory.entries().stream().map(InventoryEntry::ref).toList();
  }
}
