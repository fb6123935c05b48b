package org.pithmirror.update;

import java.util.Optional;
import org.pithmirror.config.Scope;
import org.pithmirror.io.Fingerprint;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Problem;

/**
 * Remembers for a while the papers that proved to be unwanted only after a request, so that not
 * every night repeats it.
 */
record Outside(Schedule schedule, String scope) {
  private static final int DAYS = 7;

  static Outside of(Schedule schedule, Scope scope) {
    String stamp =
        Long.toHexString(Fingerprint.mix(scope.fingerprint(), scope.follow().toString()));
    schedule.retain(
        Schedule.Kind.OUTSIDE, line -> line.word(1).equals(stamp) && !schedule.isDue(line.word(0)));
    return new Outside(schedule, stamp);
  }

  Optional<Problem> objection(String identifier) {
    return schedule
        .find(Schedule.Kind.OUTSIDE, identifier)
        .map(line -> new Problem(Code.valueOf(line.word(2)), line.value().split(" ", 4)[3]));
  }

  void add(String identifier, Problem objection) {
    schedule.put(
        Schedule.Kind.OUTSIDE,
        identifier,
        schedule.today().plusDays(DAYS),
        scope,
        objection.code(),
        objection.message());
  }
}
