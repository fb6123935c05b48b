package org.pithmirror.remote.fill;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.pithmirror.config.Config;
import org.pithmirror.files.CannotRunException;
import org.pithmirror.input.InputFile;
import org.pithmirror.input.InputFolder;
import org.pithmirror.layout.DocumentRef;
import org.pithmirror.layout.InventoryEntry;
import org.pithmirror.protocol.Identifier;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Verified;
import org.pithmirror.protocol.Verifier;
import org.pithmirror.remote.Mirror;
import org.pithmirror.remote.RemoteInventory;
import org.pithmirror.remote.TransferException;
import org.pithmirror.run.Progress;

/**
 * Copies another mirror's new and newer documents. It never deletes, and what is on disk is its
 * only state, so it resumes.
 */
public final class Sync {
  private final Mirror source;
  private final InputFolder folder;
  private final Config config;
  private final Verifier verifier;

  /**
   * What a sync did, or would do.
   *
   * @param unlisted held here, but not in the source's inventory; empty where that inventory is
   *     incomplete
   */
  public record Result(List<Transfer> transfers, List<Summary> unlisted) {}

  public Sync(Mirror source, InputFolder folder, Config config) {
    this.source = source;
    this.folder = folder;
    this.config = config;
    this.verifier = new Verifier(config.trustedKeys());
  }

  public Result run(boolean dryRun, Progress progress) {
    RemoteInventory inventory = inventory();
    List<Transfer> transfers = new ArrayList<>();
    inventory
        .faults()
        .forEach(fault -> transfers.add(Transfer.failed(fault.path(), fault.message())));
    List<InventoryEntry> wanted = new ArrayList<>();
    for (InventoryEntry entry : inventory.entries()) {
      InputFolder.Standing standing = Download.standing(entry, folder);
      if (isUnwanted(entry)) {
        transfers.add(new Transfer(entry.ref().path(), Transfer.Status.SKIPPED, ""));
      } else if (!standing.isWanted()) {
        transfers.add(new Transfer(entry.ref().path(), Transfer.Status.UNCHANGED, ""));
      } else if (dryRun) {
        transfers.add(Transfer.of(entry.ref().path(), standing));
      } else {
        wanted.add(entry);
      }
    }
    transfers.addAll(
        Transfer.ofAll(
            wanted,
            config.network().connections(),
            progress.start("Copying", wanted.size()),
            this::copy));
    return new Result(transfers, inventory.faults().isEmpty() ? unlisted(inventory) : List.of());
  }

  private RemoteInventory inventory() {
    RemoteInventory inventory = RemoteInventory.readOrStop(source, config.network().connections());
    if (inventory.state() != RemoteInventory.State.READ) {
      throw new CannotRunException(inventory.firstFault(source) + ".");
    }
    return inventory;
  }

  /** By the inventory's word. What is downloaded is judged again, by its signed values. */
  private boolean isUnwanted(InventoryEntry entry) {
    InventoryEntry.Subject subject = entry.subject();
    PithId id = entry.ref().id();
    return subject == null
        ? config.selection().excludes(new Identifier.Pith(id.text()))
        : config
            .selection()
            .objection(id, subject.source(), subject.categories(), subject.year())
            .isPresent();
  }

  private Transfer copy(InventoryEntry entry) {
    String path = entry.ref().path();
    try {
      Verified document =
          Download.verified(source.read(path, Verifier.MAX_BYTES), entry.ref(), verifier);
      Transfer transfer =
          config
              .selection()
              .objection(document.summary())
              .map(objection -> Transfer.skipped(path, objection))
              .orElseGet(() -> Transfer.of(path, folder.offer(document)));
      return transfer.status() == Transfer.Status.UNCHANGED
          ? Transfer.failed(path, "the inventory lists a newer bundle than the one that was sent")
          : transfer;
    } catch (TransferException e) {
      return Transfer.failed(path, e.reason());
    }
  }

  private List<Summary> unlisted(RemoteInventory inventory) {
    Set<DocumentRef> listed =
        inventory.entries().stream().map(InventoryEntry::ref).collect(Collectors.toSet());
    return folder.catalog().holdings().stream()
        .flatMap(holding -> holding.documents().stream())
        .map(InputFile.Accepted::summary)
        .filter(summary -> !listed.contains(DocumentRef.of(summary)))
        .toList();
  }
}
