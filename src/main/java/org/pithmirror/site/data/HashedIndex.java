package org.pithmirror.site.data;

import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.pithmirror.format.SearchShape;
import org.pithmirror.io.Index;
import org.pithmirror.json.JsonObject;
import org.pithmirror.json.JsonWriter;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Timestamps;
import org.pithmirror.site.Section;
import org.pithmirror.site.SiteFile;
import org.pithmirror.store.Changes;
import org.pithmirror.text.Words;

/**
 * An index that knows a term only by its hash, and so is small and quick to make. It cannot find a
 * term by its start or with a typo, and a reader of it must check each paper that it proposes. The
 * site's {@code hashed.js} reads it.
 *
 * <p>The hash's low bits choose a file within the paper's segment, and the rest name the term
 * there. Segments keep the lists of common terms short, so that a new paper rewrites little.
 */
final class HashedIndex implements Section.OfPapers {
  private static final int FILE_BITS = 10;
  private static final int POSTING_BITS = 42;

  private final String group;
  private final SearchShape layout;
  private final SearchShape.Cut cut;
  private final Function<Summary, int[]> hashes;
  private final ToLongFunction<Summary> posting;

  /** Each is of numbers: a term's name in the file, and then a posting. */
  private final Runs runs;

  private HashedIndex(
      Index index,
      String group,
      SearchShape layout,
      SearchShape.Cut cut,
      Function<Summary, int[]> hashes,
      ToLongFunction<Summary> posting) {
    this.group = group;
    this.layout = layout;
    this.cut = cut;
    this.hashes = hashes;
    this.posting = posting;
    this.runs = new Runs(index, group, cut.files() << cut.segmentBits());
  }

  /** A posting is the paper's key. */
  static HashedIndex ofAbstracts(Index index, SearchShape layout) {
    return new HashedIndex(
        index,
        "abstracts",
        layout,
        layout.abstracts(),
        paper -> AbstractTerms.hashes(paper.details().abstractText()),
        paper -> layout.key(paper.id()));
  }

  /** A posting is the month of submission and then the key, so that a list is in order of date. */
  static HashedIndex ofNames(Index index, SearchShape layout) {
    return new HashedIndex(
        index,
        "names",
        layout,
        layout.names(),
        HashedIndex::nameHashes,
        paper -> month(paper) << layout.keyBits() | layout.key(paper.id()));
  }

  private static int[] nameHashes(Summary paper) {
    return SearchTerms.authors(paper).list().stream()
        .mapToInt(name -> SearchShape.hash(Words.fold(name.text()).strip()))
        .toArray();
  }

  /** Counted from January 1970, within what a posting has room for. */
  private static long month(Summary paper) {
    LocalDate day = Timestamps.date(paper.submittedAt());
    return Math.max(0, Math.min(4095, 12L * (day.getYear() - 1970) + day.getMonthValue() - 1));
  }

  @Override
  public String name() {
    return "search/" + group + "/";
  }

  @Override
  public Stage stage() {
    return Stage.LISTINGS;
  }

  @Override
  public long shape() {
    return layout.paperBits();
  }

  @Override
  public void startOver(Consumer<String> due) {
    runs.clear();
  }

  @Override
  public void note(Changes.Change change, Consumer<String> due) {
    int[] before = change.before() == null ? new int[0] : hashes.apply(change.before());
    int[] after = change.after() == null ? new int[0] : hashes.apply(change.after());
    if (Arrays.equals(before, after)) {
      return;
    }
    long value = posting.applyAsLong(change.paper());
    int first =
        cut.files()
            * (int) (layout.key(change.paper().id()) >> (layout.keyBits() - cut.segmentBits()));
    synchronized (runs) {
      for (int hash : before) {
        runs.room(first + (hash & (cut.files() - 1)), Long.BYTES).putLong(~entry(hash, value));
      }
      for (int hash : after) {
        runs.room(first + (hash & (cut.files() - 1)), Long.BYTES).putLong(entry(hash, value));
      }
    }
  }

  private static long entry(int hash, long posting) {
    return (long) (hash >> FILE_BITS) << POSTING_BITS | posting;
  }

  @Override
  public void finish(Consumer<String> due) {
    runs.finish(due);
  }

  @Override
  public List<SiteFile> render(String key) {
    int file = Integer.parseInt(key);
    Postings all = new Postings();
    List<ByteBuffer> stored = runs.of(file);
    for (ByteBuffer run : stored) {
      while (run.hasRemaining()) {
        all.add(run.getLong());
      }
    }
    long[] entries = all.net();
    runs.compact(file, stored, run -> Arrays.stream(entries).forEach(run::putLong));
    return List.of(new SiteFile(SearchShape.path(group, file), json(entries)));
  }

  /** Each term's name in base 36, with the steps from one of its postings to the next. */
  private static byte[] json(long[] entries) {
    JsonObject.Builder terms = JsonObject.builder();
    for (int i = 0; i < entries.length; ) {
      long term = entries[i] >> POSTING_BITS;
      StringBuilder steps = new StringBuilder();
      for (long last = term << POSTING_BITS;
          i < entries.length && entries[i] >> POSTING_BITS == term;
          last = entries[i++]) {
        if (steps.isEmpty() || entries[i] != last) {
          Postings.pack(entries[i] - last, steps);
        }
      }
      terms.put(Long.toString(term, 36), steps.toString());
    }
    return JsonWriter.compact(JsonObject.builder().put("terms", terms.build()).build());
  }
}
