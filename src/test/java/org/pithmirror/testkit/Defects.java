package org.pithmirror.testkit;

import static org.pithmirror.testkit.Documents.EARLY;
import static org.pithmirror.testkit.Documents.HOME;
import static org.pithmirror.testkit.Documents.REGISTRY;
import static org.pithmirror.testkit.Documents.STRANGER;
import static org.pithmirror.testkit.Documents.append;
import static org.pithmirror.testkit.Documents.bundle;
import static org.pithmirror.testkit.Documents.editEvent;
import static org.pithmirror.testkit.Documents.id;
import static org.pithmirror.testkit.Documents.number;
import static org.pithmirror.testkit.Documents.paper;
import static org.pithmirror.testkit.Documents.set;
import static org.pithmirror.testkit.Documents.tampered;
import static org.pithmirror.testkit.Documents.withEvent;
import static org.pithmirror.testkit.Documents.withStrangersKey;

import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import org.pithmirror.json.JsonArray;
import org.pithmirror.json.JsonLiteral;
import org.pithmirror.json.JsonNumber;
import org.pithmirror.json.JsonObject;
import org.pithmirror.protocol.Code;

/**
 * A document for each rejection and each warning, with that one defect. The Java and the browser
 * verifier both face them.
 */
public final class Defects {
  private static final JsonObject BUNDLE = bundle(1);
  private static final JsonObject RECORD = REGISTRY.record(paper(1));
  private static final JsonObject CANONICAL = BUNDLE.object("canonical_record");
  private static final JsonObject OTHER = bundle(2);
  private static final String TEXT = BUNDLE.toString();
  private static final String ZEROS = "0".repeat(64);
  private static final String WRONG_SIGNATURE =
      OTHER.object("bundle_signature").text("signature_b64");

  private Defects() {}

  public record Case(String name, Code code, String text) {
    @Override
    public String toString() {
      return name;
    }
  }

  private static Case of(String name, Code code, Object document) {
    return new Case(name, code, document.toString());
  }

