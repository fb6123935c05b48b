package org.pithmirror.update;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.pithmirror.io.Amounts;
import org.pithmirror.io.Index;
import org.pithmirror.io.Row;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Identifier;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Problem;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Timestamps;
import org.pithmirror.source.Source;
import org.pithmirror.store.Result;
import org.pithmirror.store.Store;

/**
 * Asks the registry again for what is held, starting with what was checked longest ago. A round may
 * take several nights.
 */
final class Refresh {
  private static final String ROUND = "began";
  private static final int LEAST_DAYS_OF_REST = 7;
  private static final int MOST_DAYS_OF_REST = 90;

  /**
   * More records than this that are gone at once, and more than half of those asked for, are a
   * fault of the registry's.
   */
  private static final int MASS_LOSS = 20;

  private final Agenda agenda;
  private final Store store;
  private final Schedule schedule;
  private final Index index;
  private final Checked checked;
  private final MergedResults soFar;
  private final Function<Summary, List<Result>> afterEach;
  private final Instant tonight;
  private final AtomicLong served = new AtomicLong();
  private long newlyUnserved;

  /** One ID, and the held one before it. */
  private record Turn(String after, PithId id) {}

  Refresh(Agenda agenda, MergedResults soFar, Function<Summary, List<Result>> afterEach) {
    this.agenda = agenda;
    this.store = agenda.store();
    this.schedule = agenda.schedule();
    this.index = store.index();
    this.checked = new Checked(schedule);
    this.soFar = soFar;
    this.afterEach = afterEach;
    forgetChecksOfNewcomers();
    // Two runs differ in their time even where the clock is set.
    this.tonight = Collections.max(List.of(schedule.now(), checked.latest().plusSeconds(1)));
    index.define(
        "CREATE TEMP TABLE to_check (id TEXT UNIQUE, after TEXT, owed INTEGER); CREATE TEMP TABLE"
            + " lacking (id TEXT PRIMARY KEY, after TEXT)");
  }

  /**
   * What is left is what the round still owes. Once that is done, the time goes to the next round.
   */
  Left run() {
    Instant round =
        schedule
            .find(Schedule.Kind.ROUND, ROUND)
            .map(line -> Instant.parse(line.value()))
            .filter(tonight::isAfter)
            .orElse(tonight);
    schedule.put(Schedule.Kind.ROUND, ROUND, round);
    index.update("DELETE FROM to_check");
    for (Checked.Range range : checked.ranges()) {
      if (range.at().isBefore(round) || Timestamps.date(range.at()).isBefore(schedule.today())) {
        plan(range, range.at().isBefore(round));
      }
    }
    for (Result result : soFar.all()) {
      if (result.status() == Result.Status.ADDED) {
        result
            .id()
            .ifPresent(id -> index.update("UPDATE to_check SET owed = 0 WHERE id = ?", id.text()));
      }
    }
    agenda.work(
        "Refreshing",
        index.number("SELECT count(*) FROM to_check"),
        index.stream("SELECT after, id FROM to_check ORDER BY rowid + 0", Refresh::turn),
        turn -> new Want.Due("", false, () -> check(turn)));
    long owed = index.number("SELECT count(*) FROM to_check WHERE owed");
    judgeWhatIsLacking(owed > 0);
    if (owed == 0) {
      schedule.remove(Schedule.Kind.ROUND, ROUND);
    }
    return Left.of(owed);
  }

  /** The day since which every record has been checked, once that is so. */
  Optional<LocalDate> checkedSince() {
    return Optional.of(checked.earliest())
        .filter(Instant.EPOCH::isBefore)
        .map(at -> Timestamps.date(Collections.min(List.of(at, schedule.now()))));
  }

  long newlyUnserved() {
    return newlyUnserved;
  }

  /**
   * What was imported or copied in since the last night lies within ranges that were checked
   * without it.
   */
  private void forgetChecksOfNewcomers() {
    Instant lastNight = checked.latest();
    if (lastNight.isAfter(Instant.EPOCH)) {
      index.stream(
              "SELECT after, id FROM (SELECT id, lag(id, 1, '') OVER (ORDER BY id) AS after FROM"
                  + " holding WHERE wanted) AS held WHERE NOT EXISTS (SELECT 1 FROM journaled WHERE"
                  + " id = held.id AND NOT gone AND date <= ?)",
              Refresh::turn,
              lastNight.getEpochSecond())
          .forEach(turn -> checked.mark(turn.after(), turn.id().text(), Instant.EPOCH));
    }
  }

  private static Turn turn(Row row) {
    return new Turn(row.text(1), new PithId(row.text(2)));
  }

