package org.pithmirror.store;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.pithmirror.format.Item;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.journal.Journal;
import org.pithmirror.journal.JournalEntry;
import org.pithmirror.journal.JournalHead;
import org.pithmirror.journal.OperatorKey;
import org.pithmirror.protocol.Identifier;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Sha256;

/** Appends to the journal how the holdings differ from what it says. */
public final class Checkpoint {
  private final Store store;
  private final Journal journal;
  private final Instant date;
  private final OperatorKey.@Nullable Signer signer;
  private final Sha256 inventory;
  private final boolean inputIsWhole;
  private final List<JournalEntry.Change> pending = new ArrayList<>();
  private @Nullable JournalHead head;
  private long count;

  private Checkpoint(Store store, Instant date, OperatorKey.@Nullable Signer signer) {
    this.store = store;
    this.journal = store.journal();
    this.date = date;
    this.signer = signer;
    this.inventory = Sha256.of(store.holdings().inventory().index());
    this.inputIsWhole = store.files().counts().rejected() == 0;
    this.head = journal.latest().map(Journal.Link::head).orElse(null);
    this.count = journal.latest().map(Journal.Link::count).orElse(0L);
  }

  /**
   * Returns the new entries. There is one even if nothing changed, which shows that the mirror is
   * alive.
   */
  public static List<Journal.Link> write(
      Store store, Instant date, OperatorKey.@Nullable Signer signer) {
    Journal journal = store.journal();
    if (!journal.fault().isEmpty()) {
      throw new CannotRunException(journal.fault());
    }
    Optional<Journal.Link> last = journal.latest();
    if (last.isPresent() && date.isBefore(last.get().date().minus(Duration.ofDays(1)))) {
      throw new CannotRunException(
          "The clock says "
              + date
              + ", but the journal's last entry is dated "
              + last.get().date()
              + ". Set the clock, or SOURCE_DATE_EPOCH, and run again.");
    }
    new Checkpoint(store, last.map(Journal.Link::date).filter(date::isBefore).orElse(date), signer)
        .run();
    journal.catchUp();
    List<Journal.Link> links = journal.links();
    return links.subList(last.map(Journal.Link::sequence).orElse(0), links.size());
  }

  private void run() {
    for (List<Item> items : store.holdings().allItems()) {
      PithId id = items.get(0).id();
      Map<String, JournalEntry.Change> before = new TreeMap<>();
      journal.replay().held(id).forEach(known -> before.put(known.path(), known));
      for (Item item : items) {
        JournalEntry.Change known = before.remove(item.path());
        if (known == null || !known.sha256().equals(item.sha256())) {
          add(
              JournalEntry.Change.of(
                  known == null ? JournalEntry.Action.ADDED : JournalEntry.Action.UPDATED, item));
        }
      }
      before.values().forEach(this::remove);
    }
    for (JournalEntry.Change known : journal.replay().held()) {
      if (store.holdings().find(known.id()).isEmpty()) {
        remove(known);
      }
    }
    append(false);
  }

  /**
   * While a file is rejected, the site keeps what went missing, so only what the operator left out
   * counts as removed.
   */
  private void remove(JournalEntry.Change removal) {
    PithId id = removal.id();
    boolean leftOut =
        store.scope().excludes(new Identifier.Pith(id.text()))
            || (store.holdings().findAny(id).isPresent() && store.holdings().find(id).isEmpty());
    if (inputIsWhole || leftOut) {
      add(removal);
    }
  }

  private void add(JournalEntry.Change change) {
    if (pending.size() == JournalEntry.MAX_CHANGES) {
      append(true);
    }
    pending.add(change);
    if (change.role().isCounted()) {
      count +=
          switch (change.action()) {
            case ADDED -> 1;
            case UPDATED -> 0;
            case REMOVED -> -1;
          };
    }
  }

  private void append(boolean continues) {
    head =
        journal
            .folder()
            .append(
                new JournalEntry(
                    head == null ? 1 : head.sequence() + 1,
                    date,
                    head == null ? null : head.sha256(),
                    inventory,
                    count,
                    List.copyOf(pending),
                    continues,
                    signer == null ? "" : signer.key().fingerprint()),
                signer);
    pending.clear();
  }
}
