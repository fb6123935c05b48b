package org.pithmirror.format;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.BaseUrl;
import org.pithmirror.config.Selection;
import org.pithmirror.io.Stored;
import org.pithmirror.json.JsonObject;
import org.pithmirror.json.JsonWriter;

/**
 * What a mirror's manifest says of it. A peer's is only its word, so it is cut down to plain, short
 * values.
 *
 * @param address where it says that it is published, or empty
 * @param scope absent for a mirror that publishes none
 * @param mirrors the addresses of the mirrors that it lists, its own among them
 * @param linksToFiles whether its host needs {@code index.html} in the address of a page
 */
public record MirrorProfile(
    String address, @Nullable PublishedScope scope, List<String> mirrors, boolean linksToFiles) {
  public static final MirrorProfile UNKNOWN = new MirrorProfile("", null, List.of(), false);
  public static final String TYPE = "pith_mirror_manifest";
  public static final int MAX_BYTES = 1 << 20;

  private static final int MOST_MIRRORS = 200;
  private static final int LONGEST_URL = 300;

  /** Empty unless it is a manifest. */
  public static Optional<MirrorProfile> of(JsonObject manifest) {
    if (!manifest.text("manifest_type").equals(TYPE)) {
      return Optional.empty();
    }
    return Optional.of(
        new MirrorProfile(
            plain(manifest.text("base_url")).orElse(""),
            manifest.get("scope") instanceof JsonObject scope
                ? Stored.parse(JsonWriter.compact(scope), PublishedScope.class).orElse(null)
                : null,
            manifest.objects("mirrors").stream()
                .filter(mirror -> mirror.text("status").equals("mirror"))
                .flatMap(mirror -> plain(mirror.text("base_url")).stream())
                .distinct()
                .limit(MOST_MIRRORS)
                .toList(),
            manifest.text("links").equals("files")));
  }

  /** A mirror that gives no scope may hold anything. */
  public Selection selection() {
    return scope == null ? Selection.ALL : scope.selection();
  }

  private static Optional<String> plain(String text) {
    try {
      return Optional.of(BaseUrl.parse(text).toString()).filter(url -> url.length() <= LONGEST_URL);
    } catch (IllegalArgumentException notAnAddress) {
      return Optional.empty();
    }
  }
}
