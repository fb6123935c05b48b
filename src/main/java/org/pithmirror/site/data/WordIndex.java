package org.pithmirror.site.data;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.pithmirror.input.Holding;
import org.pithmirror.json.JsonObject;
import org.pithmirror.json.JsonWriter;
import org.pithmirror.protocol.Summary;
import org.pithmirror.site.Part;
import org.pithmirror.site.text.Words;
import org.pithmirror.support.Fingerprint;

/**
 * For each word of a title or a name, the papers that have it. Only files that hold a changed
 * paper's words are rendered again.
 */
final class WordIndex {
  private static final String DIGITS =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

  private static final int IN_TITLE = 1;
  private static final int IN_AUTHORS = 2;
  private static final int FIELD_BITS = 2;

  private final SearchShape shape;
  private final Summary[] papers;
  private final long[] keys;
  private final Members[] files;

  /**
   * Words are folded again for each file that is rendered: keeping them would take a sixth of a
   * large build's heap.
   */
  WordIndex(List<Holding> byId, SearchShape shape) {
    this.shape = shape;
    this.papers = new Summary[byId.size()];
    this.keys = new long[byId.size()];
    this.files = new Members[shape.wordFiles()];
    Arrays.setAll(files, file -> new Members());
    for (int position = 0; position < papers.length; position++) {
      Summary paper = byId.get(position).summary();
      long fingerprint = byId.get(position).fingerprint();
      papers[position] = paper;
      keys[position] = shape.key(paper.id());
      enter(position, IN_TITLE, Words.fold(paper.title()), fingerprint);
      enter(position, IN_AUTHORS, Words.fold(paper.authors()), fingerprint);
    }
  }

  List<Part> parts() {
    // A new shape changes the keys even in a file whose papers stay the same.
    String shapeText = shape.toJson().toString();
    return IntStream.range(0, files.length)
        .mapToObj(
            file ->
                Part.file(
                    Part.Stage.LISTINGS,
                    SearchShape.path("words", file),
                    Fingerprint.mix(files[file].fingerprint, shapeText),
                    () -> render(file)))
        .toList();
  }

  private void enter(int position, int field, String words, long fingerprint) {
    for (int start = 0, end; start < words.length(); start = end + 1) {
      end = words.indexOf(' ', start);
      files[shape.wordFile(words, start, end)].add(position, field, fingerprint);
    }
  }

  private void post(String words, long key, int weight, int file, Map<String, Postings> postings) {
    for (int start = 0, end; start < words.length(); start = end + 1) {
      end = words.indexOf(' ', start);
      if (shape.wordFile(words, start, end) == file) {
        postings
            .computeIfAbsent(words.substring(start, end), word -> new Postings())
            .add(key, weight);
      }
    }
  }

  /** A word counts for more in a short title: weights 3, 2 and 1. A name has weight 0. */
  private byte[] render(int file) {
    Map<String, Postings> postings = new HashMap<>();
    for (int i = 0; i < files[file].count; i++) {
      int entry = files[file].entries[i];
      Summary paper = papers[entry >> FIELD_BITS];
      long key = keys[entry >> FIELD_BITS];
      if ((entry & IN_TITLE) != 0) {
        String title = Words.fold(paper.title());
        post(title, key, title.length() <= 45 ? 3 : title.length() <= 80 ? 2 : 1, file, postings);
      }
      if ((entry & IN_AUTHORS) != 0) {
        post(Words.fold(paper.authors()), key, 0, file, postings);
      }
    }
    JsonObject.Builder byWord = JsonObject.builder();
    postings.forEach((word, list) -> byWord.put(word, list.text.toString()));
    return JsonWriter.canonical(JsonObject.builder().put("words", byWord.build()).build());
  }

  /** The papers with a word in one file, in order of ID. */
  private static final class Members {
    /** Each is a paper's position, and below it which of its fields have such a word. */
    private int[] entries = new int[16];

    private int count;
    private long fingerprint;

    void add(int position, int field, long paperFingerprint) {
      if (count > 0 && entries[count - 1] >> FIELD_BITS == position) {
        entries[count - 1] |= field;
        return;
      }
      if (count == entries.length) {
        entries = Arrays.copyOf(entries, count + count / 2);
      }
      entries[count++] = (position << FIELD_BITS) | field;
      fingerprint = Fingerprint.mix(fingerprint, paperFingerprint);
    }
  }

  /**
   * Each posting is four times the step from the last key, plus the weight: five bits a digit, low
   * bits first, 32 added while more follow.
   */
  private static final class Postings {
    private final StringBuilder text = new StringBuilder();
    private long lastKey;

    void add(long key, int weight) {
      if (key == lastKey && text.length() > 0) {
        return;
      }
      long value = 4 * (key - lastKey) + weight;
      for (; value >= 32; value >>= 5) {
        text.append(DIGITS.charAt(32 + (int) (value & 31)));
      }
      text.append(DIGITS.charAt((int) value));
      lastKey = key;
    }
  }
}
