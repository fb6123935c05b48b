package org.pithmirror.format;

import java.util.Optional;
import org.pithmirror.json.JsonObject;
import org.pithmirror.protocol.PithId;

/**
 * How the search index is cut into files. It grows with the mirror, in doublings, so that no file
 * is large and most additions leave the shape alone. The site's {@code lookup.js} reads it too.
 *
 * @param paperBits how many leading bits of an ID choose its file of papers
 * @param prefixLength how many leading characters of a word choose its file
 */
public record SearchShape(int paperBits, int arxivFiles, int wordFiles, int prefixLength) {
  private static final int VERSION = 1;

  /**
   * A posting names a paper by this many more bits of its ID, so about one paper in 150 shares its
   * key.
   */
  private static final int EXTRA_KEY_BITS = 12;

  public static SearchShape forSize(int records) {
    return new SearchShape(
        Math.min(18, bitsFor(records, 32)),
        1 << bitsFor(records, 64),
        1 << bitsFor(records, 64),
        records <= 2000 ? 1 : records <= 20_000 ? 2 : 3);
  }

  public static Optional<SearchShape> parse(JsonObject json) {
    SearchShape shape =
        new SearchShape(
            json.integer("paper_bits", -1),
            json.integer("arxiv_files", 0),
            json.integer("word_files", 0),
            json.integer("prefix_length", 0));
    boolean usable =
        json.integer("search_version", 0) == VERSION
            && shape.paperBits >= 0
            && shape.paperBits <= 30
            && shape.arxivFiles > 0;
    return usable ? Optional.of(shape) : Optional.empty();
  }

  public JsonObject toJson() {
    return JsonObject.builder()
        .put("search_version", VERSION)
        .put("paper_bits", paperBits)
        .put("key_bits", paperBits + (long) EXTRA_KEY_BITS)
        .put("arxiv_files", arxivFiles)
        .put("word_files", wordFiles)
        .put("prefix_length", prefixLength)
        .build();
  }

  public int paperFile(String idOrShortForm) {
    return (int) PithId.leadingBits(idOrShortForm, paperBits);
  }

  public int arxivFile(String arxivId) {
    return hash(arxivId, 0, arxivId.length()) & (arxivFiles - 1);
  }

  public int wordFile(String term) {
    return wordFile(term, 0, term.length());
  }

  public int wordFile(String words, int start, int end) {
    return hash(words, start, Math.min(end, start + prefixLength)) & (wordFiles - 1);
  }

  public long key(PithId id) {
    return PithId.leadingBits(id.text(), paperBits + EXTRA_KEY_BITS);
  }

  public static String path(String group, int file) {
    return "search/" + group + "/" + file + ".json";
  }

  private static int bitsFor(int records, int perFile) {
    return 32 - Integer.numberOfLeadingZeros(Math.max(0, records - 1) / perFile);
  }

  /** FNV-1a over UTF-16 units, with the high half folded into the low. */
  private static int hash(String text, int start, int end) {
    int hash = 0x811c9dc5;
    for (int i = start; i < end; i++) {
      hash = (hash ^ text.charAt(i)) * 0x01000193;
    }
    return hash ^ (hash >>> 16);
  }
}
