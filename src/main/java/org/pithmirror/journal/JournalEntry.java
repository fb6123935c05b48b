package org.pithmirror.journal;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.NoSuchElementException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pithmirror.format.Item;
import org.pithmirror.json.Json;
import org.pithmirror.json.JsonException;
import org.pithmirror.json.JsonLiteral;
import org.pithmirror.json.JsonObject;
import org.pithmirror.json.JsonReader;
import org.pithmirror.json.JsonWriter;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Sha256;
import org.pithmirror.protocol.Timestamps;

/**
 * One link of the journal. It names files by ID and digest alone, so a takedown leaves no content.
 *
 * @param previous the digest of the bytes of the entry before; absent in the first
 * @param inventory the digest of the inventory's index, once this checkpoint's changes are all made
 * @param count of the bundles and records held after this entry
 * @param continues whether the checkpoint had more changes than one entry takes
 * @param signer the fingerprint of the operator's key; empty in an unsigned entry
 */
public record JournalEntry(
    int sequence,
    Instant date,
    @Nullable Sha256 previous,
    Sha256 inventory,
    long count,
    List<Change> changes,
    boolean continues,
    String signer) {
  public static final int MAX_CHANGES = 2000;

  /** Twice what the most changes take. */
  public static final int MAX_BYTES = 1 << 20;

  private static final int VERSION = 1;

  public enum Action {
    ADDED,
    UPDATED,
    REMOVED;

    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The digests are of the file that came or, for a removal, of the one that went. */
  public record Change(
      PithId id, Item.Role role, Action action, Sha256 sha256, Sha256 contentDigest) {
    public static Change of(Action action, Item item) {
      return new Change(item.id(), item.role(), action, item.sha256(), item.contentDigest());
    }

    /** Where the file is published, which is what an update keeps. */
    public String path() {
      return new Item(id, role, 0, sha256, Instant.EPOCH, contentDigest).path();
    }
  }

  public byte[] bytes() {
    List<JsonObject> items = new ArrayList<>();
    for (Change change : changes) {
      items.add(
          JsonObject.builder()
              .put("id", change.id().text())
              .put("kind", change.role().id())
              .put("change", change.action().id())
              .put("sha256", change.sha256().hex())
              .putUnlessEmpty(
                  "content_sha256", change.role().isBundle() ? change.contentDigest().hex() : "")
              .build());
    }
    return JsonWriter.compact(
        JsonObject.builder()
            .put("journal_version", VERSION)
            .put("sequence", sequence)
            .put("date", date.toString())
            .put("previous_sha256", previous == null ? null : previous.hex())
            .put("inventory_sha256", inventory.hex())
            .put("count", count)
            .put("continues", continues)
            .putUnlessEmpty("key_fingerprint", signer)
            .put("changes", items)
            .build());
  }

  /** Empty unless the bytes are a whole entry of a known version. */
  public static Optional<JournalEntry> parse(byte[] bytes) {
    try {
      JsonObject json = JsonReader.readObject(bytes);
      List<Change> changes = new ArrayList<>();
      for (Json item : json.array("changes")) {
        changes.add(change(item instanceof JsonObject object ? object : JsonObject.EMPTY));
      }
      return json.integer("journal_version", 0) != VERSION || json.integer("count", -1) < 0
          ? Optional.empty()
          : Optional.of(
              new JournalEntry(
                  json.integer("sequence", 0),
                  Timestamps.parse(json.text("date")).orElseThrow(),
                  Sha256.parse(json.text("previous_sha256")).orElse(null),
                  Sha256.parse(json.text("inventory_sha256")).orElseThrow(),
                  json.integer("count", 0),
                  changes,
                  json.get("continues") == JsonLiteral.TRUE,
                  json.text("key_fingerprint")));
    } catch (JsonException | NoSuchElementException | IllegalArgumentException malformed) {
      return Optional.empty();
    }
  }

  private static Change change(JsonObject json) {
    Item.Role role = Item.Role.parse(json.text("kind")).orElseThrow();
    return new Change(
        new PithId(json.text("id")),
        role,
        Action.valueOf(json.text("change").toUpperCase(Locale.ROOT)),
        Sha256.parse(json.text("sha256")).orElseThrow(),
        Sha256.parse(json.text(role.isBundle() ? "content_sha256" : "sha256")).orElseThrow());
  }
}
