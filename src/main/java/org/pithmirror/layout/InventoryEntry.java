package org.pithmirror.layout;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pithmirror.json.Json;
import org.pithmirror.json.JsonArray;
import org.pithmirror.json.JsonObject;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Sha256;
import org.pithmirror.protocol.Source;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Timestamps;

/**
 * What an inventory says of one document. Read from another mirror, it is a claim and not a fact.
 *
 * @param builtAt the epoch for a record
 * @param contentDigest for a record, the same as {@code sha256}
 * @param subject lets {@code sync} apply {@code select} and {@code exclude} before it downloads;
 *     optional
 */
public record InventoryEntry(
    DocumentRef ref,
    int size,
    Sha256 sha256,
    Instant builtAt,
    Sha256 contentDigest,
    @Nullable Subject subject) {
  /** The source is known only by its arXiv id, which is empty for a paper that has none. */
  public record Subject(Source source, int year, List<String> categories) {}

  public static InventoryEntry of(Summary summary) {
    return new InventoryEntry(
        DocumentRef.of(summary),
        summary.size(),
        summary.sha256(),
        summary.builtAt(),
        summary.contentDigest(),
        new Subject(
            Source.of("arxiv", summary.source().arxivId(), summary.source().version()),
            summary.year(),
            summary.categories()));
  }

  public JsonObject toJson() {
    JsonObject.Builder json =
        JsonObject.builder()
            .put("id", ref.id().text())
            .put("kind", ref.kind().id())
            .put("size", size)
            .put("sha256", sha256.hex());
    if (ref.kind() == Kind.BUNDLE) {
      json.put("built_at", builtAt.toString()).put("content_sha256", contentDigest.hex());
    }
    if (subject != null) {
      json.putUnlessEmpty("arxiv_id", subject.source().arxivId())
          .put("version", subject.source().version())
          .put("year", subject.year())
          .put("categories", JsonArray.ofStrings(subject.categories()));
    }
    return json.build();
  }

  /**
   * Empty if the entry is malformed. Paths are derived from the ID, so an entry cannot name one.
   */
  public static Optional<InventoryEntry> parse(Json item) {
    if (!(item instanceof JsonObject json)
        || !PithId.isValid(json.text("id"))
        || json.integer("size", -1) < 0) {
      return Optional.empty();
    }
    boolean isBundle = json.text("kind").equals(Kind.BUNDLE.id());
    Optional<Sha256> sha256 = Sha256.parse(json.text("sha256"));
    Optional<Sha256> content = isBundle ? Sha256.parse(json.text("content_sha256")) : sha256;
    Optional<Instant> builtAt =
        isBundle ? Timestamps.parse(json.text("built_at")) : Optional.of(Instant.EPOCH);
    if (sha256.isEmpty()
        || content.isEmpty()
        || builtAt.isEmpty()
        || !(isBundle || json.text("kind").equals(Kind.RECORD.id()))) {
      return Optional.empty();
    }
    Subject subject =
        json.has("year") && json.has("categories")
            ? new Subject(
                Source.of("arxiv", json.text("arxiv_id"), json.integer("version", 0)),
                json.integer("year", 0),
                List.copyOf(json.strings("categories").stream().map(String::intern).toList()))
            : null;
    return Optional.of(
        new InventoryEntry(
            new DocumentRef(new PithId(json.text("id")), isBundle ? Kind.BUNDLE : Kind.RECORD),
            json.integer("size", 0),
            sha256.get(),
            builtAt.get(),
            content.get(),
            subject));
  }
}
