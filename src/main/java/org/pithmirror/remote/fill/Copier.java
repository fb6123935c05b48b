package org.pithmirror.remote.fill;

import java.util.List;
import java.util.Optional;
import org.pithmirror.holdings.Intake;
import org.pithmirror.holdings.Prospect;
import org.pithmirror.holdings.Transfer;
import org.pithmirror.layout.InventoryEntry;
import org.pithmirror.layout.Item;
import org.pithmirror.protocol.Outcome;
import org.pithmirror.protocol.Problem;
import org.pithmirror.protocol.Verified;
import org.pithmirror.protocol.Verifier;
import org.pithmirror.remote.Mirror;
import org.pithmirror.remote.TransferException;

/**
 * Takes from a mirror the files of its inventory that may add to the holdings.
 *
 * @param isOurs whether it is this mirror's own site, the only one whose order of authors is taken
 */
record Copier(Mirror source, Intake intake, boolean isOurs) {
  Transfer copy(InventoryEntry entry) {
    Transfer document =
        copy(
            List.of(entry.document()),
            new Transfer(
                entry.document().path(), entry.number(), Transfer.Status.SKIPPED, List.of()));
    return document.status() == Transfer.Status.SKIPPED
        ? document
        : copy(entry.attachments(), document);
  }

  /** Adds the result for each of the files to the one so far. */
  Transfer copy(List<Item> items, Transfer soFar) {
    Transfer result = soFar;
    for (Item item : items) {
      Prospect prospect = intake.prospects().of(item);
      result =
          result.and(
              prospect == Prospect.HELD
                  ? Transfer.of(item.path(), Transfer.Status.UNCHANGED)
                  : copy(item, prospect));
    }
    return result;
  }

  /** What {@link #copy(InventoryEntry)} would do, by the inventory's word. */
  Transfer foresee(InventoryEntry entry) {
    boolean gains =
        entry.items().stream()
                .map(intake.prospects()::of)
                .anyMatch(prospect -> prospect == Prospect.NEW || prospect == Prospect.NEWER)
            || entry.attachments().stream()
                .anyMatch(item -> intake.prospects().of(item) != Prospect.HELD);
    return new Transfer(
        entry.document().path(),
        entry.number(),
        intake.prospects().of(entry.document()) == Prospect.NEW
            ? Transfer.Status.ADDED
            : gains ? Transfer.Status.UPDATED : Transfer.Status.UNCHANGED,
        List.of());
  }

  private Transfer copy(Item item, Prospect prospect) {
    String path = item.path();
    String which = item.role().isCounted() ? "" : path + ": ";
    try {
      Outcome outcome =
          Download.checked(
              source.read(path, Verifier.MAX_BYTES),
              item.id(),
              item.role(),
              intake.library().admission());
      // The inventory's word let it through; its signed values decide.
      Optional<Problem> objection =
          outcome instanceof Verified document
              ? intake.library().config().selection().objection(document.summary())
              : Optional.empty();
      if (objection.isPresent() && !intake.isDamaged(item.id())) {
        return Transfer.skipped(path, objection.get());
      }
      Transfer taken =
          intake.offer(
              path,
              outcome instanceof Outcome.Arxiv arxiv && !isOurs
                  ? new Outcome.Arxiv(arxiv.file().withoutAuthors())
                  : outcome);
      if (taken.status() != Transfer.Status.UNCHANGED) {
        return taken;
      }
      return prospect == Prospect.NEWER
              && outcome instanceof Verified sent
              && sent.summary().builtAt().isBefore(item.builtAt())
          ? Transfer.failed(
              path, which + "the inventory lists a newer bundle than the one that was sent")
          : Transfer.of(path, Transfer.Status.UNCHANGED);
    } catch (TransferException e) {
      return Transfer.failed(path, which + e.reason());
    }
  }
}
