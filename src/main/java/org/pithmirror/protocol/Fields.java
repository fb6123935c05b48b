package org.pithmirror.protocol;

import java.time.Instant;
import org.pithmirror.json.Json;
import org.pithmirror.json.JsonObject;

/** Rules about single fields that bundles, records and events share. */
final class Fields {
  private Fields() {}

  /** Rejects a version that is present and whose major part is not 1. */
  static void requireKnownVersion(JsonObject owner, String field) throws RejectionException {
    String version = owner.text(field);
    if (owner.has(field) && !version.equals("1") && !version.startsWith("1.")) {
      throw new RejectionException(
          Code.UNKNOWN_VERSION,
          field + " is " + Problem.quote(owner.getOrNull(field)) + ", and only 1.x is known");
    }
  }

  static void require(JsonObject owner, String... fields) throws RejectionException {
    for (String field : fields) {
      if (!owner.has(field)) {
        throw new RejectionException(Code.MALFORMED_DOCUMENT, "the document has no " + field);
      }
    }
  }

  static Instant time(JsonObject owner, String field, Code code) throws RejectionException {
    return Timestamps.parse(owner.text(field))
        .orElseThrow(
            () ->
                new RejectionException(
                    code,
                    field
                        + " is "
                        + Problem.quote(owner.getOrNull(field))
                        + ", which is not a time"));
  }

  static void requireDigest(JsonObject owner, String field, Sha256 computed, Code code)
      throws RejectionException {
    if (!owner.text(field).equals(computed.hex())) {
      throw new RejectionException(
          code,
          "the content does not match its "
              + field
              + ": it gives "
              + computed.hex()
              + ", but the document says "
              + Problem.quote(owner.getOrNull(field)));
    }
  }

  /** Rejects a field that is present and differs from what the canonical record implies. */
  static void requireAgreement(
      JsonObject owner, String prefix, String field, Json expected, Code code)
      throws RejectionException {
    Json found = owner.get(field);
    if (found != null && !found.equals(expected)) {
      throw new RejectionException(
          code,
          prefix
              + field
              + " contradicts the canonical record"
              + (expected instanceof JsonObject
                  ? ""
                  : ": expected " + Problem.quote(expected) + ", found " + Problem.quote(found)));
    }
  }

  static byte[] signature(JsonObject block, String what) throws RejectionException {
    if (!block.has("signature_b64")) {
      throw new RejectionException(Code.MALFORMED_SIGNATURE, what + " is missing");
    }
    if (!block.text("algorithm").equals("ed25519")) {
      throw new RejectionException(
          Code.UNKNOWN_ALGORITHM,
          what
              + " uses the algorithm "
              + Problem.quote(block.getOrNull("algorithm"))
              + ", not ed25519");
    }
    return SigningKey.decode(block.text("signature_b64"), SigningKey.SIGNATURE_BYTES)
        .orElseThrow(
            () ->
                new RejectionException(
                    Code.MALFORMED_SIGNATURE,
                    what + " is not exactly 64 bytes of standard base64"));
  }
}
