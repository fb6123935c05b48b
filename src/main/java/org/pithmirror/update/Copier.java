package org.pithmirror.update;

import java.util.List;
import java.util.Optional;
import org.pithmirror.format.InventoryEntry;
import org.pithmirror.format.Item;
import org.pithmirror.protocol.Outcome;
import org.pithmirror.protocol.Problem;
import org.pithmirror.protocol.Verified;
import org.pithmirror.protocol.Verifier;
import org.pithmirror.source.Mirror;
import org.pithmirror.source.TransferException;
import org.pithmirror.store.Intake;
import org.pithmirror.store.Prospect;
import org.pithmirror.store.Result;

/**
 * Takes from a mirror the files of its inventory that may add to the holdings.
 *
 * @param isOurs whether it is this mirror's own site, the only one whose order of authors is taken
 */
record Copier(Mirror source, Intake intake, boolean isOurs) {
  Result copy(InventoryEntry entry) {
    Result document =
        copy(
            List.of(entry.document()),
            new Result(entry.document().path(), entry.number(), Result.Status.SKIPPED, List.of()));
    return document.status() == Result.Status.SKIPPED
        ? document
        : copy(entry.attachments(), document);
  }

  /** Adds the result for each of the files to the one so far. */
  Result copy(List<Item> items, Result soFar) {
    Result result = soFar;
    for (Item item : items) {
      Prospect prospect = intake.prospects().of(item);
      result =
          result.and(
              prospect == Prospect.HELD
                  ? Result.of(item.path(), Result.Status.UNCHANGED)
                  : copy(item, prospect));
    }
    return result;
  }

  /** What {@link #copy(InventoryEntry)} would do, by the inventory's word. */
  Result foresee(InventoryEntry entry) {
    boolean gains =
        entry.items().stream()
                .map(intake.prospects()::of)
                .anyMatch(prospect -> prospect == Prospect.NEW || prospect == Prospect.NEWER)
            || entry.attachments().stream()
                .anyMatch(item -> intake.prospects().of(item) != Prospect.HELD);
    return new Result(
        entry.document().path(),
        entry.number(),
        intake.prospects().of(entry.document()) == Prospect.NEW
            ? Result.Status.ADDED
            : gains ? Result.Status.UPDATED : Result.Status.UNCHANGED,
        List.of());
  }

  private Result copy(Item item, Prospect prospect) {
    String path = item.path();
    String which = item.role().isCounted() ? "" : path + ": ";
    try {
      Outcome outcome =
          Download.checked(
              source.read(path, Verifier.MAX_BYTES),
              item.id(),
              item.role(),
              intake.store().trust());
      // The inventory's word let it through; its signed values decide.
      Optional<Problem> objection =
          outcome instanceof Verified document
              ? intake.store().config().scope().objection(document.summary())
              : Optional.empty();
      if (objection.isPresent() && !intake.isDamaged(item.id())) {
        return Result.skipped(path, objection.get());
      }
      Result taken =
          intake.offer(
              path,
              outcome instanceof Outcome.Arxiv arxiv && !isOurs
                  ? new Outcome.Arxiv(arxiv.file().withoutAuthors())
                  : outcome);
      if (taken.status() != Result.Status.UNCHANGED) {
        return taken;
      }
      return prospect == Prospect.NEWER
              && outcome instanceof Verified sent
              && sent.summary().builtAt().isBefore(item.builtAt())
          ? Result.failed(
              path, which + "the inventory lists a newer bundle than the one that was sent")
          : Result.of(path, Result.Status.UNCHANGED);
    } catch (TransferException e) {
      return Result.failed(path, which + e.reason());
    }
  }
}
