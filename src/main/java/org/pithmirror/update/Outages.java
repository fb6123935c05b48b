package org.pithmirror.update;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Problem;
import org.pithmirror.source.Source;

/** A source that is down or busy needs no person until that lasts. */
record Outages(Schedule schedule) {
  private static final int DAYS_OF_SILENCE = 3;
  private static final int DAYS_OF_SOME_FAILURES = 14;

  /** Notes how each source did tonight, and makes a fault of each outage that has lasted. */
  void note(List<Source> sources) {
    schedule.retain(
        Schedule.Kind.OUTAGE,
        line ->
            sources.stream()
                .anyMatch(source -> source.toString().equals(line.key()) && source.hasProblem()));
    for (Source source : sources) {
      if (source.hasProblem()) {
        Optional<Schedule.Line> known = schedule.find(Schedule.Kind.OUTAGE, source.toString());
        LocalDate failing = since(known, 0);
        LocalDate silent = source.hasAnswered() ? schedule.today().plusDays(1) : since(known, 1);
        schedule.put(Schedule.Kind.OUTAGE, source.toString(), failing, silent);
        if (!source.hasFault()
            && (daysFrom(silent) >= DAYS_OF_SILENCE
                || daysFrom(failing) >= DAYS_OF_SOME_FAILURES)) {
          source.note(
              new Problem(
                  Code.SOURCE_FAILED, "requests to it have failed in every run since " + failing));
        }
      }
    }
  }

  private LocalDate since(Optional<Schedule.Line> known, int position) {
    return known
        .map(line -> LocalDate.parse(line.word(position)))
        .filter(schedule.today()::isAfter)
        .orElse(schedule.today());
  }

  /** With both of its ends. */
  private long daysFrom(LocalDate day) {
    return ChronoUnit.DAYS.between(day, schedule.today()) + 1;
  }
}
