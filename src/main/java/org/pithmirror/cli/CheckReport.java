package org.pithmirror.cli;

import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pithmirror.bibliography.CheckedReference;
import org.pithmirror.bibliography.ListEntry;
import org.pithmirror.bibliography.Remark;
import org.pithmirror.bibliography.SignedVersion;
import org.pithmirror.check.ReferenceCheck;
import org.pithmirror.io.Amounts;
import org.pithmirror.json.JsonObject;
import org.pithmirror.text.Text;

/** Prints the verdicts on a bibliography as they come, for people or as JSON. */
final class CheckReport {
  private final Terminal terminal;
  private final @Nullable JsonReport json;
  private final Map<Remark.Status, Long> counts = new EnumMap<>(Remark.Status.class);
  private boolean anyTransferFailed;
  private String lastFailure = "";
  private long untitled;
  private long bare;

  CheckReport(Terminal terminal, boolean asJson) {
    this.terminal = terminal;
    this.json = asJson ? new JsonReport(terminal.out()) : null;
  }

  void add(String file, CheckedReference verdict) {
    counts.merge(verdict.status(), 1L, Long::sum);
    anyTransferFailed |= verdict.has(Remark.Cause.TRANSFER_FAILED);
    SignedVersion record = verdict.record();
    if (record != null && verdict.status() == Remark.Status.FINE) {
      untitled += verdict.isTitleCompared() ? 0 : 1;
      bare += record.isBundle() ? 0 : 1;
    }
    if (json != null) {
      json.add(asJson(file, verdict));
    } else {
      print(file, verdict);
    }
  }

  /** Gives the counts, and returns the exit status. */
  int finish(ReferenceCheck.Gaps gaps, boolean strict) {
    if (gaps.rejectedFiles() > 0) {
      terminal.warn(
          "Of the mirror's files, "
              + Amounts.number(gaps.rejectedFiles())
              + " failed verification and had no say. Run `update` to repair that.");
    }
    if (gaps.unaskedPapers() > 0) {
      terminal.warn(
          "arXiv was not asked about "
              + Amounts.count(gaps.unaskedPapers(), "paper")
              + ", so a withdrawal would go unnoticed.");
    }
    long attention = count(Remark.Status.ATTENTION);
    long unchecked = count(Remark.Status.UNCHECKED);
    long fine = count(Remark.Status.FINE);
    if (json != null) {
      JsonObject.Builder summary = JsonObject.builder();
      Stream.of(Remark.Status.values()).forEach(status -> summary.put(status.id(), count(status)));
      json.finish(JsonObject.builder().put("summary", summary.build()).build());
    } else {
      terminal.result(
          "%s: %s need%s attention, %s not checked, %s fine."
              .formatted(
                  Amounts.count(attention + unchecked + fine, "reference"),
                  Amounts.number(attention),
                  attention == 1 ? "s" : "",
                  Amounts.number(unchecked),
                  Amounts.number(fine)));
      limit(untitled, "no title was compared, as the list or the record gives none");
      limit(bare, "there is only a bare record, which cannot carry corrections or findings");
    }
    return attention > 0 || anyTransferFailed || (strict && unchecked > 0)
        ? Cli.FAILED_CHECK
        : Cli.FINE;
  }

  private void limit(long count, String clause) {
    if (count > 0) {
      terminal.result("For " + Amounts.number(count) + " of the fine ones, " + clause + ".");
    }
  }

  private long count(Remark.Status status) {
    return counts.getOrDefault(status, 0L);
  }

  /** In the form that editors and CI logs link to a line. */
  private void print(String file, CheckedReference verdict) {
    if (verdict.remarks().isEmpty()) {
      return;
    }
    ListEntry entry = verdict.entry();
    String name =
        Stream.of(
                entry.key(),
                entry.identifier() != null
                    ? entry.identifier().toString()
                    : entry.key().isEmpty() && entry.kind() != ListEntry.Kind.UNREADABLE
                        ? Text.shorten(entry.remark(), 60)
                        : "")
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining(", "));
    terminal.result(
        file
            + ":"
            + entry.line()
            + ": "
            + verdict.status().id()
            + (name.isEmpty() ? "" : ": " + name));
    for (Remark remark : verdict.remarks()) {
      boolean isRepeat =
          remark.cause() == Remark.Cause.TRANSFER_FAILED && remark.message().equals(lastFailure);
      terminal.result(
          "  "
              + (isRepeat ? "A record could not be had, for the same reason." : remark.message())
              + " ["
              + remark.cause().id()
              + "]");
      if (remark.cause() == Remark.Cause.TRANSFER_FAILED) {
        lastFailure = remark.message();
      }
    }
  }

  private static JsonObject asJson(String file, CheckedReference verdict) {
    ListEntry entry = verdict.entry();
    return JsonObject.builder()
        .put("file", file)
        .put("line", entry.line())
        .put("key", entry.key().isEmpty() ? null : entry.key())
        .put("identifier", entry.identifier() == null ? null : entry.identifier().toString())
        .put("pith_number", verdict.record() == null ? null : verdict.record().number())
        .put("status", verdict.status().id())
        .put(
            "problems",
            verdict.remarks().stream()
                .map(remark -> JsonReport.problem(remark.cause().id(), remark.message()))
                .toList())
        .build();
  }
}
