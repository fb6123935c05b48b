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

  /**
   * How an index of hashed terms is cut.
   *
   * @param segmentBits how many leading bits of an ID choose its segment
   * @param files in each segment
   */
  public record Cut(int segmentBits, int files) {
    private JsonObject toJson() {
      return JsonObject.builder().put("segment_bits", segmentBits).put("files", files).build();
    }
  }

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
        .put("key_bits", keyBits())
        .put("arxiv_files", arxivFiles)
        .put("word_files", wordFiles)
        .put("prefix_length", prefixLength)
        .put("abstracts", abstracts().toJson())
        .put("names", names().toJson())
        .build();
  }

  public int keyBits() {
    return paperBits + EXTRA_KEY_BITS;
  }

  /** A segment has at most 16,384 papers. */
  public Cut abstracts() {
    return new Cut(Math.max(0, paperBits - 9), 1 << Math.min(10, paperBits + 1));
  }

  public Cut names() {
    return new Cut(0, 1 << Math.min(10, paperBits));
  }

  public int paperFile(String idOrShortForm) {
    return (int) PithId.leadingBits(idOrShortForm, paperBits);
  }

  public int arxivFile(String arxivId) {
    return hash(arxivId) & (arxivFiles - 1);
  }

  public int wordFile(String term) {
    return hash(term.substring(0, Math.min(term.length(), prefixLength))) & (wordFiles - 1);
  }

  public long key(PithId id) {
    return PithId.leadingBits(id.text(), keyBits());
  }

  public static String path(String group, int file) {
    return "search/" + group + "/" + file + ".json";
  }

  private static int bitsFor(int records, int perFile) {
    return 32 - Integer.numberOfLeadingZeros(Math.max(0, records - 1) / perFile);
  }

  /** FNV-1a over UTF-16 units, with the high half folded into the low, less its top bit. */
  public static int hash(String text) {
    int hash = 0x811c9dc5;
    for (int i = 0; i < text.length(); i++) {
      hash = (hash ^ text.charAt(i)) * 0x01000193;
    }
    return (hash ^ (hash >>> 16)) & Integer.MAX_VALUE;
  }
}