  public static List<Case> rejections() {
    String signature = BUNDLE.object("bundle_signature").text("signature_b64");
    JsonObject state = BUNDLE.object("state");
    JsonObject forged = STRANGER.bundle(paper(1), EARLY, HOME);
    JsonObject creation = BUNDLE.objects("events").get(0);
    JsonObject posing = creation.without("signature", "content_sha256", "event_id");
    return List.of(
        of("empty", Code.EMPTY_FILE, " \n"),
        of("login page", Code.HTML_PAGE, "\n<!doctype html><title>Sign in</title>"),
        of("server's detail", Code.SERVER_ERROR, "{\"detail\":\"Not Found\"}"),
        of("server's error", Code.SERVER_ERROR, "{\"error\":{\"code\":500}}"),
        of("cut short", Code.TRUNCATED, TEXT.substring(0, 5000)),
        of("not JSON", Code.INVALID_JSON, TEXT.replaceFirst(":", "=")),
        of("trailing comma", Code.INVALID_JSON, TEXT.substring(0, TEXT.length() - 1) + ",}"),
        of("repeated key", Code.DUPLICATE_KEY, "{\"built_at\":\"x\"," + TEXT.substring(1)),
        of(
            "repeated key, escaped",
            Code.DUPLICATE_KEY,
            "{\"\\u0062uilt_at\":\"" + EARLY + "\"," + TEXT.substring(1)),
        of("trailing data", Code.TRAILING_DATA, TEXT + "{}"),
        of(
            "lone surrogate",
            Code.LONE_SURROGATE,
            "{\"x\":\"\\ud800\"," + RECORD.toString().substring(1)),
        of(
            "overflowing number",
            Code.NON_FINITE_NUMBER,
            "{\"x\":1e999," + RECORD.toString().substring(1)),
        of("NaN", Code.NON_FINITE_NUMBER, "{\"x\":NaN," + RECORD.toString().substring(1)),
        of(
            "too deep",
            Code.TOO_DEEP,
            "{\"x\":" + "[".repeat(200) + "]".repeat(200) + "," + RECORD.toString().substring(1)),
        of(
            "too many values",
            Code.TOO_LARGE,
            "{\"x\":[" + "0,".repeat(200_000) + "0]," + TEXT.substring(1)),
        of(
            "too many events",
            Code.TOO_LARGE,
            BUNDLE.with("events", JsonArray.of(Collections.nCopies(5001, JsonObject.EMPTY)))),
        of("padded record", Code.TOO_LARGE, RECORD.with("x", "x".repeat(512 * 1024))),
        of(
            "record that grows when written",
            Code.TOO_LARGE,
            "{\"x\":[" + "1e15,".repeat(30_000) + "0]," + RECORD.toString().substring(1)),
        of("zip", Code.ARCHIVE, "PK\3\4"),
        of("tar", Code.ARCHIVE, "a.json" + "\0".repeat(251) + "ustar\0"),
        of("array", Code.BUNDLE_ARRAY, "[" + TEXT + "]"),
        of("unknown type", Code.UNKNOWN_TYPE, REGISTRY.sign(BUNDLE.with("bundle_type", "other"))),
        of(
            "bundle version",
            Code.UNKNOWN_VERSION,
            REGISTRY.sign(BUNDLE.with("bundle_version", "10.0"))),
        of(
            "state version",
            Code.UNKNOWN_VERSION,
            REGISTRY.signWithState(BUNDLE, state.with("state_version", "2.0"))),
        of("record version", Code.UNKNOWN_VERSION, RECORD.with("schema_version", "2.0")),
        of(
            "canonical version",
            Code.UNKNOWN_VERSION,
            REGISTRY.record(CANONICAL.with("schema_version", "2.0"))),
        of("algorithm", Code.UNKNOWN_ALGORITHM, set(BUNDLE, "bundle_signature/algorithm", "none")),
        of("receipt algorithm", Code.UNKNOWN_ALGORITHM, set(RECORD, "receipt/algorithm", "rsa")),
        of("no state", Code.MALFORMED_DOCUMENT, REGISTRY.sign(BUNDLE.without("state"))),
        of(
            "built_at",
            Code.MALFORMED_DOCUMENT,
            REGISTRY.sign(BUNDLE.with("built_at", "yesterday"))),
        of(
            "an event posing as a record",
            Code.MALFORMED_CANONICAL_RECORD,
            REGISTRY.record(posing).with("receipt", creation.object("signature"))),
        of(
            "no title digest",
            Code.MALFORMED_CANONICAL_RECORD,
            REGISTRY.record(
                CANONICAL.with(
                    "metadata", CANONICAL.object("metadata").without("title_canon_sha256")))),
        of("no signature", Code.MALFORMED_SIGNATURE, BUNDLE.without("bundle_signature")),
        of(
            "65-byte signature",
            Code.MALFORMED_SIGNATURE,
            set(
                BUNDLE,
                "bundle_signature/signature_b64",
                Base64.getEncoder()
                    .encodeToString(Arrays.copyOf(Base64.getDecoder().decode(signature), 65)))),
        of(
            "unpadded signature",
            Code.MALFORMED_SIGNATURE,
            set(BUNDLE, "bundle_signature/signature_b64", signature.replace("=", ""))),
        of(
            "canonical digest",
            Code.CANONICAL_DIGEST_MISMATCH,
            set(RECORD, "canonical_record/metadata/primary_cat", "cs.AI")),
        of(
            "state digest",
            Code.STATE_DIGEST_MISMATCH,
            REGISTRY.sign(set(BUNDLE, "state/state_sha256", ZEROS))),
        of("bundle digest", Code.BUNDLE_DIGEST_MISMATCH, tampered(BUNDLE)),
        of(
            "bundle signature",
            Code.BAD_BUNDLE_SIGNATURE,
            set(BUNDLE, "bundle_signature/signature_b64", WRONG_SIGNATURE)),
        of(
            "forgery that names the trusted key",
            Code.BAD_BUNDLE_SIGNATURE,
            set(forged, "bundle_signature/public_key_fingerprint", REGISTRY.key().fingerprint())),
        of(
            "forgery that carries its key",
            Code.UNTRUSTED_BUNDLE_SIGNATURE,
            set(forged, "bundle_signature/key_id", REGISTRY.key().name())),
        of(
            "receipt in a record",
            Code.BAD_RECEIPT,
            set(RECORD, "receipt/signature_b64", WRONG_SIGNATURE)),
        of(
            "receipt in a bundle",
            Code.BAD_RECEIPT,
            editEvent(BUNDLE, 0, "payload/receipt/signature_b64", WRONG_SIGNATURE)),
        of("stranger's record", Code.UNTRUSTED_RECEIPT, STRANGER.record(paper(1))),
        of(
            "stranger's receipt in a bundle",
            Code.UNTRUSTED_RECEIPT,
            editEvent(
                withStrangersKey(BUNDLE),
                0,
                "payload/receipt",
                STRANGER.record(paper(1)).object("receipt"))),
        of(
            "no record_created",
            Code.NO_RECORD_CREATED,
            REGISTRY.merge(
                BUNDLE.with("events", JsonArray.of(BUNDLE.array("events").subList(1, 2))))),
        of(
            "stranger's record_created",
            Code.NO_RECORD_CREATED,
            REGISTRY.merge(
                set(
                    withStrangersKey(BUNDLE),
                    "events/0",
                    STRANGER.event("record_created", number(BUNDLE), creation.object("payload"))))),
        of("number", Code.NUMBER_MISMATCH, RECORD.with("pith_number", number(OTHER))),
        of("year", Code.YEAR_MISMATCH, RECORD.with("pith_number", "pith:1999:" + id(RECORD))),
        of(
            "short number",
            Code.SHORT_NUMBER_MISMATCH,
            RECORD.with("short_pith_number", "pith:AAAAAAAA")),
        of("source", Code.SOURCE_MISMATCH, set(RECORD, "source/version", JsonNumber.of(2))),
        of("source of another type", Code.SOURCE_MISMATCH, RECORD.with("source", "2401.00001")),
        of(
            "record_created payload",
            Code.RECORD_CREATED_MISMATCH,
            editEvent(BUNDLE, 0, "payload/source_id", "2401.99999")),
        of(
            "state's number",
            Code.STATE_CONTRADICTION,
            REGISTRY.signWithState(BUNDLE, state.with("pith_number", number(OTHER)))),
        of(
            "state's record",
            Code.STATE_CONTRADICTION,
            REGISTRY.signWithState(
                BUNDLE, set(state, "current/canonical_record", OTHER.object("canonical_record")))),
        of("record's title", Code.TITLE_MISMATCH, set(RECORD, "paper/title", "Forged")));
  }

