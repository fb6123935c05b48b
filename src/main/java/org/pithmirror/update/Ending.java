package org.pithmirror.update;

import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.StreamSupport;
import org.pithmirror.io.Parallel;
import org.pithmirror.journal.Nights;
import org.pithmirror.source.Source;
import org.pithmirror.source.Sources;
import org.pithmirror.store.Result;

/**
 * How a night ended, and whether that needs a person.
 *
 * @param waiting how many wanted papers no source has yet
 * @param checkedSince the day since which every record has been checked, if the night can tell
 * @param isFull whether a paper was left out to keep the site within its host's limit
 */
public record Ending(
    Sources sources,
    MergedResults results,
    long waiting,
    Left left,
    long nightsLeft,
    Optional<LocalDate> checkedSince,
    boolean isFull) {
  /** Whether a source of documents gave a usable answer, or there was nothing to ask one. */
  public boolean reachedSource() {
    return anySource(Source::hasAnswered) || !(anySource(Source::hasProblem) || left.isAnything());
  }

  /**
   * One for each paper. Where nothing is wrong but a young outage, what failed by it is only put
   * off.
   */
  public Iterable<Result> told() {
    boolean excuses = !hasFault();
    return Parallel.lazily(
        results.all(),
        result -> excuses && result.isOutage() ? result.excused(Result.Status.SKIPPED) : result);
  }

  /**
   * What the record of nights keeps of this one.
   *
   * @param isWell false if the report or the checkpoint has shown something that needs a person
   */
  public Nights.Night line(Instant at, boolean isWell, long repaired) {
    long putOff =
        hasFault() || !hasProblem()
            ? 0
            : StreamSupport.stream(results.all().spliterator(), false)
                .filter(Result::isOutage)
                .count();
    boolean isUnfinished = left.isAnything() || hasProblem();
    return new Nights.Night(
        at,
        outcome(isWell, isUnfinished),
        repaired,
        waiting,
        left.papers() + putOff,
        isFull
            ? 0
            : Math.max(nightsLeft, left.isAnything() || (isUnfinished && !hasFault()) ? 1 : 0));
  }

  private Nights.Outcome outcome(boolean isWell, boolean isUnfinished) {
    if (isSilent()) {
      return Nights.Outcome.FAILED;
    }
    if (!isWell || isFull || hasFault()) {
      return Nights.Outcome.ATTENTION;
    }
    return isUnfinished ? Nights.Outcome.UNFINISHED : Nights.Outcome.OK;
  }

  private boolean isSilent() {
    return !anySource(Source::hasAnswered) && anySource(Source::hasProblem);
  }

  private boolean hasFault() {
    return isSilent() || sources.asked().stream().anyMatch(Source::hasFault);
  }

  private boolean hasProblem() {
    return sources.asked().stream().anyMatch(Source::hasProblem);
  }

  /** Of documents, which arXiv is not. */
  private boolean anySource(Predicate<Source> test) {
    return sources.inOrder().stream().anyMatch(test);
  }
}
