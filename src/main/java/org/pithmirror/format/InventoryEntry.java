package org.pithmirror.format;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pithmirror.json.Json;
import org.pithmirror.json.JsonArray;
import org.pithmirror.json.JsonObject;
import org.pithmirror.protocol.PaperRef;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Summary;

/**
 * What an inventory says of one bundle or record.
 *
 * @param attachments earlier bundles and the arXiv file.
 * @param subject lets {@code sync} apply {@code select} and {@code exclude} before it downloads;
 *     optional
 */
public record InventoryEntry(Item document, List<Item> attachments, @Nullable Subject subject) {
  /** The source is known only by its arXiv id, which is empty for a paper that has none. */
  public record Subject(PaperRef source, int year, List<String> categories) {
    public static Subject of(Summary summary) {
      String paper = summary.source().arxivId();
      return new Subject(
          new PaperRef("arxiv", paper, summary.source().version(), paper),
          summary.year(),
          summary.categories());
    }
  }

  /** Room for a thousand earlier bundles. */
  public static final int MAX_BYTES = 256 * 1024;

  /** Empty where the entry gives no year. */
  public String number() {
    return subject == null ? "" : id().number(subject.year());
  }

  public PithId id() {
    return document.id();
  }

  /** The document, and then its attachments. */
  public List<Item> items() {
    List<Item> items = new ArrayList<>(List.of(document));
    items.addAll(attachments);
    return items;
  }

  public JsonObject toJson() {
    JsonObject.Builder json =
        JsonObject.builder().put("id", id().text()).put("kind", document.role().id());
    document.writeTo(json);
    if (subject != null) {
      json.putUnlessEmpty("arxiv_id", subject.source().arxivId())
          .put("version", subject.source().version())
          .put("year", subject.year())
          .put("categories", JsonArray.ofStrings(subject.categories()));
    }
    List<JsonObject> history = new ArrayList<>();
    for (Item item : attachments) {
      JsonObject.Builder fields = JsonObject.builder();
      item.writeTo(fields);
      if (item.role() == Item.Role.ARXIV) {
        json.put("arxiv", fields.build());
      } else {
        history.add(fields.build());
      }
    }
    return (history.isEmpty() ? json : json.put("history", history)).build();
  }

  /** Empty if the entry is malformed. */
  public static Optional<InventoryEntry> parse(Json item) {
    if (!(item instanceof JsonObject json) || !PithId.isValid(json.text("id"))) {
      return Optional.empty();
    }
    PithId id = new PithId(json.text("id"));
    Optional<Item> document =
        Item.Role.parse(json.text("kind"))
            .filter(Item.Role::isCounted)
            .flatMap(role -> Item.parse(id, role, json));
    List<Optional<Item>> attachments = new ArrayList<>();
    json.objects("history")
        .forEach(earlier -> attachments.add(Item.parse(id, Item.Role.HISTORY, earlier)));
    if (json.has("arxiv")) {
      attachments.add(Item.parse(id, Item.Role.ARXIV, json.object("arxiv")));
    }
    if (attachments.contains(Optional.<Item>empty())) {
      return Optional.empty();
    }
    Subject subject =
        json.has("year") && json.has("categories")
            ? new Subject(
                PaperRef.of(
                    "arxiv",
                    json.text(json.has("arxiv_id") ? "arxiv_id" : "arxiv_paper"),
                    json.integer("version", 0)),
                json.integer("year", 0),
                json.strings("categories"))
            : null;
    return document.map(
        found ->
            new InventoryEntry(
                found, attachments.stream().map(Optional::orElseThrow).toList(), subject));
  }
}