  public static List<Case> warnings() {
    JsonObject anchor = REGISTRY.event("timestamp_anchor", number(BUNDLE), JsonObject.EMPTY);
    JsonObject strangers = STRANGER.event("author_attestation", number(BUNDLE), JsonObject.EMPTY);
    JsonObject finding = JsonObject.EMPTY.with("arxiv_id", "2401.00001");
    JsonObject snapshot = BUNDLE.objects("events").get(1).object("payload");
    return List.of(
        of("state differs", Code.MERGE_MISMATCH, REGISTRY.sign(append(BUNDLE, "events", anchor))),
        of(
            "merge version",
            Code.UNKNOWN_MERGE_VERSION,
            REGISTRY.sign(BUNDLE.with("merge_version", "v9"))),
        of("altered event", Code.INVALID_EVENT, withEvent(BUNDLE, anchor.with("target", "other"))),
        of(
            "event's signature",
            Code.INVALID_EVENT,
            withEvent(BUNDLE, set(anchor, "signature/signature_b64", WRONG_SIGNATURE))),
        of("event by an unknown key", Code.INVALID_EVENT, withEvent(BUNDLE, strangers)),
        of(
            "signer names another key",
            Code.INVALID_EVENT,
            withEvent(withStrangersKey(BUNDLE), STRANGER.signEvent(anchor))),
        of(
            "stranger's snapshot",
            Code.INVALID_EVENT,
            withEvent(
                withStrangersKey(BUNDLE),
                STRANGER.event(
                    "graph_snapshot",
                    number(BUNDLE),
                    set(snapshot, "graph_snapshot/paper/title", "Forged")))),
        of(
            "event that is no object",
            Code.INVALID_EVENT,
            REGISTRY.sign(append(BUNDLE, "events", JsonLiteral.NULL))),
        of(
            "altered short event",
            Code.INVALID_EVENT,
            REGISTRY.sign(
                append(
                    BUNDLE,
                    "events",
                    set(REGISTRY.shortEvent(1, finding), "payload/note", "Forged")))),
        of(
            "stranger's short event",
            Code.INVALID_EVENT,
            REGISTRY.sign(
                append(withStrangersKey(BUNDLE), "events", STRANGER.shortEvent(1, finding)))),
        of(
            "short event of another paper",
            Code.FOREIGN_EVENT,
            REGISTRY.sign(
                append(
                    BUNDLE,
                    "events",
                    REGISTRY.shortEvent(1, finding.with("arxiv_id", "2401.00002"))))),
        of("stray field", Code.UNSIGNED_DATA, set(BUNDLE, "bundle_signature/note", "Forged")),
        of(
            "padded status",
            Code.UNSIGNED_DATA,
            set(BUNDLE, "bundle_signature/signature_status", "Forged")),
        of(
            "other message",
            Code.UNSIGNED_DATA,
            set(BUNDLE, "bundle_signature/signed_message", "Forged")),
        of("no time", Code.UNSIGNED_DATA, set(BUNDLE, "bundle_signature/signed_at", "Forged")),
        of("other key id", Code.SIGNER_MISMATCH, set(BUNDLE, "bundle_signature/key_id", "Forged")),
        of(
            "other fingerprint",
            Code.SIGNER_MISMATCH,
            set(BUNDLE, "bundle_signature/public_key_fingerprint", "Forged")),
        of(
            "another subject",
            Code.FOREIGN_EVENT,
            withEvent(BUNDLE, OTHER.objects("events").get(1))),
        of(
            "equivocation",
            Code.EQUIVOCATION,
            REGISTRY.merge(
                set(
                    BUNDLE,
                    "state/equivocations",
                    JsonArray.ofStrings(List.of("sha256:" + ZEROS))))),
        of(
            "bundle's title",
            Code.TITLE_UNCONFIRMED,
            editEvent(BUNDLE, 1, "payload/graph_snapshot/paper/title", "Retitled")),
        of(
            "record's title outside ASCII",
            Code.TITLE_UNCONFIRMED,
            set(RECORD, "paper/title", "Forg\u00e9d")));
  }
}
