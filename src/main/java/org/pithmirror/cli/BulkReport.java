package org.pithmirror.cli;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.pithmirror.io.Amounts;
import org.pithmirror.protocol.Code;
import org.pithmirror.store.Result;
import org.pithmirror.update.Enricher;
import org.pithmirror.update.Fetch;
import org.pithmirror.update.RowCount;

/**
 * Keeps the report on a metadata file readable: a paper that went well gets no line, and a trouble
 * that may come a million times is named only at first. JSON has everything.
 */
final class BulkReport implements Consumer<Result> {
  private static final int NAMED = 20;

  private enum Topic {
    MISMATCH(Code.ARXIV_MISMATCH.id(), "Abstracts that do not match the signed digest", false),
    OTHER_VERSION(
        Enricher.OTHER_VERSION,
        "Versions that keep their excerpt, as arXiv's metadata describes only one version",
        false),
    AUTHORS(Enricher.AUTHORS_NOT_USED, "Author lists that were not used", false),
    BAD_METADATA(Enricher.BAD_METADATA, "Lines and files that could not be used", true),
    NO_BUNDLE(Fetch.NO_BUNDLE, "Papers that have no bundle under their computed number", true),
    TRANSFER_FAILED(Result.TRANSFER_FAILED, "Requests that failed", true);

    final String code;
    final String heading;
    final boolean mayFlood;

    Topic(String code, String heading, boolean mayFlood) {
      this.code = code;
      this.heading = heading;
      this.mayFlood = mayFlood;
    }
  }

  private final ResultReport report;
  private final boolean asJson;
  private final Map<Topic, Long> counts = new EnumMap<>(Topic.class);

  BulkReport(ResultReport report, boolean asJson) {
    this.report = report;
    this.asJson = asJson;
  }

  @Override
  public void accept(Result transfer) {
    List<Result.Note> shown = new ArrayList<>();
    for (Result.Note note : transfer.notes()) {
      if (count(note) || asJson) {
        shown.add(note);
      }
    }
    report.accept(new Result(transfer.subject(), transfer.number(), transfer.status(), shown));
  }

  /**
   * Says how many rows there were, and how many of each trouble.
   *
   * @param whyPassedOver such as "not held"
   */
  void finish(RowCount rows, String whyPassedOver) {
    report.say(
        "Read "
            + Amounts.count(rows.read(), "row")
            + (rows.passedOver() == 0
                ? "."
                : ", " + Amounts.number(rows.passedOver()) + " of them " + whyPassedOver + "."));
    finish();
  }

  void finish() {
    counts.forEach(
        (topic, count) ->
            report.say(
                topic.heading
                    + ": "
                    + Amounts.number(count)
                    + (topic.mayFlood && count > NAMED && !asJson
                        ? ". The first " + NAMED + " are named above, and --json names all."
                        : ".")));
  }

  /** Returns whether people should see it. */
  private boolean count(Result.Note note) {
    for (Topic topic : Topic.values()) {
      if (topic.code.equals(note.code())) {
        return counts.merge(topic, 1L, Long::sum) <= NAMED || !topic.mayFlood;
      }
    }
    return !note.isNews();
  }
}
