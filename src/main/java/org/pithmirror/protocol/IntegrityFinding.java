package org.pithmirror.protocol;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.pithmirror.json.JsonNumber;
import org.pithmirror.json.JsonObject;

/**
 * One finding of the registry's detectors, from all that the bundle says of it. The reference, the
 * DOI and the arXiv id are of a work that the paper cites. Any text may be empty.
 *
 * @param resolves whether the finding itself shows that the cited identifier leads somewhere
 * @param paperVersion the version that was examined
 */
public record IntegrityFinding(
    String detector,
    String type,
    String severity,
    String note,
    String reference,
    String doi,
    String arxivId,
    boolean resolves,
    String paperVersion,
    boolean withdrawn,
    Instant madeAt) {

  /** An item of a snapshot, or an event's payload, with the date of the event that holds it. */
  record Statement(JsonObject json, Instant signedAt) {
    /** A withdrawal stands unless the finding was made again after it. */
    private static final Comparator<Statement> ORDER =
        Comparator.comparing(Statement::takesEffect).thenComparing(Statement::withdraws);

    String text(String field) {
      return json.get(field) instanceof JsonNumber number ? number.text() : json.text(field);
    }

    String evidence() {
      return text("evidence_hash");
    }

    /** What tells findings apart where there is no hash of the evidence. */
    String subject() {
      return Stream.of("detector", "finding_type", "ref_index", "detected_doi", "detected_arxiv_id")
          .map(field -> text(field) + "\n")
          .collect(Collectors.joining());
    }

    private boolean withdraws() {
      return text("verdict_class").equals("rescinded");
    }

    private Instant madeAt() {
      return Timestamps.parse(text("audited_at")).orElse(signedAt);
    }

    private Instant takesEffect() {
      return withdraws() && signedAt.isAfter(madeAt()) ? signedAt : madeAt();
    }
  }

  /** The last statement decides, and earlier ones supply what it leaves out. */
  static IntegrityFinding of(List<Statement> statements) {
    List<Statement> ordered = statements.stream().sorted(Statement.ORDER).toList();
    String type = latest(ordered, "finding_type");
    return new IntegrityFinding(
        latest(ordered, "detector"),
        type,
        latest(ordered, "severity"),
        latest(ordered, "note"),
        latest(ordered, "ref_index"),
        latest(ordered, "detected_doi"),
        latest(ordered, "detected_arxiv_id"),
        !latest(ordered, "resolved_title").isEmpty()
            || type.contains("mismatch")
            || type.contains("retract"),
        latest(ordered, "paper_version"),
        ordered.get(ordered.size() - 1).withdraws(),
        ordered.get(0).madeAt());
  }

  /** The severity, unless it no longer applies. */
  public String standing() {
    return withdrawn ? "withdrawn" : severity;
  }

  /** The cited work's identifier. */
  public String work() {
    return !doi.isBlank() ? "doi:" + doi : arxivId.isBlank() ? "" : "arXiv:" + arxivId;
  }

  private static String latest(List<Statement> ordered, String field) {
    return ordered.stream()
        .map(statement -> statement.text(field))
        .reduce("", (earlier, later) -> later.isEmpty() ? earlier : later);
  }
}
