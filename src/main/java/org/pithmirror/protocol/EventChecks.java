package org.pithmirror.protocol;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.pithmirror.json.Json;
import org.pithmirror.json.JsonObject;

/** Sorts the events of a bundle, whose own signature already holds, into valid and invalid. */
final class EventChecks {
  private final JsonObject bundle;
  private final String subject;
  private final TrustedKeys trusted;
  private final PaperRef source;
  private @Nullable CarriedKeys carriedKeys;

  EventChecks(JsonObject bundle, CanonicalRecord canonical, TrustedKeys trusted) {
    this.bundle = bundle;
    this.subject = canonical.number();
    this.source = canonical.source();
    this.trusted = trusted;
  }

  EventLog check(Findings findings) {
    List<Event> valid = new ArrayList<>();
    Set<String> invalidIds = new HashSet<>();
    SortedMap<String, Code> warnings = new TreeMap<>();
    for (Json item : bundle.array("events")) {
      JsonObject json = item instanceof JsonObject object ? object : JsonObject.EMPTY;
      Sha256 digest = Sha256.ofJson(json.without("signature", "content_sha256", "event_id"));
      try {
        valid.add(Event.hasShortEnvelope(json) ? verifyShort(json) : verify(json, digest));
      } catch (RejectionException invalid) {
        Problem cause = invalid.problem();
        invalidIds.add("sha256:" + digest);
        warnings.put(
            "event "
                + digest.hex().substring(0, 12)
                + " of type "
                + Problem.quote(json.getOrNull("event_type"))
                + " does not count: "
                + cause.message(),
            cause.code() == Code.FOREIGN_EVENT ? Code.FOREIGN_EVENT : Code.INVALID_EVENT);
      }
    }
    warnings.forEach((message, code) -> findings.warn(Check.EVENTS, code, message));
    if (warnings.isEmpty()) {
      findings.pass(Check.EVENTS);
    }
    return EventLog.of(valid, invalidIds);
  }

  private Event verify(JsonObject json, Sha256 digest) throws RejectionException {
    String type = json.text("event_type");
    if (type.isEmpty()) {
      throw invalid("it has no event_type");
    }
    Fields.requireKnownVersion(json, "schema_version");
    String hex = digest.hex();
    if (!json.text("content_sha256").equals(hex)
        || !json.text("event_id").equals("sha256:" + hex)) {
      throw invalid("its content does not match its content_sha256 and event_id");
    }
    byte[] signature = Fields.signature(json.object("signature"), "its signature");
    SigningKey named =
        keyNamedBy(json.object("signer"))
            .orElseThrow(
                () ->
                    invalid(
                        "its signer names no trusted key and none in the bundle's public_keys"));
    if (!named.signed(digest, signature)) {
      throw invalid("its signature does not verify under the key that its signer names");
    }
    Optional<SigningKey> ours = trusted.matching(named);
    if (ours.isEmpty()
        && (type.equals(Event.RECORD_CREATED) || type.equals(Event.GRAPH_SNAPSHOT))) {
      throw invalid("only a trusted key may sign this type");
    }
    if (!json.text("subject_pith_number").equals(subject)) {
      throw new RejectionException(
          Code.FOREIGN_EVENT,
          "it is about " + Problem.quote(json.getOrNull("subject_pith_number")));
    }
    return Event.of("sha256:" + hex, json, ours.orElse(named), ours.isPresent());
  }

  /** The bundle's signature covers the rest of such an event, and binds it to this record. */
  private Event verifyShort(JsonObject json) throws RejectionException {
    Sha256 digest = Sha256.ofJson(json.getOrNull("payload"));
    if (!json.text("payload_sha256").equals(digest.hex())) {
      throw invalid("its payload does not match its payload_sha256");
    }
    byte[] signature = Fields.signature(json.with("algorithm", "ed25519"), "its signature");
    SigningKey key =
        trusted.keys().stream()
            .filter(candidate -> candidate.signed(digest, signature))
            .findFirst()
            .orElseThrow(() -> invalid("its signature does not verify under a trusted key"));
    String paper = json.object("payload").text("arxiv_id");
    if (!paper.isEmpty() && !paper.replaceFirst("v\\d+\\z", "").equals(source.id())) {
      throw new RejectionException(
          Code.FOREIGN_EVENT,
          "it is about " + Problem.quote(json.object("payload").getOrNull("arxiv_id")));
    }
    return Event.of("sha256:" + Sha256.ofJson(json.without("signature_b64")), json, key, true);
  }

  /**
   * A signer names its key by fingerprint, or failing that by a name in the signed {@code
   * public_keys}.
   */
  private Optional<SigningKey> keyNamedBy(JsonObject signer) {
    String fingerprint = signer.text("public_key_fingerprint");
    if (fingerprint.isEmpty()) {
      return Optional.ofNullable(carriedKeys().byName().get(signer.text("key_id")));
    }
    return trusted
        .byFingerprint(fingerprint)
        .or(() -> Optional.ofNullable(carriedKeys().byFingerprint().get(fingerprint)));
  }

  private record CarriedKeys(
      Map<String, SigningKey> byName, Map<String, SigningKey> byFingerprint) {}

  /** Decoded on first use: it costs as much as a signature, and most bundles need none of them. */
  private CarriedKeys carriedKeys() {
    if (carriedKeys == null) {
      CarriedKeys keys = new CarriedKeys(new HashMap<>(), new HashMap<>());
      for (JsonObject entry : bundle.objects("public_keys")) {
        SigningKey.parse(entry.text("key_id"), entry.text("public_key_b64"))
            .ifPresent(
                key -> {
                  keys.byName().putIfAbsent(key.name(), key);
                  keys.byFingerprint().putIfAbsent(key.fingerprint(), key);
                });
      }
      keys.byName().remove("");
      carriedKeys = keys;
    }
    return carriedKeys;
  }

  private static RejectionException invalid(String cause) {
    return new RejectionException(Code.INVALID_EVENT, cause);
  }
}
