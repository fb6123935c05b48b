package org.pithmirror.remote.fill;

import java.util.List;
import java.util.function.Function;
import org.pithmirror.input.InputFolder;
import org.pithmirror.protocol.Problem;
import org.pithmirror.run.Parallel;
import org.pithmirror.run.Progress;

/** What became of one thing that was asked for. The detail may be empty. */
public record Transfer(String subject, Status status, String detail) {
  public enum Status {
    ADDED,
    UPDATED,
    UNCHANGED,
    SKIPPED,
    FAILED
  }

  static Transfer of(String subject, InputFolder.Standing standing) {
    return switch (standing) {
      case NEW -> new Transfer(subject, Status.ADDED, "");
      case NEWER -> new Transfer(subject, Status.UPDATED, "");
      case SAME -> new Transfer(subject, Status.UNCHANGED, "");
      case OLDER ->
          new Transfer(subject, Status.UNCHANGED, "the source has an older bundle, so yours stays");
    };
  }

  static Transfer skipped(String subject, Problem objection) {
    return new Transfer(subject, Status.SKIPPED, objection.message());
  }

  static Transfer failed(String subject, String cause) {
    return new Transfer(subject, Status.FAILED, cause);
  }

  static <T> List<Transfer> ofAll(
      List<T> items, int threads, Progress.Task task, Function<T, Transfer> transfer) {
    Transfer[] results = new Transfer[items.size()];
    try (task) {
      Parallel.indices(
          items.size(),
          threads,
          index -> {
            results[index] = transfer.apply(items.get(index));
            task.step();
          });
    }
    return List.of(results);
  }
}
