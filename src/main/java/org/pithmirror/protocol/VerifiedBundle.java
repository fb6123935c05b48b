package org.pithmirror.protocol;

import java.util.List;
import java.util.Optional;
import org.pithmirror.json.ByteRange;
import org.pithmirror.json.Json;
import org.pithmirror.json.JsonObject;

/** A bundle whose whole content a trusted key signed. */
public final class VerifiedBundle extends Verified {
  /** May lack {@code state.current} after a {@link Seal} has reopened it. */
  private final JsonObject json;

  private final ByteRange state;
  private final SigningKey bundleKey;
  private final EventLog events;

  VerifiedBundle(
      JsonObject json,
      byte[] bytes,
      ByteRange state,
      CanonicalRecord canonical,
      SigningKey receiptKey,
      SigningKey bundleKey,
      EventLog events,
      Summary summary) {
    super(bytes, canonical, receiptKey, summary);
    this.json = json;
    this.state = state;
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
    return state.copyFrom(bytes());
  }

  /** Equal to the digest that was computed. */
  public String stateDigest() {
    return json.object("state").text("state_sha256");
  }

  /** Equal to the digest that was computed and whose signature was checked. */
  public String bundleDigest() {
    return json.object("bundle_signature").text("bundle_sha256");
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

  @Override
  public Optional<Seal> seal() {
    String key = bundleKey.fingerprint();
    boolean oneKey =
        receiptKey().fingerprint().equals(key)
            && events.valid().stream()
                .allMatch(event -> event.trusted() && event.key().fingerprint().equals(key));
    boolean whole = json.object("state").get("current") instanceof JsonObject;
    return oneKey && whole && summary().warnings().isEmpty()
        ? json.object("state")
            .rangeOf("current")
            .map(current -> new Seal(summary(), bundleKey, state, current))
        : Optional.empty();
  }
}
