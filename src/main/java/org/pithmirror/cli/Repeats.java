package org.pithmirror.cli;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.pithmirror.io.Amounts;
import org.pithmirror.protocol.Code;
import org.pithmirror.store.Result;

/** Keeps a report short where one thing happens to many papers. */
final class Repeats {
  private static final int FAILURES_NAMED = 5;
  private static final int OTHERS_NAMED = 20;

  /** Beyond this, causes are too many to be repeats. */
  private static final int MOST_CAUSES = 1000;

  /** What arXiv's metadata can bring by the million. */
  private static final Map<Code, String> HEADINGS =
      Map.of(
          Code.ARXIV_MISMATCH, "Abstracts that do not match the signed digest",
          Code.OTHER_VERSION,
              "Versions that keep their excerpt, as arXiv's metadata describes only one version",
          Code.AUTHORS_NOT_USED, "Author lists that were not used",
          Code.BAD_METADATA, "Lines and files that could not be used",
          Code.NO_BUNDLE, "Papers that have no bundle under their computed number");

  private final Map<Code, Long> byCode = new EnumMap<>(Code.class);
  private final Map<Cause, Long> byCause = new LinkedHashMap<>();

  private record Cause(Result.Status status, String words, int named) {}

  void tally(Result result) {
    result.notes().stream()
        .map(note -> note.problem().code())
        .filter(HEADINGS::containsKey)
        .forEach(code -> byCode.merge(code, 1L, Long::sum));
  }

  /** Lines of metadata fail each in their own words, and count as one cause. */
  boolean isWorthALine(Result result, String words) {
    Cause cause =
        result.notes().get(0).problem().code() == Code.BAD_METADATA
            ? new Cause(result.status(), "the metadata could not be used", OTHERS_NAMED)
            : new Cause(
                result.status(),
                words,
                result.status() == Result.Status.FAILED ? FAILURES_NAMED : OTHERS_NAMED);
    return (byCause.size() >= MOST_CAUSES && !byCause.containsKey(cause))
        || byCause.merge(cause, 1L, Long::sum) <= cause.named();
  }

  /** A line for each cause that has gone unnamed since the last call. */
  List<String> takeLeftOut() {
    List<String> lines = new ArrayList<>();
    for (Map.Entry<Cause, Long> seen : byCause.entrySet()) {
      Cause cause = seen.getKey();
      if (seen.getValue() > cause.named()) {
        lines.add(
            "%s: %s more, which --json names: %s."
                .formatted(
                    cause.status().id(),
                    Amounts.number(seen.getValue() - cause.named()),
                    cause.words()));
        seen.setValue((long) cause.named());
      }
    }
    return lines;
  }

  List<String> totals() {
    return byCode.entrySet().stream()
        .map(total -> HEADINGS.get(total.getKey()) + ": " + Amounts.number(total.getValue()) + ".")
        .toList();
  }
}
