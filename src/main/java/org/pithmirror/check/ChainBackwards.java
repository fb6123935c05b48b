package org.pithmirror.check;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pithmirror.io.TransferException;
import org.pithmirror.journal.Chain;
import org.pithmirror.journal.JournalEntry;
import org.pithmirror.journal.JournalHead;
import org.pithmirror.journal.Witnessed;

/**
 * A journal from its head back, read only as far as it is asked for. Each entry is bound to the
 * head by its digest.
 */
final class ChainBackwards {
  /**
   * @param signer empty unless the signature holds
   */
  record Entry(JournalHead head, Instant date, String signer, List<Witnessed> witnessed) {}

  private final Chain chain;
  private final int length;
  private final List<Entry> latestFirst = new ArrayList<>();
  private @Nullable JournalHead next;

  /**
   * @param head null where there is no journal
   */
  ChainBackwards(Chain chain, @Nullable JournalHead head) {
    this.chain = chain;
    this.length = head == null ? 0 : head.sequence();
    this.next = head;
  }

  int length() {
    return length;
  }

  /** For a number from 1 to the length. */
  Entry at(int sequence) throws TransferException {
    while (length - latestFirst.size() >= sequence) {
      if (next == null) {
        throw new TransferException("its journal does not lead back to entry " + sequence);
      }
      try {
        Chain.Step step = chain.step(next.sequence(), next);
        JournalEntry entry = step.entry();
        latestFirst.add(
            new Entry(
                step.head(),
                entry.date(),
                step.proof().holds() ? entry.signer() : "",
                entry.witnessed()));
        next =
            entry.previous() == null || entry.sequence() == 1
                ? null
                : new JournalHead(entry.sequence() - 1, entry.previous());
      } catch (Chain.BrokenException e) {
        throw new TransferException("in its journal, " + e.reason(), e);
      }
    }
    return latestFirst.get(length - sequence);
  }

  boolean has(JournalHead entry) throws TransferException {
    return entry.sequence() <= length && at(entry.sequence()).head().equals(entry);
  }

  /** Whether that key signed any of its entries. */
  boolean isSignedBy(String fingerprint) throws TransferException {
    for (int sequence = length; sequence > 0; sequence--) {
      if (at(sequence).signer().equals(fingerprint)) {
        return true;
      }
    }
    return false;
  }
}
