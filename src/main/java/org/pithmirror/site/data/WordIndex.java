package org.pithmirror.site.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.pithmirror.format.SearchShape;
import org.pithmirror.io.Fingerprint;
import org.pithmirror.io.Index;
import org.pithmirror.site.Section;
import org.pithmirror.site.SiteFile;
import org.pithmirror.store.Changes;

/**
 * For each term, the papers that have it. A row for every posting would cost more than the
 * signatures do, so postings that come and go gather in memory and are stored in runs, one for each
 * file.
 */
final class WordIndex implements Section.OfPapers {
  private static final int GATHERED_BYTES = 6 << 20;

  /** A file with more runs than this gets one in their place when it is next rendered. */
  private static final int MAX_RUNS = 200;

  private final Index index;
  private final SearchShape layout;
  private final Map<Integer, Run> gathered = new TreeMap<>();
  private final BitSet touched = new BitSet();
  private int gatheredBytes;

  WordIndex(Index index, SearchShape layout) {
    this.index = index;
    this.layout = layout;
    index.define(
        "CREATE TABLE IF NOT EXISTS posting_run (file INTEGER, run BLOB); CREATE INDEX IF NOT"
            + " EXISTS posting_file ON posting_run (file)");
  }

  @Override
  public String name() {
    return "search/words/";
  }

  @Override
  public Stage stage() {
    return Stage.LISTINGS;
  }

  @Override
  public long shape() {
    return Fingerprint.of(layout.toJson().toString());
  }

  @Override
  public void startOver(Consumer<String> due) {
    index.update("DELETE FROM posting_run");
    touched.set(0, layout.wordFiles());
  }

  @Override
  public void note(Changes.Change change, Consumer<String> due) {
    if (change.isVisible()) {
      if (change.before() != null) {
        gather(SearchTerms.of(change.before()), layout.key(change.paper().id()), false);
      }
      if (change.after() != null) {
        gather(SearchTerms.of(change.after()), layout.key(change.paper().id()), true);
      }
    }
  }

  @Override
  public void finish(Consumer<String> due) {
    store();
    touched.stream().forEach(file -> due.accept(Integer.toString(file)));
  }

  @Override
  public List<SiteFile> render(String key) {
    int file = Integer.parseInt(key);
    Map<String, Postings> terms = new HashMap<>();
    List<Long> runs =
        index.list("SELECT rowid FROM posting_run WHERE file = ?", row -> row.number(1), file);
    for (long run : runs) {
      ByteBuffer bytes =
          ByteBuffer.wrap(
              index
                  .find("SELECT run FROM posting_run WHERE rowid = ?", row -> row.bytes(1), run)
                  .orElseThrow());
      while (bytes.hasRemaining()) {
        int length = bytes.getChar();
        String term = new String(bytes.array(), bytes.position(), length, UTF_8);
        terms
            .computeIfAbsent(term, absent -> new Postings())
            .add(bytes.position(bytes.position() + length).getLong());
      }
    }
    SortedMap<String, long[]> postings = new TreeMap<>();
    terms.forEach((term, list) -> postings.put(term, list.net()));
    postings.values().removeIf(list -> list.length == 0);
    if (runs.size() > MAX_RUNS) {
      compact(file, postings);
    }
    return List.of(new SiteFile(SearchShape.path("words", file), SearchFiles.words(postings)));
  }

  private synchronized void gather(Map<String, Integer> terms, long paperKey, boolean came) {
    terms.forEach(
        (term, weight) -> {
          long posting = 4 * paperKey + weight;
          gatheredBytes +=
              gathered
                  .computeIfAbsent(layout.wordFile(term), file -> new Run())
                  .put(term, came ? posting : ~posting);
        });
    if (gatheredBytes > GATHERED_BYTES) {
      store();
    }
  }

  private synchronized void store() {
    gathered.forEach(
        (file, run) -> {
          insert(file, run);
          touched.set(file);
        });
    gathered.clear();
    gatheredBytes = 0;
  }

  private void compact(int file, SortedMap<String, long[]> postings) {
    index.update("DELETE FROM posting_run WHERE file = ?", file);

    Run run = new Run();
    postings.forEach(
        (term, list) -> Arrays.stream(list).forEach(posting -> run.put(term, posting)));
    insert(file, run);
  }

  private void insert(int file, Run run) {
    index.update(
        "INSERT INTO posting_run VALUES (?, ?)",
        file,
        Arrays.copyOf(run.bytes.array(), run.bytes.position()));
  }

  /** Terms, each with a posting that came or the complement of one that went. */
  private static final class Run {
    private ByteBuffer bytes = ByteBuffer.allocate(256);

    /** Returns how many bytes that took. */
    int put(String term, long posting) {
      byte[] text = term.getBytes(UTF_8);
      int size = Character.BYTES + text.length + Long.BYTES;
      if (bytes.remaining() < size) {
        bytes = ByteBuffer.allocate(2 * bytes.position() + size).put(bytes.flip());
      }
      bytes.putChar((char) text.length).put(text).putLong(posting);
      return size;
    }
  }

  private static final class Postings {
    private long[] values = new long[2];
    private int count;

    void add(long value) {
      values = count == values.length ? Arrays.copyOf(values, 2 * count) : values;
      values[count++] = value;
    }

    /** Those that came less those that went, ascending. Two papers may have the same posting. */
    long[] net() {
      Arrays.sort(values, 0, count);
      int firstCame = 0;
      while (firstCame < count && values[firstCame] < 0) {
        firstCame++;
      }
      int end = firstCame;
      for (int came = firstCame, went = firstCame - 1; came < count; came++) {
        if (went >= 0 && ~values[went] == values[came]) {
          went--;
        } else {
          values[end++] = values[came];
        }
      }
      return Arrays.copyOfRange(values, firstCame, end);
    }
  }
}
