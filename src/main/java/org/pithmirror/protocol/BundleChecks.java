package org.pithmirror.protocol;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.pithmirror.json.Json;
import org.pithmirror.json.JsonArray;
import org.pithmirror.json.JsonObject;
import org.pithmirror.json.JsonString;
import org.pithmirror.json.JsonWriter;

/** The rules for one bundle, in the order in which they are applied. */
final class BundleChecks {
  private final JsonObject bundle;
  private final JsonObject state;
  private final TrustedKeys trusted;
  private final Findings findings = new Findings();

  BundleChecks(JsonObject bundle, TrustedKeys trusted) {
    this.bundle = bundle;
    this.state = bundle.object("state");
    this.trusted = trusted;
  }

  VerifiedBundle verify() throws RejectionException {
    Fields.requireKnownVersion(bundle, "bundle_version");
    Fields.require(bundle, "bundle_version", "events", "state", "built_at");
    Limits.requireCount("events", bundle.array("events").size());
    Limits.requireCount("public keys", bundle.array("public_keys").size());
    CanonicalRecord canonical = CanonicalRecord.of(bundle);
    canonical.checkClaimsOf(bundle, findings);
    state.object("current").rememberCanonical();
    bundle.objects("events").forEach(event -> event.object("payload").rememberCanonical());

    checkStateDigest();
    SigningKey bundleKey = checkSignature();
    Instant builtAt = Fields.time(bundle, "built_at", Code.MALFORMED_DOCUMENT);
    EventLog events = new EventChecks(bundle, canonical, trusted).check(findings);
    SigningKey receiptKey = checkCreation(events, canonical);
    checkStateSubject(canonical);
    checkMerge(events);
    JsonObject paper = events.snapshot().object("paper");
    checkTitle(paper.text("title"), canonical);

    SignatureBlock block = SignatureBlock.of(bundle, bundleKey, findings);
    JsonObject published = bundle.with("bundle_signature", block.json());
    state.rememberCompact();
    byte[] bytes = JsonWriter.compact(published);
    Limits.requireSize("the bundle as published", bytes.length, Limits.BYTES);
    Summary summary =
        new Summary(
            Kind.BUNDLE,
            canonical.id(),
            canonical.year(),
            Clip.source(canonical.source()),
            canonical.submittedAt(),
            Clip.categories(canonical.categories()),
            Clip.title(paper.text("title")),
            Clip.authors(paper.text("authors_text")),
            Details.ofBundle(events),
            builtAt,
            bytes.length,
            Sha256.of(bytes),
            contentDigest(),
            bundleKey.fingerprint(),
            findings.verdicts(),
            Clip.warnings(findings.warnings()),
            block.flaws());
    return new VerifiedBundle(published, bytes, canonical, receiptKey, bundleKey, events, summary);
  }

  private void checkStateDigest() throws RejectionException {
    Fields.requireKnownVersion(state, "state_version");
    Sha256 digest = Sha256.ofJson(state.without("state_sha256"));
    Fields.requireDigest(state, "state_sha256", digest, Code.STATE_DIGEST_MISMATCH);
    findings.pass(Check.STATE_DIGEST);
  }

  private SigningKey checkSignature() throws RejectionException {
    if (!(bundle.get("bundle_signature") instanceof JsonObject block)) {
      throw new RejectionException(Code.MALFORMED_SIGNATURE, "the bundle signature is missing");
    }
    Sha256 digest = Sha256.ofJson(bundle.without("bundle_signature"));
    Fields.requireDigest(block, "bundle_sha256", digest, Code.BUNDLE_DIGEST_MISMATCH);
    SigningKey key =
        trusted.signerOf(
            block,
            digest,
            "the bundle signature",
            Code.BAD_BUNDLE_SIGNATURE,
            Code.UNTRUSTED_BUNDLE_SIGNATURE);
    findings.pass(Check.BUNDLE_SIGNATURE);
    return key;
  }

  private SigningKey checkCreation(EventLog events, CanonicalRecord canonical)
      throws RejectionException {
    SigningKey receiptKey = null;
    for (Event event : events.valid()) {
      if (event.type().equals(Event.RECORD_CREATED)) {
        canonical.checkCreationPayload(
            event.payload(), "the record_created event's ", Code.RECORD_CREATED_MISMATCH);
        receiptKey = trusted.signerOfReceipt(event.payload().object("receipt"), canonical);
      }
    }
    if (receiptKey == null) {
      String cause =
          findings.warnings().isEmpty() ? "" : " (" + findings.warnings().get(0).message() + ")";
      throw new RejectionException(
          Code.NO_RECORD_CREATED, "the bundle has no valid record_created event" + cause);
    }
    findings.pass(Check.RECEIPT);
    return receiptKey;
  }

  private void checkStateSubject(CanonicalRecord canonical) throws RejectionException {
    JsonObject current = state.object("current");
    Fields.requireAgreement(
        state,
        "the state's ",
        "pith_number",
        new JsonString(canonical.number()),
        Code.STATE_CONTRADICTION);
    Fields.requireAgreement(
        current, "the state's ", "canonical_record", canonical.json(), Code.STATE_CONTRADICTION);
    canonical.checkCreationPayload(
        current.object(Event.RECORD_CREATED).object("payload"),
        "the state's record_created ",
        Code.STATE_CONTRADICTION);
  }

  private void checkMerge(EventLog events) {
    if (!bundle.text("merge_version").equals(Merge.VERSION)) {
      findings.relay(
          Code.UNKNOWN_MERGE_VERSION,
          "the state was not recomputed, because merge_version "
              + Problem.quote(bundle.getOrNull("merge_version"))
              + " is unknown");
    } else if (Merge.gives(state.without("state_sha256"), bundle, events)) {
      findings.pass(Check.MERGE);
    } else {
      findings.warn(
          Check.MERGE,
          Code.MERGE_MISMATCH,
          "the signed state differs from the state that the valid events give");
    }
    List<Json> equivocations = state.array("equivocations");
    int count = Math.max(equivocations.size(), state.integer("equivocation_count", 0));
    if (count > 0) {
      findings.relay(
          Code.EQUIVOCATION,
          "the signed state reports conflicting events ("
              + count
              + "): "
              + Problem.quote(JsonArray.of(equivocations)));
    }
  }

  private void checkTitle(String title, CanonicalRecord canonical) {
    if (title.isEmpty()) {
      return;
    }
    if (TextDigest.of(title).hex().equals(canonical.titleDigest())) {
      findings.pass(Check.TITLE);
    } else {
      findings.warn(
          Check.TITLE,
          Code.TITLE_UNCONFIRMED,
          "the title in the signed snapshot does not match the title digest in the canonical"
              + " record");
    }
  }

  /**
   * Leaves out what changes when the registry signs the same events again. A receipt stays: event
   * ids cover it.
   */
  private Sha256 contentDigest() {
    List<Json> unsigned = new ArrayList<>();
    for (Json item : bundle.array("events")) {
      unsigned.add(item instanceof JsonObject event ? event.without("signature") : item);
    }
    return Sha256.ofJson(
        bundle.without("built_at", "bundle_signature").with("events", new JsonArray(unsigned)));
  }
}
