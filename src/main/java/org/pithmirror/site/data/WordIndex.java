package org.pithmirror.site.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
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

/** For each term of a title or a name, the papers that have it. */
final class WordIndex implements Section.OfPapers {
  private final SearchShape layout;

  /** Each is of terms, each with a posting that came or the complement of one that went. */
  private final Runs runs;

  WordIndex(Index index, SearchShape layout) {
    this.layout = layout;
    this.runs = new Runs(index, "word", layout.wordFiles());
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
    return Fingerprint.of(layout.toString());
  }

  @Override
  public void startOver(Consumer<String> due) {
    runs.clear();
  }

  @Override
  public void note(Changes.Change change, Consumer<String> due) {
    Map<String, Integer> before =
        change.before() == null ? Map.of() : SearchTerms.of(change.before());
    Map<String, Integer> after = change.after() == null ? Map.of() : SearchTerms.of(change.after());
    if (!before.equals(after)) {
      long key = layout.key(change.paper().id());
      synchronized (runs) {
        before.forEach((term, weight) -> gather(term, ~(4 * key + weight)));
        after.forEach((term, weight) -> gather(term, 4 * key + weight));
      }
    }
  }

  @Override
  public void finish(Consumer<String> due) {
    runs.finish(due);
  }

  @Override
  public List<SiteFile> render(String key) {
    int file = Integer.parseInt(key);
    Map<String, Postings> terms = new HashMap<>();
    List<ByteBuffer> stored = runs.of(file);
    for (ByteBuffer run : stored) {
      while (run.hasRemaining()) {
        byte[] term = new byte[run.getChar()];
        run.get(term);
        terms.computeIfAbsent(new String(term, UTF_8), absent -> new Postings()).add(run.getLong());
      }
    }
    SortedMap<String, long[]> postings = new TreeMap<>();
    terms.forEach((term, list) -> postings.put(term, list.net()));
    postings.values().removeIf(list -> list.length == 0);
    runs.compact(
        file,
        stored,
        run ->
            postings.forEach(
                (term, list) ->
                    Arrays.stream(list)
                        .forEach(posting -> put(run, term.getBytes(UTF_8), posting))));
    return List.of(new SiteFile(SearchShape.path("words", file), SearchFiles.words(postings)));
  }

  private void gather(String term, long posting) {
    byte[] text = term.getBytes(UTF_8);
    put(
        runs.room(layout.wordFile(term), Character.BYTES + text.length + Long.BYTES),
        text,
        posting);
  }

  private static void put(ByteBuffer run, byte[] term, long posting) {
    run.putChar((char) term.length).put(term).putLong(posting);
  }
}
