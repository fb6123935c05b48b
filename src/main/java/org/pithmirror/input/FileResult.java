package org.pithmirror.input;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.Selection;
import org.pithmirror.files.Paths;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Problem;
import org.pithmirror.protocol.Summary;

/**
 * One file's line in a report.
 *
 * @param number empty where the file shows none; for a rejected file, only what it claims
 */
public record FileResult(
    Path file, Status status, String number, List<Problem> problems, @Nullable Summary summary) {
  public enum Status {
    VERIFIED,
    REJECTED,
    SUPERSEDED,
    SKIPPED;

    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public boolean isWarned() {
    return status == Status.VERIFIED && !problems.isEmpty();
  }

  public static FileResult of(InputFile file, Catalog catalog, Selection selection) {
    if (file instanceof InputFile.Rejected rejected) {
      return new FileResult(
          file.path(),
          Status.REJECTED,
          rejected.claimedNumber(),
          List.of(rejected.problem()),
          null);
    }
    if (file instanceof InputFile.Skipped skipped) {
      return new FileResult(file.path(), Status.SKIPPED, "", List.of(skipped.reason()), null);
    }
    Summary summary = ((InputFile.Accepted) file).summary();
    Optional<Problem> objection = selection.objection(summary);
    if (objection.isPresent()) {
      return new FileResult(
          file.path(), Status.SKIPPED, summary.number(), List.of(objection.get()), summary);
    }
    InputFile.Accepted winner = catalog.find(summary.id(), summary.kind()).orElseThrow();
    if (winner.path().equals(file.path())) {
      return new FileResult(
          file.path(), Status.VERIFIED, summary.number(), summary.warnings(), summary);
    }
    Problem loss =
        winner.summary().sha256().equals(summary.sha256())
            ? new Problem(Code.DUPLICATE, "the same document as " + Paths.shown(winner.path()))
            : new Problem(Code.SUPERSEDED, Paths.shown(winner.path()) + " takes precedence");
    return new FileResult(file.path(), Status.SUPERSEDED, summary.number(), List.of(loss), summary);
  }
}
