package org.pithmirror.remote.fill;

import java.util.List;
import java.util.function.Consumer;
import org.pithmirror.files.CannotRunException;
import org.pithmirror.holdings.Intake;
import org.pithmirror.holdings.Transfer;
import org.pithmirror.layout.Item;
import org.pithmirror.remote.Finding;
import org.pithmirror.remote.Mirror;
import org.pithmirror.remote.RemoteInventory;
import org.pithmirror.run.Parallel;
import org.pithmirror.run.Progress;

/**
 * Copies what another mirror has that adds to the holdings. It never deletes, and what is on disk
 * is its only state, so it resumes.
 */
public final class Sync {
  private final Intake intake;
  private final RemoteInventory inventory;
  private final Copier copier;
  private final int threads;

  public Sync(Mirror source, Intake intake) {
    this.intake = intake;
    this.threads = intake.library().config().network().connections();
    this.copier = new Copier(source, intake, false);
    this.inventory =
        RemoteInventory.readOrStop(
            source, intake.library().index(), RemoteInventory.Shards.REMEMBERED, threads);
    if (inventory.state() != RemoteInventory.State.READ) {
      throw new CannotRunException(inventory.firstFault() + ".");
    }
  }

  /** Why the inventory is incomplete, if it is. */
  public List<Finding> faults() {
    return inventory.faults();
  }

  public void run(boolean dryRun, Progress progress, Consumer<Transfer> results) {
    try (Progress.Task task = progress.start("Copying", inventory.size())) {
      Parallel.map(
          inventory.entries(),
          threads,
          entry -> {
            boolean unwanted =
                intake.library().objection(entry).isPresent() && !intake.isDamaged(entry.id());
            Transfer result =
                unwanted
                    ? new Transfer(
                        entry.document().path(), entry.number(), Transfer.Status.SKIPPED, List.of())
                    : dryRun ? copier.foresee(entry) : copier.copy(entry);
            task.step();
            return result;
          },
          results);
    }
  }

  /**
   * The documents that are published here and that the source does not list; none where its
   * inventory is incomplete.
   */
  public void forEachUnlisted(Consumer<Item> action) {
    for (List<Item> held :
        faults().isEmpty() ? intake.library().holdings().allItems() : List.<List<Item>>of()) {
      held.stream()
          .filter(item -> item.role().isCounted() && !inventory.lists(item))
          .forEach(action);
    }
  }
}
