package org.pithmirror.update;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pithmirror.format.InventoryEntry;
import org.pithmirror.format.Item;
import org.pithmirror.io.Fingerprint;
import org.pithmirror.protocol.PithId;
import org.pithmirror.source.RemoteInventory;
import org.pithmirror.store.Store;

/**
 * One pass over many papers. It notes those that it is done with, which the input cannot show where
 * nothing changed, so that a run that was interrupted resumes.
 */
final class Round {
  /** Shorter than a day, so that the next nightly run starts afresh. */
  private static final Duration REMEMBERED_FOR = Duration.ofHours(20);

  private final Schedule schedule;
  private final long job;
  private final @Nullable RemoteInventory inventory;

  /**
   * @param inventory the first source's, if it has one that is worth reading
   */
  Round(Store store, String job, @Nullable RemoteInventory inventory) {
    this.schedule = new Schedule(store, "refresh");
    this.job = Fingerprint.of(job);
    this.inventory = inventory;
  }

  Optional<InventoryEntry> listedBundle(PithId id) {
    return inventory == null
        ? Optional.empty()
        : inventory.entries(id).stream()
            .filter(entry -> entry.document().role() == Item.Role.BUNDLE)
            .findFirst();
  }

  boolean wasDone(PithId id) {
    return schedule.rests(Fingerprint.mix(job, id.text()));
  }

  void markDone(PithId id) {
    schedule.rest(Fingerprint.mix(job, id.text()), Instant.now().plus(REMEMBERED_FOR));
  }

  /** The next run asks for everything again. */
  void finish() {
    schedule.clear();
  }
}
