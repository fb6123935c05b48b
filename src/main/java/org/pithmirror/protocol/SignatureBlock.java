package org.pithmirror.protocol;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.pithmirror.json.JsonObject;

/**
 * What may be published of a {@code bundle_signature}. Nothing signs that block, so it keeps only
 * the known fields, each in its expected form. A warning never quotes it, since pages show
 * warnings.
 *
 * @param flaws see {@link Summary#flaws}
 */
record SignatureBlock(JsonObject json, int flaws) {
  private static final Set<String> KNOWN =
      Set.of(
          "algorithm",
          "bundle_sha256",
          "signature_b64",
          "key_id",
          "public_key_fingerprint",
          "signature_status",
          "signed_message",
          "signed_at");
  private static final int LONGEST_TIME = "2026-01-01T00:00:00.000000000+00:00".length();

  /** The bundle's signature has been found to be this key's. */
  static SignatureBlock of(JsonObject bundle, SigningKey key, Findings findings) {
    JsonObject given = bundle.object("bundle_signature");
    JsonObject.Builder kept = JsonObject.builder();
    int count = 0;
    int strays = 0;
    List<String> falseLabels = new ArrayList<>();
    for (String field : given.keys()) {
      if (KNOWN.contains(field) && isExpected(field, given.text(field), bundle, key)) {
        kept.put(field, given.text(field));
        count++;
      } else if (field.equals("key_id") || field.equals("public_key_fingerprint")) {
        falseLabels.add(field);
      } else {
        strays++;
      }
    }
    if (strays > 0) {
      findings.relay(
          Code.UNSIGNED_DATA,
          "the bundle_signature block, which nothing signs, had "
              + (strays == 1
                  ? "1 unexpected field that is"
                  : strays + " unexpected fields that are")
              + " not published");
    }
    for (String field : falseLabels) {
      findings.relay(
          Code.SIGNER_MISMATCH,
          "the " + field + " in bundle_signature is not the signing key's, and is not published");
    }
    // A copy that lacks a field may be one that another mirror had to clean, so it counts too.
    boolean altered = strays > 0 || !falseLabels.isEmpty();
    return new SignatureBlock(kept.build(), KNOWN.size() - count + (altered ? KNOWN.size() : 0));
  }

  private static boolean isExpected(String field, String text, JsonObject bundle, SigningKey key) {
    return switch (field) {
      case "key_id" -> text.equals(key.name()) || isSignedName(text, bundle, key);
      case "public_key_fingerprint" -> text.equals(key.fingerprint());
      case "signature_status" -> text.equals("signed_v1") || text.matches("signed_v\\d{1,3}");
      case "signed_message" -> text.equals("bundle_sha256_bytes");
      case "signed_at" -> text.length() <= LONGEST_TIME && Timestamps.parse(text).isPresent();
      default -> true; // The signature would not have verified otherwise.
    };
  }

  /** The operator may call a key anything, so the names that the signed content gives it count. */
  private static boolean isSignedName(String name, JsonObject bundle, SigningKey key) {
    String base64 = key.base64();
    return !name.isEmpty()
        && (bundle.objects("public_keys").stream()
                .anyMatch(
                    entry ->
                        entry.text("key_id").equals(name)
                            && entry.text("public_key_b64").equals(base64))
            || bundle.objects("events").stream()
                .filter(event -> event.text("event_type").equals(Event.RECORD_CREATED))
                .map(event -> event.object("signer"))
                .anyMatch(
                    signer ->
                        signer.text("key_id").equals(name)
                            && signer.text("public_key_fingerprint").equals(key.fingerprint())));
  }
}