  private void plan(Checked.Range range, boolean isOwed) {
    index.update(
        "INSERT INTO to_check SELECT id, lag(id, 1, ?1) OVER (ORDER BY id), ?3 FROM holding WHERE"
            + " wanted AND id > ?1 AND id <= ?2 ORDER BY id",
        range.after(),
        range.last(),
        isOwed);
    String last =
        index
            .find(
                "SELECT id FROM to_check WHERE id > ? AND id <= ? ORDER BY id DESC LIMIT 1",
                row -> row.text(1),
                range.after(),
                range.last())
            .orElse(range.after());
    checked.mark(last, range.last(), tonight);
  }

  private List<Result> check(Turn turn) {
    Summary paper = store.holdings().find(turn.id()).orElseThrow();
    List<Result> results = new ArrayList<>();
    if (store.isWithdrawn(paper) || soFar.wasAdded(paper)) {
      mark(turn);
    } else if (schedule
        .find(Schedule.Kind.UNSERVED, turn.id().text())
        .filter(line -> !schedule.isDue(line.value()))
        .isPresent()) {
      results.add(unchanged(paper));
      mark(turn);
    } else {
      Papers.Catch caught =
          agenda
              .fetcher()
              .papers()
              .ask(paper.number(), new Identifier.Pith(turn.id().text()), turn.id(), true);
      agenda.report(note(turn, paper, caught));
      results.addAll(caught.answer() == Hunt.Answer.NONE ? List.of() : afterEach.apply(paper));
    }
    index.update("DELETE FROM to_check WHERE id = ?", turn.id().text());
    return results;
  }

  private Result note(Turn turn, Summary paper, Papers.Catch caught) {
    Result result = caught.result();
    if (caught.answer() == Hunt.Answer.NONE) {
      // A peer's inventory has answered for it. The registry's failure is reported as the
      // registry's.
      return result.status() == Result.Status.FAILED
              && agenda.fetcher().sources().peers().stream().anyMatch(Source::hasAnswered)
          ? unchanged(paper)
          : result;
    }
    if (caught.answer() == Hunt.Answer.LACKING && paper.kind() == Kind.BUNDLE) {
      if (store.withdrawals().unservedSince(turn.id()).isPresent()) {
        rest(turn);
      } else {
        index.update("INSERT OR IGNORE INTO lacking VALUES (?, ?)", turn.id().text(), turn.after());
      }
      return result.status() == Result.Status.FAILED ? unchanged(paper) : result;
    }
    served.incrementAndGet();
    mark(turn);
    return store.withdrawals().markServed(turn.id())
        ? result.and(
            Result.of(paper.number(), Result.Status.UPDATED)
                .withNews("the registry serves it again"))
        : result;
  }

  /** A registry that answers 404 to everything is broken, and has dropped nothing. */
  private void judgeWhatIsLacking(boolean isUnfinished) {
    Source registry = agenda.fetcher().sources().registry().orElseThrow();
    long count = index.number("SELECT count(*) FROM lacking");
    boolean isCredible =
        count == 1 || (registry.hasAnswered() && count <= Math.max(MASS_LOSS, served.get()));
    if (isCredible) {
      for (Turn turn : index.stream("SELECT after, id FROM lacking", Refresh::turn)) {
        String number = store.holdings().find(turn.id()).orElseThrow().number();
        newlyUnserved +=
            store.withdrawals().markUnserved(turn.id(), schedule.now().truncatedTo(ChronoUnit.DAYS))
                ? 1
                : 0;
        rest(turn);
        agenda.report(
            Result.of(number, Result.Status.UPDATED)
                .about(number)
                .with(
                    Result.Tone.NEWS,
                    new Problem(
                        Code.NO_LONGER_SERVED,
                        "the registry no longer serves it; it is kept, and marked")));
      }
    } else if (count > (isUnfinished ? MASS_LOSS : 0)) {
      registry.note(
          new Problem(
              Code.NO_LONGER_SERVED,
              "it answers 404 for "
                  + Amounts.count(count, "held record")
                  + ", which looks like a fault, so none was marked. If it has closed, set"
                  + " `registry: none`. If it has dropped just these, list them under"
                  + " `withdrawn`"));
    }
    index.update("DELETE FROM lacking");
  }

  private void rest(Turn turn) {
    long gone =
        Duration.between(store.withdrawals().unservedSince(turn.id()).orElseThrow(), schedule.now())
            .toDays();
    schedule.put(
        Schedule.Kind.UNSERVED,
        turn.id().text(),
        schedule.today().plusDays(Math.max(LEAST_DAYS_OF_REST, Math.min(gone, MOST_DAYS_OF_REST))));
    mark(turn);
  }

  private void mark(Turn turn) {
    checked.mark(turn.after(), turn.id().text(), tonight);
  }

  private static Result unchanged(Summary paper) {
    return Result.of(paper.number(), Result.Status.UNCHANGED).about(paper.number());
  }
}
