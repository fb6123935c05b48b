package org.pithmirror.update;

import java.util.List;
import java.util.function.Consumer;
import org.pithmirror.format.Item;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.Parallel;
import org.pithmirror.io.Progress;
import org.pithmirror.source.Finding;
import org.pithmirror.source.Mirror;
import org.pithmirror.source.RemoteInventory;
import org.pithmirror.store.Intake;
import org.pithmirror.store.Result;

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
    this.threads = intake.store().config().network().connections();
    this.copier = new Copier(source, intake, false);
    this.inventory =
        RemoteInventory.readOrStop(
            source, intake.store().index(), RemoteInventory.Shards.REMEMBERED, threads);
    if (inventory.state() != RemoteInventory.State.READ) {
      throw new CannotRunException(inventory.firstFault() + ".");
    }
  }

  /** Why the inventory is incomplete, if it is. */
  public List<Finding> faults() {
    return inventory.faults();
  }

  public void run(boolean dryRun, Progress progress, Consumer<Result> results) {
    try (Progress.Task task = progress.start("Copying", inventory.size())) {
      Parallel.map(
          inventory.entries(),
          threads,
          entry -> {
            boolean unwanted =
                intake.store().objection(entry).isPresent() && !intake.isDamaged(entry.id());
            Result result =
                unwanted
                    ? new Result(
                        entry.document().path(), entry.number(), Result.Status.SKIPPED, List.of())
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
        faults().isEmpty() ? intake.store().holdings().allItems() : List.<List<Item>>of()) {
      held.stream()
          .filter(item -> item.role().isCounted() && !inventory.lists(item))
          .forEach(action);
    }
  }
}
