package org.pithmirror.cli;

import java.io.PrintWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pithmirror.check.AuditReport;
import org.pithmirror.io.Paths;
import org.pithmirror.json.JsonArray;
import org.pithmirror.json.JsonLiteral;
import org.pithmirror.json.JsonObject;
import org.pithmirror.protocol.Check;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.Problem;
import org.pithmirror.protocol.Summary;
import org.pithmirror.source.Finding;
import org.pithmirror.source.Location;
import org.pithmirror.store.FileResult;
import org.pithmirror.store.InputFiles;

/** The JSON of {@code --report}, {@code verify --json} and {@code audit --json}. */
final class Report {
  private Report() {}

  static void write(InputFiles input, PrintWriter out) {
    JsonReport report = new JsonReport(out);
    input
        .results()
        .forEach(
            result ->
                report.add(
                    result(
                        Paths.shown(result.file()),
                        result.status(),
                        result.number(),
                        problems(result.problems()),
                        result.summary())));
    InputFiles.Counts counts = input.counts();
    JsonObject.Builder summary = JsonObject.builder();
    for (FileResult.Status status : FileResult.Status.values()) {
      summary.put(status.id(), counts.of(status));
    }
    report.finish(
        JsonObject.builder()
            .put("summary", summary.put("warned", counts.warned()).build())
            .build());
  }

  static JsonObject result(AuditReport.Document document) {
    Summary summary = document.summary();
    List<JsonObject> problems = new ArrayList<>(findings(document.faults()));
    problems.addAll(problems(summary == null ? List.of() : summary.warnings()));
    return result(
        document.path(),
        document.faults().isEmpty() ? FileResult.Status.VERIFIED : FileResult.Status.REJECTED,
        summary == null ? "" : summary.number(),
        problems,
        summary);
  }

  /** All but the results. */
  static JsonObject of(AuditReport audit, Location mirror, Instant date) {
    AuditReport.JournalState journal = audit.journal();
    return JsonObject.builder()
        .put("problems", findings(audit.faults()))
        .put("warnings", findings(audit.warnings()))
        .put(
            "summary",
            JsonObject.builder()
                .put("passed", audit.passed())
                .put("checked", audit.checked())
                .put("total", audit.total())
                .put("failed", audit.failed())
                .put(
                    "newest_bundle",
                    audit.newestBundle() == null ? null : audit.newestBundle().toString())
                .build())
        .put("date", date.toString())
        .put("url", mirror.toString())
        .put("inventory_sha256", audit.inventory() == null ? null : audit.inventory().hex())
        .put(
            "journal",
            journal == null
                ? JsonLiteral.NULL
                : JsonObject.builder()
                    .put("sequence", journal.head().sequence())
                    .put("sha256", journal.head().sha256().hex())
                    .put("date", journal.date().toString())
                    .put("signed_by_given_key", journal.signedByGivenKey())
                    .build())
        .put(
            "witnesses",
            audit.witnesses().stream()
                .map(
                    sighting ->
                        JsonObject.builder()
                            .put("witness", sighting.witness())
                            .put("sequence", sighting.sequence())
                            .put("seen", sighting.seen().toString())
                            .build())
                .toList())
        .put("not_compared", JsonArray.ofStrings(audit.notCompared()))
        .put("note", AuditReport.LIMIT)
        .build();
  }

  /** What a record's receipt leaves out, to follow its number. Empty for a bundle. */
  static String unsignedPart(Summary summary) {
    return summary.kind() == Kind.BUNDLE
        ? ""
        : "a record: all but its canonical record"
            + (summary.title().isEmpty() ? "" : " and title")
            + " is unsigned";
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
          .put("checks", checks.build())
          .putUnlessEmpty("note", unsignedPart(summary));
    }
    return json.build();
  }

  private static List<JsonObject> problems(List<Problem> problems) {
    return problems.stream().map(JsonReport::problem).toList();
  }

  private static List<JsonObject> findings(List<Finding> findings) {
    return findings.stream()
        .map(
            finding ->
                JsonReport.problem(finding.code().id(), finding.message())
                    .with("path", finding.path()))
        .toList();
  }
}
