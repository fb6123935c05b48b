package org.pithmirror.protocol;

import java.time.Instant;
import org.pithmirror.json.JsonObject;

/**
 * An event whose digest and signature hold, and which is about its bundle's subject.
 *
 * @param id {@code sha256:} and the digest of its content
 * @param key the key that signed it; any identity in its {@code signer} is self-declared
 * @param trusted whether that key is one of the operator's
 */
public record Event(
    String id, String type, Instant createdAt, SigningKey key, boolean trusted, JsonObject json) {
  public static final String RECORD_CREATED = "record_created";
  public static final String GRAPH_SNAPSHOT = "graph_snapshot";
  public static final String CORRECTION = "correction";
  public static final String INTEGRITY = "pith.integrity.v1";

  /** The form in which the registry serves findings on their own, signed over the payload alone. */
  static boolean hasShortEnvelope(JsonObject json) {
    return json.has("payload_sha256")
        && !json.has("signature")
        && json.text("event_type").equals(INTEGRITY);
  }

  static Event of(String id, JsonObject json, SigningKey key, boolean trusted)
      throws RejectionException {
    return new Event(
        id,
        json.text("event_type"),
        Fields.time(json, "created_at", Code.INVALID_EVENT),
        key,
        trusted,
        json);
  }

  public JsonObject payload() {
    return json.object("payload");
  }

  public String declaredSigner() {
    return json.object("signer").text("signer_id");
  }
}
