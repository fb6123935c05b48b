package org.pithmirror.store;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.pithmirror.protocol.Problem;

/**
 * What became of one thing that was asked for or handed over.
 *
 * @param subject as the operator named it
 * @param number its Pith Number, or empty where that is not known
 */
public record Result(String subject, String number, Status status, List<Note> notes) {
  /** Where one paper has several results, the first of these is the paper's. */
  public enum Status {
    FAILED,
    REPAIRED,
    ADDED,
    UPDATED,
    UNCHANGED,
    SKIPPED;

    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The code is the verifier's, or one of the few that {@code docs/commands.md} adds. */
  public record Note(Tone tone, String code, String message) {
    public enum Tone {
      /** How a paper changed. */
      NEWS,
      REMARK,
      /** Nothing failed, but the operator must hear of it. */
      ALARM,
      FAILURE
    }

    public static Note of(Tone tone, Problem problem) {
      return new Note(tone, problem.code().id(), problem.message());
    }

    public static Note news(String how) {
      return new Note(Tone.NEWS, "changed", how);
    }

    public static Note remark(String code, String message) {
      return new Note(Tone.REMARK, code, message);
    }

    public boolean isNews() {
      return tone == Tone.NEWS;
    }

    public boolean isAlarm() {
      return tone == Tone.ALARM;
    }

    public boolean isFailure() {
      return tone == Tone.FAILURE;
    }
  }

  public static final String TRANSFER_FAILED = "transfer_failed";
  public static final Note OLDER =
      Note.remark("older_bundle", "the source has an older bundle, so yours stays");

  public static Result of(String subject, Status status) {
    return new Result(subject, "", status, List.of());
  }

  public static Result skipped(String subject, Problem objection) {
    return of(subject, Status.SKIPPED).with(Note.of(Note.Tone.REMARK, objection));
  }

  public static Result failed(String subject, String cause) {
    return of(subject, Status.FAILED).with(new Note(Note.Tone.FAILURE, TRANSFER_FAILED, cause));
  }

  public static Result rejected(String subject, Problem problem) {
    return of(subject, Status.FAILED).with(Note.of(Note.Tone.FAILURE, problem));
  }

  public Result with(Note note) {
    return and(new Result(subject, number, status, List.of(note)));
  }

  public Result about(String pithNumber) {
    return new Result(subject, pithNumber, status, notes);
  }

  /** Two results for one paper, as one. */
  public Result and(Result other) {
    return new Result(
        subject,
        number.isEmpty() ? other.number : number,
        Collections.min(List.of(status, other.status)),
        Stream.concat(notes.stream(), other.notes.stream()).distinct().toList());
  }

  public boolean changedSomething() {
    return status == Status.ADDED || status == Status.UPDATED || status == Status.REPAIRED;
  }
}
