package org.pithmirror.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pithmirror.files.Paths;
import org.pithmirror.input.CheckedInput;
import org.pithmirror.input.FileResult;
import org.pithmirror.json.JsonObject;
import org.pithmirror.json.JsonWriter;
import org.pithmirror.protocol.Check;
import org.pithmirror.protocol.Problem;
import org.pithmirror.protocol.Summary;
import org.pithmirror.remote.Finding;
import org.pithmirror.remote.audit.AuditReport;

/**
 * The JSON of {@code --report}, {@code verify --json} and {@code audit --json}: one result a line,
 * never all in memory.
 */
final class Report {
  private Report() {}

  static void write(CheckedInput input, PrintWriter out) {
    JsonObject.Builder counts = JsonObject.builder();
    for (FileResult.Status status : FileResult.Status.values()) {
      counts.put(status.id(), input.count(status));
    }
    write(
        input.results().map(Report::result),
        JsonObject.builder().put("summary", counts.put("warned", input.warned()).build()).build(),
        out);
  }

  static void write(AuditReport audit, PrintWriter out) {
    JsonObject counts =
        JsonObject.builder()
            .put("passed", audit.passed())
            .put("checked", audit.documents().size())
            .put("total", audit.total())
            .put("failed", audit.failed())
            .put(
                "newest_bundle",
                audit.newestBundle() == null ? null : audit.newestBundle().toString())
            .build();
    write(
        audit.documents().stream().map(Report::result),
        JsonObject.builder()
            .put("problems", findings(audit.faults()))
            .put("warnings", findings(audit.warnings()))
            .put("summary", counts)
            .put("note", AuditReport.LIMIT)
            .build(),
        out);
  }

  private static void write(Stream<JsonObject> results, JsonObject rest, PrintWriter out) {
    out.print("{\"results\":[");
    // Not an iterator, which would buffer the whole of a sorted stream.
    AtomicBoolean first = new AtomicBoolean(true);
    results.forEachOrdered(
        result -> out.print((first.getAndSet(false) ? "\n" : ",\n") + JsonWriter.text(result)));
    out.print("\n]," + JsonWriter.text(rest).substring(1) + "\n");
  }

  private static JsonObject result(FileResult result) {
    return result(
        Paths.shown(result.file()),
        result.status(),
        result.number(),
        result.problems().stream().map(Report::problem).toList(),
        result.summary());
  }

  private static JsonObject result(AuditReport.Document document) {
    Summary summary = document.summary();
    List<JsonObject> problems = new ArrayList<>(findings(document.faults()));
    if (summary != null) {
      summary.warnings().forEach(warning -> problems.add(problem(warning)));
    }
    return result(
        document.ref().path(),
        document.faults().isEmpty() ? FileResult.Status.VERIFIED : FileResult.Status.REJECTED,
        summary == null ? "" : summary.number(),
        problems,
        summary);
  }

  private static JsonObject result(
      String file,
      FileResult.Status status,
      String number,
      List<JsonObject> problems,
      @Nullable Summary summary) {
    JsonObject.Builder json =
        JsonObject.builder()
            .put("file", file)
            .put("status", status.id())
            .put("pith_number", number.isEmpty() ? null : number)
            .put("problems", problems);
    if (summary != null) {
      JsonObject.Builder checks = JsonObject.builder();
      for (Check check : Check.values()) {
        checks.put(check.id(), summary.verdicts().of(check).id());
      }
      json.put("kind", summary.kind().id())
          .put("key_fingerprint", summary.keyFingerprint())
          .put("checks", checks.build());
    }
    return json.build();
  }

  private static JsonObject problem(Problem problem) {
    return JsonObject.builder()
        .put("code", problem.code().id())
        .put("message", problem.message())
        .build();
  }

  private static List<JsonObject> findings(List<Finding> findings) {
    return findings.stream()
        .map(
            finding ->
                JsonObject.builder()
                    .put("code", finding.code())
                    .put("message", finding.message())
                    .put("path", finding.path())
                    .build())
        .toList();
  }
}
