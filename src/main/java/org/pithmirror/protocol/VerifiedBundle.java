package org.pithmirror.protocol;

import java.util.List;
import org.pithmirror.json.Json;
import org.pithmirror.json.JsonObject;

/** A bundle whose whole content a trusted key signed. */
public final class VerifiedBundle extends Verified {
  /** Of the parsed bundle only these parts stay, since a build holds many bundles at a time. */
  private final List<Json> mirrorHints;

  private final List<Json> sourceAliases;
  private final List<Json> timestampProofs;
  private final List<Evidence> evidence;
  private final byte[] stateBytes;
  private final String stateDigest;
  private final String bundleDigest;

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
    this.mirrorHints = json.array("mirror_hints");
    this.sourceAliases = json.array("source_aliases");
    this.timestampProofs = json.array("timestamp_proofs");
    this.evidence = Evidence.of(json, events);
    this.stateBytes = json.object("state").rememberCompact();
    this.stateDigest = json.object("state").text("state_sha256");
    this.bundleDigest = json.object("bundle_signature").text("bundle_sha256");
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
    return stateBytes;
  }

  /** Equal to the digest that was computed. */
  public String stateDigest() {
    return stateDigest;
  }

  /** Equal to the digest that was computed and whose signature was checked. */
  public String bundleDigest() {
    return bundleDigest;
  }

  List<Evidence> evidence() {
    return evidence;
  }

  public List<Json> sourceAliases() {
    return sourceAliases;
  }

  public List<Json> mirrorHints() {
    return mirrorHints;
  }

  /** Carried inside the signature, but not checked against any timestamping service. */
  public List<Json> timestampProofs() {
    return timestampProofs;
  }

  @Override
  public JsonObject paper() {
    return events.snapshot().object("paper");
  }
}
