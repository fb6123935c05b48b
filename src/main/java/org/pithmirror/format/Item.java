package org.pithmirror.format;

import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import org.pithmirror.json.JsonObject;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Sha256;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Timestamps;

/**
 * One file that a mirror holds for an ID and cannot rebuild. Read from another mirror, it is a
 * claim and not a fact.
 *
 * @param builtAt the epoch unless it is a bundle
 * @param contentDigest the same for two signings of one bundle; otherwise {@code sha256}
 */
public record Item(
    PithId id, Role role, int size, Sha256 sha256, Instant builtAt, Sha256 contentDigest) {
  public enum Role {
    BUNDLE,
    RECORD,
    /** An earlier bundle, kept for an event that no later one has. */
    HISTORY,
    ARXIV;

    private final String id = name().toLowerCase(Locale.ROOT);

    public String id() {
      return id;
    }

    public static Optional<Role> parse(String id) {
      for (Role role : values()) {
        if (role.id.equals(id)) {
          return Optional.of(role);
        }
      }
      return Optional.empty();
    }

    public static Role of(Kind kind) {
      return kind == Kind.BUNDLE ? BUNDLE : RECORD;
    }

    public boolean isBundle() {
      return this == BUNDLE || this == HISTORY;
    }

    /** Whether an inventory counts it. */
    public boolean isCounted() {
      return this == BUNDLE || this == RECORD;
    }
  }

  public static Item of(Summary summary) {
    return of(summary, Role.of(summary.kind()));
  }

  public static Item of(Summary summary, Role role) {
    return new Item(
        summary.id(),
        role,
        summary.size(),
        summary.sha256(),
        summary.builtAt(),
        summary.contentDigest());
  }

  public static Item ofArxiv(PithId id, byte[] bytes) {
    Sha256 sha256 = Sha256.of(bytes);
    return new Item(id, Role.ARXIV, bytes.length, sha256, Instant.EPOCH, sha256);
  }

  /** Derived, so that an inventory cannot name a path. */
  public String path() {
    return switch (role) {
      case BUNDLE -> Layout.bundle(id);
      case RECORD -> Layout.record(id);
      case HISTORY -> Layout.history(id) + contentDigest.hex() + ".json";
      case ARXIV -> Layout.arxiv(id);
    };
  }

  void writeTo(JsonObject.Builder json) {
    json.put("size", size).put("sha256", sha256.hex());
    if (role.isBundle()) {
      json.put("built_at", builtAt.toString()).put("content_sha256", contentDigest.hex());
    }
  }

  static Optional<Item> parse(PithId id, Role role, JsonObject json) {
    int size = json.integer("size", -1);
    Optional<Sha256> sha256 = Sha256.parse(json.text("sha256"));
    Optional<Sha256> content = role.isBundle() ? Sha256.parse(json.text("content_sha256")) : sha256;
    Optional<Instant> builtAt =
        role.isBundle() ? Timestamps.parse(json.text("built_at")) : Optional.of(Instant.EPOCH);
    return size < 0 || sha256.isEmpty() || content.isEmpty() || builtAt.isEmpty()
        ? Optional.empty()
        : Optional.of(new Item(id, role, size, sha256.get(), builtAt.get(), content.get()));
  }
}
