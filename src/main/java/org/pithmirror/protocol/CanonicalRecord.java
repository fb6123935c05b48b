package org.pithmirror.protocol;

import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.pithmirror.json.JsonObject;
import org.pithmirror.json.JsonString;

/**
 * The signed core of a document, from which its number is derived.
 *
 * @param categories the primary category first
 */
public record CanonicalRecord(
    JsonObject json,
    Sha256 digest,
    PithId id,
    int year,
    PaperRef source,
    Instant submittedAt,
    List<String> categories) {

  /**
   * Signatures cover bare digests, so the shape is what keeps another signed object from posing as
   * this one.
   */
  static CanonicalRecord of(JsonObject document) throws RejectionException {
    JsonObject json = document.object("canonical_record");
    JsonObject source = json.object("source");
    JsonObject metadata = json.object("metadata");
    Fields.requireKnownVersion(json, "schema_version");
    requireText(source, "source.", "kind");
    requireText(source, "source.", "id");
    requireText(metadata, "metadata.", "submitted_at");
    requireText(metadata, "metadata.", "title_canon_sha256");
    Instant submittedAt = Fields.time(metadata, "submitted_at", Code.MALFORMED_CANONICAL_RECORD);
    Set<String> categories = new LinkedHashSet<>();
    categories.add(metadata.text("primary_cat"));
    categories.addAll(metadata.strings("cross_cats_sorted"));
    categories.remove("");
    json.rememberCanonical();
    Sha256 digest = Sha256.ofJson(json);
    return new CanonicalRecord(
        json,
        digest,
        PithId.of(digest),
        Integer.parseInt(metadata.text("submitted_at"), 0, 4, 10),
        PaperRef.of(
            source.text("kind"), source.text("id"), Math.max(0, source.integer("version", 0))),
        submittedAt,
        List.copyOf(categories));
  }

  public String number() {
    return id.number(year);
  }

  public String licence() {
    return json.object("metadata").text("license");
  }

  public String titleDigest() {
    return json.object("metadata").text("title_canon_sha256");
  }

  /** Checks what the top level of a bundle or a record says about this canonical record. */
  void checkClaimsOf(JsonObject document, Findings findings) throws RejectionException {
    Fields.require(document, "canonical_sha256", "pith_number");
    Fields.requireDigest(document, "canonical_sha256", digest, Code.CANONICAL_DIGEST_MISMATCH);
    findings.pass(Check.CANONICAL_DIGEST);

    String claimed = document.text("pith_number");
    boolean onlyTheYearCanDiffer = claimed.startsWith("pith:") && claimed.endsWith(":" + id);
    Fields.requireAgreement(
        document,
        "",
        "pith_number",
        new JsonString(number()),
        onlyTheYearCanDiffer ? Code.YEAR_MISMATCH : Code.NUMBER_MISMATCH);
    Fields.requireAgreement(
        document,
        "",
        "short_pith_number",
        new JsonString("pith:" + id.shortForm()),
        Code.SHORT_NUMBER_MISMATCH);
    if (document.get("source") instanceof JsonObject claimedSource) {
      requireSource(claimedSource, "source.", "", Code.SOURCE_MISMATCH);
    } else {
      Fields.requireAgreement(document, "", "source", json.object("source"), Code.SOURCE_MISMATCH);
    }
    findings.pass(Check.NUMBER);
  }

  void checkCreationPayload(JsonObject payload, String where, Code code) throws RejectionException {
    Fields.requireAgreement(payload, where, "canonical_record", json, code);
    Fields.requireAgreement(payload, where, "canonical_sha256", new JsonString(digest.hex()), code);
    requireSource(payload, where, "source_", code);
  }

  private void requireSource(JsonObject owner, String where, String fieldPrefix, Code code)
      throws RejectionException {
    for (String field : List.of("kind", "id", "version")) {
      Fields.requireAgreement(
          owner, where, fieldPrefix + field, json.object("source").getOrNull(field), code);
    }
  }

  private static void requireText(JsonObject owner, String where, String field)
      throws RejectionException {
    if (owner.text(field).isEmpty()) {
      throw new RejectionException(
          Code.MALFORMED_CANONICAL_RECORD, "canonical_record has no " + where + field);
    }
  }
}
