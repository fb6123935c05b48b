package org.pithmirror.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.bouncycastle.math.ec.rfc8032.Ed25519;
import org.pithmirror.format.Layout;
import org.pithmirror.json.JsonArray;
import org.pithmirror.json.JsonLiteral;
import org.pithmirror.json.JsonNumber;
import org.pithmirror.json.JsonObject;
import org.pithmirror.protocol.Event;
import org.pithmirror.protocol.EventLog;
import org.pithmirror.protocol.Merge;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Sha256;
import org.pithmirror.protocol.SigningKey;
import org.pithmirror.protocol.TextDigest;
import org.pithmirror.protocol.Timestamps;

/**
 * Signs documents of the registry's shape and size. Its key comes from a phrase that anyone can
 * read: never trust it for a real mirror.
 */
public final class SyntheticRegistry {
  private static final String CREATED_AT = "2026-06-01T09:00:00Z";
  private static final String LICENCE = "http://creativecommons.org/licenses/by/4.0/";
  private static final String BUILDER = "pith-mirror-synthetic-builder-v1";

  private final byte[] secret;
  private final byte[] publicKey = new byte[Ed25519.PUBLIC_KEY_SIZE];
  private final SigningKey key;

  public SyntheticRegistry(String phrase) {
    secret = Sha256.of(phrase.getBytes(UTF_8)).bytes();
    Ed25519.generatePublicKey(secret, 0, publicKey, 0);
    key = SigningKey.parse(phrase, Base64.getEncoder().encodeToString(publicKey)).orElseThrow();
  }

  public SigningKey key() {
    return key;
  }

  /** The lines that make a config trust this registry alone. */
  public String trustedKeysYaml() {
    return "trusted_keys:\n  - key_id: "
        + key.name()
        + "\n    public_key_b64: "
        + key.base64()
        + "\n";
  }

  /**
   * A bundle with the two events that real ones have.
   *
   * @param home the base URL that the bundle's hint and links give
   */
  public JsonObject bundle(Paper paper, String builtAt, String home) {
    JsonObject canonical = canonicalRecord(paper);
    JsonObject head = identity(canonical);
    PithId id = PithId.of(Sha256.ofJson(canonical));
    String number = head.text("pith_number");
    JsonObject creation =
        JsonObject.builder()
            .put("canonical_record", canonical)
            .put("canonical_sha256", head.text("canonical_sha256"))
            .put("receipt", receipt(canonical))
            .put("source_kind", "arxiv")
            .put("source_id", paper.arxivId())
            .put("source_version", paper.version())
            .put("attestation_state", "computed")
            .build();
    JsonObject snapshot =
        JsonObject.builder()
            .put("graph_snapshot", snapshot(paper, canonical))
            .put("verdict_id", JsonLiteral.NULL)
            .build();
    String bundleUrl = home + "/" + Layout.bundle(id);
    String stateUrl = home + "/" + Layout.state(id);
    String wellKnownUrl = home + "/" + Layout.wellKnownBundle(id);
    JsonObject hint =
        JsonObject.builder()
            .put("mirror_type", "https")
            .put("name", "Synthetic registry")
            .put("base_url", home)
            .put("bundle_url", bundleUrl)
            .put("state_url", stateUrl)
            .put("well_known_bundle_url", wellKnownUrl)
            .put("status", "primary")
            .build();
    return merge(
        head.with("bundle_type", "pith_open_graph_bundle")
            .with("bundle_version", "1.0")
            .with("source_aliases", aliases(paper, id))
            .with(
                "events",
                JsonArray.of(
                    List.of(
                        event(Event.RECORD_CREATED, number, creation),
                        event(Event.GRAPH_SNAPSHOT, number, snapshot))))
            .with("timestamp_proofs", JsonArray.EMPTY)
            .with("mirror_hints", JsonArray.of(List.of(hint)))
            .with(
                "public_keys",
                JsonArray.of(
                    List.of(
                        key.toJson()
                            .with("url", home + "/key.json")
                            .with(
                                "notes",
                                "Derived from a public phrase, for tests and benchmarks."))))
            .with("merge_version", Merge.VERSION)
            .with("built_at", builtAt)
            .with(
                "links",
                JsonObject.builder()
                    .put("resolver", home + "/pith/" + id)
                    .put("bundle", bundleUrl)
                    .put("state", stateUrl)
                    .put("well_known_bundle", wellKnownUrl)
                    .build()));
  }

