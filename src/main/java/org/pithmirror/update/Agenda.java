package org.pithmirror.update;

import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Function;
import org.pithmirror.io.Parallel;
import org.pithmirror.store.Result;
import org.pithmirror.store.Store;

/**
 * Hands the fetcher what the schedule has due, and saves the schedule now and then, in case the run
 * is killed.
 */
final class Agenda {
  private static final Duration BETWEEN_SAVES = Duration.ofMinutes(1);

  private final Fetcher fetcher;
  private final Schedule schedule;
  private final Consumer<Result> results;
  private long savedAt = System.nanoTime();
  private long met;

  Agenda(Fetcher fetcher, Schedule schedule, Consumer<Result> results) {
    this.fetcher = fetcher;
    this.schedule = schedule;
    this.results = results;
  }

  Fetcher fetcher() {
    return fetcher;
  }

  Store store() {
    return fetcher.store();
  }

  Schedule schedule() {
    return schedule;
  }

  void report(Result result) {
    results.accept(result);
  }

  /** How many wants have been met so far. */
  long met() {
    return met;
  }

  /** Meets one want for each of that many items, until the deadline. */
  <T> Left work(String label, long count, Iterable<T> items, Function<T, Want> want) {
    long done =
        count == 0
            ? 0
            : fetcher.run(
                label,
                count,
                Parallel.lazily(
                    items,
                    item -> {
                      saveIfDue();
                      return want.apply(item);
                    }),
                results);
    met += done;
    return Left.of(count - done);
  }

  /** The fetcher takes wants only while none is in progress. */
  private void saveIfDue() {
    if (System.nanoTime() - savedAt > BETWEEN_SAVES.toNanos()) {
      schedule.save();
      savedAt = System.nanoTime();
    }
  }
}
