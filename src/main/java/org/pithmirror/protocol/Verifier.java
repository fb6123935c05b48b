package org.pithmirror.protocol;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.pithmirror.json.Json;
import org.pithmirror.json.JsonArray;
import org.pithmirror.json.JsonException;
import org.pithmirror.json.JsonObject;
import org.pithmirror.json.JsonReader;
import org.pithmirror.json.SavedText;

/**
 * Decides what some bytes are, and whether the trusted keys vouch for them. Safe to share between
 * threads.
 */
public final class Verifier {
  public static final int MAX_BYTES = Limits.BYTES;

  /** The verdict on more than {@link #MAX_BYTES}, for a caller that need not read them. */
  public static final Outcome.Rejected TOO_LARGE =
      new Outcome.Rejected(Code.TOO_LARGE, "the file is over " + (MAX_BYTES >> 20) + " MiB");

  private static final String BUNDLE_TYPE = "pith_open_graph_bundle";
  private static final String RECORD_TYPE = "pith_number_record";
  private static final Pattern NUMBER = Pattern.compile("pith:\\d{4}:[A-Z2-7]{26}");

  private final TrustedKeys trusted;

  public Verifier(List<SigningKey> trustedKeys) {
    this.trusted = new TrustedKeys(List.copyOf(trustedKeys));
  }

  public Outcome verify(byte[] bytes) {
    if (isArchive(bytes)) {
      return new Outcome.Rejected(Code.ARCHIVE, "this is a zip, gzip or tar archive, and not JSON");
    }
    if (bytes.length > MAX_BYTES) {
      return TOO_LARGE;
    }
    return Limits.inTurn(bytes, this::read);
  }

  private Outcome read(byte[] bytes) {
    int first = SavedText.firstCharacter(bytes);
    if (first < 0) {
      return new Outcome.Rejected(Code.EMPTY_FILE, "the file is empty");
    }
    if (first == '<') {
      return new Outcome.Rejected(
          Code.HTML_PAGE, "this is an HTML page, such as a login or error page, and not JSON");
    }
    Json json;
    try {
      json = JsonReader.read(bytes);
    } catch (JsonException e) {
      return new Outcome.Rejected(codeOf(e.fault()), e.reason());
    }
    if (json instanceof JsonArray array
        && array.items().stream().anyMatch(Verifier::claimsToBeDocument)) {
      return new Outcome.Rejected(Code.BUNDLE_ARRAY, "this is an array of documents");
    }
    JsonObject object = json instanceof JsonObject given ? given : JsonObject.EMPTY;
    try {
      return verify(object);
    } catch (RejectionException e) {
      String claimed = object.text("pith_number");
      return new Outcome.Rejected(
          RewrittenNumbers.explain(e.problem(), object),
          NUMBER.matcher(claimed).matches() ? claimed : "");
    }
  }

  private Outcome verify(JsonObject object) throws RejectionException {
    if (object.text("bundle_type").equals(BUNDLE_TYPE)) {
      return new BundleChecks(object, trusted).verify();
    }
    if (object.text("record_type").equals(RECORD_TYPE)) {
      return RecordChecks.verify(object, trusted);
    }
    Optional<ArxivFile> arxiv = ArxivFile.parse(object);
    if (arxiv.isPresent()) {
      Limits.requireSize("the arXiv file", arxiv.get().bytes().length, Limits.UNSIGNED_BYTES);
      return new Outcome.Arxiv(arxiv.get());
    }
    if (claimsToBeDocument(object)) {
      throw new RejectionException(
          Code.UNKNOWN_TYPE,
          "this has a pith_number and a canonical_record, but its type is "
              + Problem.quote(
                  object.getOrNull(object.has("record_type") ? "record_type" : "bundle_type")));
    }
    if (object.has("detail") || object.has("error")) {
      throw new RejectionException(
          Code.SERVER_ERROR,
          "this is a server's error: "
              + Problem.quote(object.getOrNull(object.has("detail") ? "detail" : "error")));
    }
    return new Outcome.Skipped(Code.NOT_A_DOCUMENT, "JSON that is neither a bundle nor a record");
  }

  /** The first 512 bytes are enough. No JSON text has any of these marks. */
  public static boolean isArchive(byte[] bytes) {
    String start = new String(bytes, 0, Math.min(bytes.length, 265), ISO_8859_1);
    return start.startsWith("PK\3\4")
        || start.startsWith("PK\5\6")
        || start.startsWith("\u001f\u008b")
        || start.startsWith("ustar\0", 257)
        || start.startsWith("ustar  \0", 257);
  }

  private static boolean claimsToBeDocument(Json value) {
    return value instanceof JsonObject object
        && (object.text("bundle_type").equals(BUNDLE_TYPE)
            || object.text("record_type").equals(RECORD_TYPE)
            || (object.has("pith_number") && object.has("canonical_record")));
  }

  private static Code codeOf(JsonException.Fault fault) {
    return switch (fault) {
      case ENCODING -> Code.INVALID_ENCODING;
      case SYNTAX -> Code.INVALID_JSON;
      case TRUNCATED -> Code.TRUNCATED;
      case DUPLICATE_KEY -> Code.DUPLICATE_KEY;
      case TRAILING_DATA -> Code.TRAILING_DATA;
      case LONE_SURROGATE -> Code.LONE_SURROGATE;
      case NON_FINITE -> Code.NON_FINITE_NUMBER;
      case TOO_DEEP -> Code.TOO_DEEP;
      case TOO_LARGE -> Code.TOO_LARGE;
    };
  }
}