  public JsonObject record(Paper paper) {
    return record(canonicalRecord(paper)).with("paper", paperBlock(paper));
  }

  /** A record with no {@code paper} block, around any canonical record. */
  public JsonObject record(JsonObject canonical) {
    return identity(canonical)
        .with("record_type", "pith_number_record")
        .with("schema_version", "1.0")
        .with("receipt", receipt(canonical));
  }

  public JsonObject event(String type, String number, JsonObject payload) {
    JsonObject signer =
        JsonObject.builder()
            .put("signer_id", "registry.invalid")
            .put("signer_type", "pith_registry")
            .put("key_id", key.name())
            .put("public_key_fingerprint", key.fingerprint())
            .build();
    return signEvent(
        JsonObject.builder()
            .put("event_type", type)
            .put("subject_pith_number", number)
            .put("target", "record")
            .put("payload", payload)
            .put("signer", signer)
            .put("created_at", CREATED_AT)
            .put("supersedes", List.of())
            .put("prev_event", JsonLiteral.NULL)
            .put("schema_version", "1.0")
            .build());
  }

  /** A finding in the envelope that the registry uses outside bundles. */
  public JsonObject shortEvent(int id, JsonObject payload) {
    Sha256 digest = Sha256.ofJson(payload);
    return JsonObject.builder()
        .put("event_id", id)
        .put("event_type", Event.INTEGRITY)
        .put("payload_sha256", digest.hex())
        .put("signature_b64", signature(digest, "").text("signature_b64"))
        .put("signing_key_id", key.name())
        .put("created_at", CREATED_AT)
        .put("payload", payload)
        .build();
  }

  /** Signs an event as it now stands. */
  public JsonObject signEvent(JsonObject event) {
    Sha256 digest = Sha256.ofJson(event.without("signature", "content_sha256", "event_id"));
    return event
        .with("signature", signature(digest, "open_graph_event_sha256_bytes"))
        .with("content_sha256", digest.hex())
        .with("event_id", "sha256:" + digest);
  }

  /** Gives a bundle the state of its events, all taken as valid, and signs it. */
  public JsonObject merge(JsonObject bundle) {
    List<Event> events =
        bundle.objects("events").stream()
            .map(
                json ->
                    new Event(
                        json.text("event_id"),
                        json.text("event_type"),
                        Timestamps.parse(json.text("created_at")).orElse(Instant.EPOCH),
                        key,
                        true,
                        json))
            .toList();
    return signWithState(bundle, Merge.state(bundle, EventLog.of(events, List.of())));
  }

  public JsonObject signWithState(JsonObject bundle, JsonObject state) {
    return sign(
        bundle.with(
            "state",
            state.with("state_sha256", Sha256.ofJson(state.without("state_sha256")).hex())));
  }

  /** Signs a bundle as it now stands. */
  public JsonObject sign(JsonObject bundle) {
    Sha256 digest = Sha256.ofJson(bundle.without("bundle_signature"));
    return bundle.with(
        "bundle_signature",
        signature(digest, "bundle_sha256_bytes").with("bundle_sha256", digest.hex()));
  }

  private JsonObject receipt(JsonObject canonical) {
    Sha256 digest = Sha256.ofJson(canonical);
    return signature(digest, "canonical_sha256_bytes")
        .with("kind", "pith_receipt")
        .with("builder_version", BUILDER)
        .with("receipt_version", "0.3")
        .with("canonical_sha256", digest.hex())
        .with("last_reissued_at", CREATED_AT)
        .with("first_computed_at", CREATED_AT);
  }

  private JsonObject signature(Sha256 digest, String signedMessage) {
    byte[] signature = new byte[Ed25519.SIGNATURE_SIZE];
    Ed25519.sign(secret, 0, publicKey, 0, digest.bytes(), 0, 32, signature, 0);
    return JsonObject.builder()
        .put("signature_status", "signed_v1")
        .put("algorithm", "ed25519")
        .put("key_id", key.name())
        .put("public_key_fingerprint", key.fingerprint())
        .put("signature_b64", Base64.getEncoder().encodeToString(signature))
        .put("signed_message", signedMessage)
        .put("signed_at", CREATED_AT)
        .build();
  }

