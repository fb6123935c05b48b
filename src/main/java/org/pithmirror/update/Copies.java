package org.pithmirror.update;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.StreamSupport;
import org.pithmirror.config.Follow;
import org.pithmirror.format.InventoryEntry;
import org.pithmirror.io.Fingerprint;
import org.pithmirror.io.TransferException;
import org.pithmirror.protocol.CanonicalRecord;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Identifier;
import org.pithmirror.protocol.PaperRef;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Problem;
import org.pithmirror.source.Deadline;
import org.pithmirror.source.RemoteInventory;
import org.pithmirror.source.Source;
import org.pithmirror.store.Result;
import org.pithmirror.store.Store;

/**
 * Takes from other copies of the mirror: repairs from our own site, and from each peer whatever
 * lies in the scope.
 */
final class Copies {
  private final Agenda agenda;
  private final Fetcher fetcher;
  private final Store store;
  private final RequestList list;
  private final Follow follow;
  private final Room room;
  private final Outside outside;

  Copies(Agenda agenda, RequestList list, Room room, Outside outside) {
    this.agenda = agenda;
    this.fetcher = agenda.fetcher();
    this.store = agenda.store();
    this.list = list;
    this.follow = store.scope().follow();
    this.room = room;
    this.outside = outside;
  }

  /** Our own copy comes first, as it is the one that was lost. Then each source is asked. */
  Left repair() {
    long damaged = 0;
    for (PithId id : store.damagedIds()) {
      keep(fetcher.intake().salvage(id.text(), id)).forEach(agenda::report);
      damaged += store.isDamaged(id) ? 1 : 0;
    }
    if (damaged == 0) {
      return Left.NOTHING;
    }
    try {
      fetcher
          .sources()
          .deployed()
          .flatMap(site -> RemoteInventory.readOrNote(site, store))
          .ifPresent(site -> take(site, entry -> store.isDamaged(entry.id())));
    } catch (Deadline.Passed leftForLater) {
      return Left.of(damaged);
    }
    return agenda.work(
        "Repairing",
        StreamSupport.stream(store.damagedIds().spliterator(), false).count(),
        store.damagedIds(),
        id -> new Want.Due("", false, () -> ask(id)));
  }

  /** Of all that {@link #takeWhatIsWanted} depends on, beside the scope and the holdings. */
  long fingerprint() {
    return Fingerprint.mix(list.fingerprint(), follow.toString());
  }

  /** Returns whether nothing that is wanted was left. */
  boolean takeWhatIsWanted(RemoteInventory peer) {
    return take(
        peer,
        entry ->
            store.isDamaged(entry.id())
                || store.holdings().find(entry.id()).isPresent()
                || seemsWanted(entry));
  }

  private List<Result> ask(PithId id) {
    return store.objection(id).isPresent() && store.holdings().findAny(id).isPresent()
        ? List.of()
        : keepOrFail(
            id, fetcher.papers().ask(id.text(), new Identifier.Pith(id.text()), id, true).result());
  }

  /** Of a paper that is still held, the refresh says the rest. */
  private List<Result> keepOrFail(PithId id, Result result) {
    return store.holdings().findAny(id).isPresent() ? keep(result) : List.of(result);
  }

  /** A mirror's failure to give more is the mirror's problem, not the paper's. */
  private boolean take(RemoteInventory inventory, Predicate<InventoryEntry> isWanted) {
    Source mirror = inventory.source();
    AtomicLong done = new AtomicLong();
    Copier copier =
        new Copier(
            mirror,
            fetcher.intake(),
            paper ->
                store.isDamaged(paper.id())
                    || store.holdings().findAny(paper.id()).isPresent()
                    || isWanted(paper));
    agenda.work(
        "",
        inventory.size(),
        inventory.entries(),
        entry ->
            new Want.Due(
                "",
                false,
                () -> {
                  store
                      .objection(entry)
                      .filter(reason -> mirror.role() == Source.Role.OWN_SITE)
                      .ifPresent(reason -> store.losses().excuse(entry.id(), reason));
                  if (!isWanted.test(entry)) {
                    done.incrementAndGet();
                    return List.of();
                  }
                  boolean isNew =
                      store.holdings().findAny(entry.id()).isEmpty()
                          && !store.isDamaged(entry.id());
                  if (mirror.isOutOfTime() || (isNew && !room.admitsAnother())) {
                    return List.of();
                  }
                  Result result = room.take(copier.copy(entry));
                  if (isNew
                      && result.status() == Result.Status.SKIPPED
                      && store.objection(entry.id()).isEmpty()) {
                    outside.add(
                        entry.id().text(), new Problem(Code.NOT_SELECTED, "outside the scope"));
                  }
                  done.addAndGet(result.status() == Result.Status.FAILED ? 0 : 1);
                  result.notes().stream()
                      .filter(note -> note.tone().isFailure() && !mirror.isOutOfTime())
                      .forEach(
                          note ->
                              mirror.noteFailure(
                                  result.subject(),
                                  new TransferException(
                                      note.problem().message(),
                                      null,
                                      note.tone() == Result.Tone.OUTAGE)));
                  return keep(result);
                }));
    return done.get() == inventory.size();
  }

  /** By the inventory's word, which gives only the year of a submission. */
  private boolean seemsWanted(InventoryEntry entry) {
    InventoryEntry.Subject subject = entry.subject();
    return store.objection(entry).isEmpty()
        && outside.objection(entry.id().text()).isEmpty()
        && (list.names(entry.id(), subject == null ? PaperRef.of("", "", 0) : subject.source())
            || (subject != null
                && follow.hasAnyOf(subject.categories())
                && follow.since().filter(since -> since.getYear() > subject.year()).isEmpty()));
  }

  private boolean isWanted(CanonicalRecord paper) {
    return list.names(paper.id(), paper.source())
        || follow.covers(paper.categories(), paper.submittedAt());
  }

  /** Only what changed, and without any failure. */
  private static List<Result> keep(Result result) {
    List<Result.Note> news =
        result.notes().stream().filter(note -> !note.tone().isFailure()).toList();
    return result.changedSomething() || (result.status() == Result.Status.FAILED && !news.isEmpty())
        ? List.of(
            new Result(
                result.number(),
                result.number(),
                result.changedSomething() ? result.status() : Result.Status.UPDATED,
                news))
        : List.of();
  }
}
