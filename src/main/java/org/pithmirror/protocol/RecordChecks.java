package org.pithmirror.protocol;

import java.time.Instant;
import org.pithmirror.json.JsonObject;
import org.pithmirror.json.JsonString;
import org.pithmirror.json.JsonWriter;

/** The rules for a record, which has a receipt but no signature over the whole. */
final class RecordChecks {
  private RecordChecks() {}

  static VerifiedRecord verify(JsonObject document, TrustedKeys trusted) throws RejectionException {
    Findings findings = new Findings();
    Fields.requireKnownVersion(document, "schema_version");
    CanonicalRecord canonical = CanonicalRecord.of(document);
    canonical.checkClaimsOf(document, findings);
    SigningKey key = trusted.signerOfReceipt(document.object("receipt"), canonical);
    findings.pass(Check.RECEIPT);
    JsonObject paper = document.object("paper");
    String title =
        paper.get("title") instanceof JsonString given
            ? signedTitle(given.value(), canonical, findings)
            : "";

    byte[] bytes = JsonWriter.compact(document);
    Limits.requireSize("the record", bytes.length, Limits.UNSIGNED_BYTES);
    Sha256 sha256 = Sha256.of(bytes);
    Summary summary =
        new Summary(
            Kind.RECORD,
            canonical.id(),
            canonical.year(),
            Clip.source(canonical.source()),
            canonical.submittedAt(),
            Clip.categories(canonical.categories()),
            Clip.title(title),
            "",
            Details.ofRecord(paper),
            Instant.EPOCH,
            bytes.length,
            sha256,
            sha256,
            key.fingerprint(),
            findings.verdicts(),
            findings.warnings(),
            title.isBlank() ? 1 : 0);
    return new VerifiedRecord(paper, bytes, canonical, key, summary);
  }

  /**
   * How the registry digests a title outside ASCII is unknown, so there a mismatch proves no
   * forgery.
   */
  private static String signedTitle(String title, CanonicalRecord canonical, Findings findings)
      throws RejectionException {
    if (TextDigest.of(title).hex().equals(canonical.titleDigest())) {
      findings.pass(Check.TITLE);
      return title;
    }
    if (title.chars().allMatch(character -> character < 0x80)) {
      throw new RejectionException(
          Code.TITLE_MISMATCH, "the title does not match the signed title digest");
    }
    findings.warn(
        Check.TITLE,
        Code.TITLE_UNCONFIRMED,
        "the title does not match the signed title digest, so it counts as unsigned");
    return "";
  }
}