  public static JsonObject canonicalRecord(Paper paper) {
    JsonObject source =
        JsonObject.builder()
            .put("id", paper.arxivId())
            .put("kind", "arxiv")
            .put("version", paper.version())
            .build();
    JsonObject metadata =
        JsonObject.builder()
            .put("license", LICENCE)
            .put("primary_cat", paper.categories().get(0))
            .put("submitted_at", paper.submittedAt())
            .put("cross_cats_sorted", crossLists(paper))
            .put("title_canon_sha256", TextDigest.of(paper.title()).hex())
            .put("abstract_canon_sha256", TextDigest.of(paper.abstractText()).hex())
            .build();
    return JsonObject.builder()
        .put("source", source)
        .put("metadata", metadata)
        .put("schema_version", "1.0")
        .build();
  }

  private static JsonObject identity(JsonObject canonical) {
    Sha256 digest = Sha256.ofJson(canonical);
    PithId id = PithId.of(digest);
    int year =
        Timestamps.parse(canonical.object("metadata").text("submitted_at"))
            .map(time -> Timestamps.date(time).getYear())
            .orElse(1970);
    return JsonObject.builder()
        .put("pith_number", id.number(year))
        .put("short_pith_number", "pith:" + id.shortForm())
        .put("canonical_record", canonical)
        .put("canonical_sha256", digest.hex())
        .put("source", canonical.object("source"))
        .build();
  }

  private static JsonObject paperBlock(Paper paper) {
    return JsonObject.builder()
        .put("title", paper.title())
        .put("license", LICENCE)
        .put("headline", "")
        .put("cross_cats", crossLists(paper))
        .put("primary_cat", paper.categories().get(0))
        .put("authors_text", paper.authors())
        .put("submitted_at", paper.submittedAt())
        .put("abstract_excerpt", paper.excerpt())
        .build();
  }

  private static JsonObject snapshot(Paper paper, JsonObject canonical) {
    JsonObject emptyBlock =
        JsonObject.builder()
            .put("count", 0)
            .put(
                "snapshot_sha256",
                Sha256.ofJson(JsonObject.EMPTY.with("payload", JsonArray.EMPTY)).hex())
            .build();
    JsonObject.Builder verdict = JsonObject.builder();
    Stream.of(
            "id",
            "model_set",
            "created_at",
            "strongest_claim",
            "one_line_summary",
            "pipeline_version",
            "weakest_assumption",
            "pith_extraction_headline")
        .forEach(field -> verdict.put(field, JsonLiteral.NULL));
    JsonObject severities =
        JsonObject.builder()
            .put("advisory", 0)
            .put("critical", 0)
            .put("by_detector", JsonObject.EMPTY)
            .put("informational", 0)
            .build();
    return JsonObject.builder()
        .put("paper", paperBlock(paper))
        .put("claims", emptyBlock.with("items", JsonArray.EMPTY))
        .put("source", canonical.object("source"))
        .put("verdict", verdict.build())
        .put(
            "integrity",
            emptyBlock
                .with("clean", JsonLiteral.TRUE)
                .with("summary", severities)
                .with("endpoint", "/pith/" + paper.arxivId() + "/integrity.json")
                .with("findings", JsonArray.EMPTY)
                .with("available", JsonLiteral.TRUE)
                .with("detectors_run", JsonArray.EMPTY))
        .put(
            "references",
            emptyBlock
                .with("sample", JsonArray.EMPTY)
                .with("resolved_work", JsonNumber.of(0))
                .with("internal_anchors", JsonNumber.of(0)))
        .put("formal_canon", emptyBlock)
        .put("author_claims", emptyBlock.with("strong_count", JsonNumber.of(0)))
        .put("builder_version", BUILDER)
        .build();
  }

  private static JsonArray aliases(Paper paper, PithId id) {
    return JsonArray.of(
        List.of(
            alias("arxiv", paper.arxivId()),
            alias("arxiv_version", paper.arxivId() + "v" + paper.version()),
            alias("doi", "10.48550/arxiv." + paper.arxivId()),
            alias("pith_short_12", id.text().substring(0, 12)),
            alias("pith_short_16", id.text().substring(0, 16)),
            alias("pith_short_8", id.shortForm())));
  }

  private static JsonObject alias(String kind, String value) {
    return JsonObject.builder()
        .put("alias_kind", kind)
        .put("alias_value", value)
        .put("created_at", CREATED_AT)
        .build();
  }

  private static JsonArray crossLists(Paper paper) {
    return JsonArray.ofStrings(paper.categories().stream().skip(1).sorted().toList());
  }
}
