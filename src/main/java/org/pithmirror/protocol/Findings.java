package org.pithmirror.protocol;

import java.util.ArrayList;
import java.util.List;

/** Collects the verdicts and warnings of one document while it is checked. */
final class Findings {
  private final List<Problem> warnings = new ArrayList<>();
  private Verdicts verdicts = Verdicts.NONE;

  void pass(Check check) {
    verdicts = Verdicts.fromBits(verdicts.passed() | check.bit(), verdicts.warned());
  }

  void warn(Check check, Code code, String message) {
    verdicts = Verdicts.fromBits(verdicts.passed(), verdicts.warned() | check.bit());
    warnings.add(new Problem(code, message));
  }

  /** A warning that is the result of no {@link Check}. */
  void relay(Code code, String message) {
    warnings.add(new Problem(code, message));
  }

  Verdicts verdicts() {
    return verdicts;
  }

  List<Problem> warnings() {
    return List.copyOf(warnings);
  }
}
