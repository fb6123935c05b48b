package org.pithmirror.protocol;

import java.util.List;
import org.pithmirror.json.Json;
import org.pithmirror.json.JsonObject;
import org.pithmirror.json.JsonWriter;

/** A bundle whose whole content a trusted key signed. */
public final class VerifiedBundle extends Verified {
  private final JsonObject json;

  private final SigningKey bundleKey;
  private final EventLog events;

  VerifiedBundle(
      JsonObject json,
      byte[] bytes,
      CanonicalRecord canonical,
      SigningKey receiptKey,
      SigningKey bundleKey,
      EventLog events,
      Summary summary) {
    super(bytes, canonical, receiptKey, summary);
    this.json = json;
    this.bundleKey = bundleKey;
    this.events = events;
  }

  public SigningKey bundleKey() {
    return bundleKey;
  }

  public EventLog events() {
    return events;
  }

  /** The signed state, in the same form as {@link #bytes}. */
  public byte[] stateBytes() {
    return JsonWriter.compact(json.object("state"));
  }

  /** Equal to the digest that was computed. */
  public String stateDigest() {
    return json.object("state").text("state_sha256");
  }

  /** Equal to the digest that was computed and whose signature was checked. */
  public String bundleDigest() {
    return json.object("bundle_signature").text("bundle_sha256");
  }

  List<Evidence> evidence() {
    return Evidence.of(json, events);
  }

  public List<Json> sourceAliases() {
    return json.array("source_aliases");
  }

  public List<Json> mirrorHints() {
    return json.array("mirror_hints");
  }

  /** Carried inside the signature, but not checked against any timestamping service. */
  public List<Json> timestampProofs() {
    return json.array("timestamp_proofs");
  }

  @Override
  public JsonObject paper() {
    return events.snapshot().object("paper");
  }
}
