package org.pithmirror.store;

import java.util.List;
import java.util.Optional;
import org.pithmirror.config.Scope;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Problem;

/** What became of a file, among the others of its ID. */
record Verdict(FileResult.Status status, List<Problem> problems) {
  static final Verdict FINE = new Verdict(FileResult.Status.VERIFIED, List.of());

  static Verdict of(FileResult.Status status, Code code, String message) {
    return new Verdict(status, List.of(new Problem(code, message)));
  }

  /** For a file that is the only one of its ID, or has none. */
  static Verdict alone(InputFile file, Scope scope) {
    if (file instanceof InputFile.Accepted accepted) {
      Optional<Problem> objection = scope.objection(accepted.summary());
      return objection.isPresent()
          ? new Verdict(FileResult.Status.SKIPPED, List.of(objection.get()))
          : new Verdict(FileResult.Status.VERIFIED, accepted.summary().warnings());
    }
    if (file instanceof InputFile.Rejected rejected) {
      return new Verdict(FileResult.Status.REJECTED, List.of(rejected.problem()));
    }
    return file instanceof InputFile.Skipped skipped
        ? new Verdict(FileResult.Status.SKIPPED, List.of(skipped.reason()))
        : of(
            FileResult.Status.SKIPPED,
            Code.ARXIV_FILE,
            "arXiv's metadata, with no bundle or record here to confirm it");
  }
}
