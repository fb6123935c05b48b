package org.pithmirror.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pithmirror.format.Layout;
import org.pithmirror.io.Amounts;
import org.pithmirror.io.Index;
import org.pithmirror.journal.JournalEntry;
import org.pithmirror.journal.JournalHead;
import org.pithmirror.journal.OperatorKey;
import org.pithmirror.journal.Replay;
import org.pithmirror.protocol.Sha256;
import org.pithmirror.protocol.Timestamps;
import org.pithmirror.source.Finding;
import org.pithmirror.source.Mirror;
import org.pithmirror.source.RemoteInventory;
import org.pithmirror.source.RemoteJournal;
import org.pithmirror.source.TransferException;

/**
 * Checks a mirror's journal: its chain, its signatures, its age, and that the inventory has all
 * that it says is held.
 */
final class JournalAudit {
  /** Past this many, the files that a mirror has dropped are only counted. */
  private static final int DROPPED_NAMED = 1000;

  private final RemoteJournal journal;
  private final RemoteInventory inventory;
  private final Replay replay;
  private final Audit.Options options;
  private final List<Finding> faults = new ArrayList<>();
  private final List<Finding> warnings = new ArrayList<>();
  private AuditReport.@Nullable JournalState state;

  JournalAudit(Mirror mirror, RemoteInventory inventory, Index index, Audit.Options options) {
    this.journal = new RemoteJournal(mirror);
    this.inventory = inventory;
    this.replay = new Replay(index, true);
    this.options = options;
  }

  List<Finding> faults() {
    return faults;
  }

  List<Finding> warnings() {
    return warnings;
  }

  AuditReport.@Nullable JournalState state() {
    return state;
  }

  void run() {
    String headPath = Layout.JOURNAL + JournalHead.FILE;
    try {
      Optional<JournalHead> head = journal.head();
      if (head.isPresent()) {
        check(head.get());
      } else if (journal.read(JournalHead.entryName(1)).isPresent()) {
        faults.add(
            Finding.Fault.JOURNAL_BROKEN.at(
                headPath, "it is missing, though the journal has entries"));
      } else if (options.key() != null || options.maxAge() != null) {
        faults.add(
            Finding.Fault.NO_JOURNAL.at(
                headPath,
                "the mirror has no journal, so neither its key nor its age can be checked"));
      }
    } catch (TransferException e) {
      faults.add(Finding.Fault.JOURNAL_BROKEN.at(headPath, e.reason()));
    }
  }

  private void check(JournalHead head) throws TransferException {
    OperatorKey key =
        options.key() != null
            ? options.key()
            : journal
                .read(OperatorKey.FILE)
                .flatMap(pem -> OperatorKey.parse(new String(pem, UTF_8)))
                .orElse(null);
    JournalEntry last = null;
    Sha256 digest = null;
    boolean signed = false;
    int others = 0;
    for (int sequence = 1; sequence <= head.sequence(); sequence++) {
      byte[] bytes = journal.read(JournalHead.entryName(sequence)).orElse(new byte[0]);
      JournalEntry entry = JournalEntry.parse(bytes).orElse(null);
      if (entry == null
          || entry.sequence() != sequence
          || !Objects.equals(entry.previous(), digest)
          || (last != null && entry.date().isBefore(last.date()))
          || (sequence == head.sequence() && !Sha256.of(bytes).equals(head.sha256()))) {
        faults.add(
            Finding.Fault.JOURNAL_BROKEN.at(
                pathOf(sequence),
                entry == null
                    ? "it is missing, or is not an entry"
                    : "it does not fit the chain: it or the entry before it was altered"));
        return;
      }
      signed =
          key != null
              && entry.signer().equals(key.fingerprint())
              && checkSignature(key, bytes, sequence);
      others += signed ? 0 : 1;
      replay.apply(entry);
      last = entry;
      digest = Sha256.of(bytes);
    }
    state =
        new AuditReport.JournalState(
            head, requireNonNull(last).date(), signed && options.key() != null);
    if (options.key() != null && !last.signer().equals(options.key().fingerprint())) {
      faults.add(
          Finding.Fault.FOREIGN_SIGNATURE.at(
              pathOf(head.sequence()),
              last.signer().isEmpty()
                  ? "the latest entry is not signed"
                  : "the latest entry is signed by another key than the one that you gave"));
    } else if (options.key() != null && signed && others > 0) {
      warnings.add(
          Finding.Fault.FOREIGN_SIGNATURE.at(
              Layout.JOURNAL,
              "that key did not itself sign "
                  + others
                  + " of the earlier entries. Its signature covers them through the chain"));
    }
    checkAge(last);
    checkHoldings(last);
  }

  private boolean checkSignature(OperatorKey key, byte[] entry, int sequence)
      throws TransferException {
    boolean holds =
        key.signed(entry, journal.read(JournalHead.signatureName(sequence)).orElse(new byte[0]));
    if (!holds) {
      faults.add(
          Finding.Fault.FOREIGN_SIGNATURE.at(
              Layout.JOURNAL + JournalHead.signatureName(sequence),
              "it is missing, or is not the signature of the key that the entry names"));
    }
    return holds;
  }

  private void checkAge(JournalEntry last) {
    Duration maxAge = options.maxAge();
    boolean inTheFuture = last.date().isAfter(options.now().plus(Duration.ofDays(1)));
    if (inTheFuture || (maxAge != null && last.date().isBefore(options.now().minus(maxAge)))) {
      (maxAge == null ? warnings : faults)
          .add(
              Finding.Fault.JOURNAL_FROZEN.at(
                  pathOf(last.sequence()),
                  "the latest entry is dated "
                      + Timestamps.date(last.date())
                      + (inTheFuture
                          ? ", in the future, which would hide that the mirror has stopped"
                          : ", "
                              + Amounts.count(
                                  Duration.between(last.date(), options.now()).toDays(), "day")
                              + " ago")));
    }
  }

  private void checkHoldings(JournalEntry last) {
    if (!last.inventory().equals(inventory.digest()) || last.continues()) {
      warnings.add(
          Finding.Fault.JOURNAL_BEHIND.at(
              pathOf(last.sequence()),
              "the inventory is not the one that the latest entry describes, so the journal does"
                  + " not vouch for it"));
    }
    int dropped = 0;
    for (JournalEntry.Change held :
        inventory.faults().isEmpty() ? replay.held() : List.<JournalEntry.Change>of()) {
      if (inventory.items(held.id()).stream().noneMatch(item -> item.path().equals(held.path()))
          && ++dropped <= DROPPED_NAMED) {
        faults.add(
            Finding.Fault.DROPPED_DOCUMENT.at(
                held.path(), "the journal says that it is held, and the inventory lacks it"));
      }
    }
    if (dropped > DROPPED_NAMED) {
      faults.add(
          Finding.Fault.DROPPED_DOCUMENT.at(
              Layout.INVENTORY,
              "it lacks "
                  + Amounts.count(dropped - (long) DROPPED_NAMED, "more file")
                  + " that the journal says are held"));
    }
  }

  private static String pathOf(int sequence) {
    return Layout.JOURNAL + JournalHead.entryName(sequence);
  }
}
