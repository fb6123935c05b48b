package org.pithmirror.protocol;

import java.time.Instant;
import org.pithmirror.json.JsonObject;

/**
 * An event whose digest and signature hold, and which is about its bundle's subject.
 *
 * @param key the key that signed it; any identity in its {@code signer} is self-declared
 * @param trusted whether that key is one of the operator's
 */
public record Event(
    String id, String type, Instant createdAt, SigningKey key, boolean trusted, JsonObject json) {
  public static final String RECORD_CREATED = "record_created";
  public static final String GRAPH_SNAPSHOT = "graph_snapshot";

  static Event of(JsonObject json, SigningKey key, boolean trusted) throws RejectionException {
    return new Event(
        json.text("event_id"),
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
