package org.pithmirror.update;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.pithmirror.io.Parallel;
import org.pithmirror.io.Progress;
import org.pithmirror.store.Result;

/** Works on the rows of files on several threads, a few at a time, and reports in their order. */
final class Batches implements Sink {
  private static final int ROWS = 256;
  private static final int CHARACTERS = 4 << 20;

  private final Predicate<String> wanted;
  private final Function<Metadata, List<Result>> job;
  private final int threads;
  private final Consumer<Result> results;
  private final Map<String, Metadata> waiting = new LinkedHashMap<>();
  private int characters;
  private long rows;
  private long passedOver;

  /** The job gives no result for a row that it has no use for. */
  Batches(
      Predicate<String> wanted,
      Function<Metadata, List<Result>> job,
      int threads,
      Consumer<Result> results) {
    this.wanted = wanted;
    this.job = job;
    this.threads = threads;
    this.results = results;
  }

  static Result unusable(String place, String cause) {
    return Result.of(place, Result.Status.FAILED)
        .with(new Result.Note(Result.Note.Tone.FAILURE, Enricher.BAD_METADATA, cause));
  }

  RowCount run(List<MetadataFile> files, Progress progress) {
    files.forEach(file -> file.read(this, progress));
    flush();
    return new RowCount(rows, passedOver);
  }

  @Override
  public boolean wants(String arxivId) {
    boolean isWanted = wanted.test(arxivId);
    if (!isWanted) {
      rows++;
      passedOver++;
    }
    return isWanted;
  }

  @Override
  public void accept(Metadata row) {
    // Two rows of one paper must not race.
    if (waiting.size() == ROWS || characters > CHARACTERS || waiting.containsKey(row.id())) {
      flush();
    }
    rows++;
    waiting.put(row.id(), row);
    characters += row.title().length() + row.abstractText().length() + row.authors().length();
  }

  @Override
  public void fault(String place, String cause) {
    flush();
    results.accept(unusable(place, cause));
  }

  private void flush() {
    Parallel.map(
        waiting.values(),
        threads,
        job,
        transfers -> {
          passedOver += transfers.isEmpty() ? 1 : 0;
          transfers.forEach(results);
        });
    waiting.clear();
    characters = 0;
  }
}
