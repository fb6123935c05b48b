package org.pithmirror.update;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.pithmirror.source.Deadline;

/**
 * Shares a night among its steps, so that a backlog in one starves no other, and no time goes
 * unused while work is left.
 */
final class TimeTable {
  private final Agenda agenda;
  private final Deadline deadline;
  private final Duration night;
  private final List<Step> steps = new ArrayList<>();

  private static final class Step {
    final Supplier<Left> work;
    final double leastSecondsEach;
    Left left = Left.NOTHING;
    long nanos;
    long met;

    Step(Supplier<Left> work, double requestsPerSecond) {
      this.work = work;
      this.leastSecondsEach = 1 / requestsPerSecond;
    }

    double secondsLeft() {
      return left.papers() * Math.max(leastSecondsEach, met == 0 ? 0 : nanos / 1e9 / met);
    }
  }

  TimeTable(Agenda agenda) {
    this.agenda = agenda;
    this.deadline = agenda.fetcher().sources().deadline();
    this.night = deadline.left();
  }

  /**
   * Runs a step that goes on where it stopped if it is run again.
   *
   * @param share of the time that is left
   */
  void run(double share, double requestsPerSecond, Supplier<Left> work) {
    Step step = new Step(work, requestsPerSecond);
    steps.add(step);
    run(step, share);
  }

  /** Gives the rest of the night to the unfinished steps, in their order. */
  void useWhatIsLeft() {
    for (Step step : steps) {
      if (step.left.isAnything() && !deadline.left().isZero()) {
        run(step, 1);
      }
    }
  }

  Left left() {
    return steps.stream().map(step -> step.left).reduce(Left.NOTHING, Left::and);
  }

  /** At tonight's pace, and never faster than the permitted rates. */
  long nightsLeft() {
    return (long)
        Math.ceil(
            steps.stream().mapToDouble(Step::secondsLeft).sum()
                / Math.max(1, night.toMillis() / 1e3));
  }

  private void run(Step step, double share) {
    deadline.allow(share);
    long began = System.nanoTime();
    long metBefore = agenda.met();
    step.left = step.work.get();
    step.nanos += System.nanoTime() - began;
    step.met += agenda.met() - metBefore;
  }
}
