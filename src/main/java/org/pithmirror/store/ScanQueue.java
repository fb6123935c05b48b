package org.pithmirror.store;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.pithmirror.io.Index;
import org.pithmirror.io.Parallel;
import org.pithmirror.io.Row;
import org.pithmirror.io.Stored;
import org.pithmirror.protocol.CanonicalRecord;
import org.pithmirror.protocol.Claim;
import org.pithmirror.protocol.PithId;

/**
 * The work that a {@link Survey} leaves for the {@link Verification}: the IDs to look at again, and
 * the new or changed files that claim to be about them.
 */
final class ScanQueue {
  private final Index index;
  private final InputFiles files;

  /** A file that is yet to be verified. The stamp and the flag are those of {@link FileRow}. */
  record Pending(Path path, @Nullable Long stamp, boolean isKept, Triage.Past past) {}

  /** A file, with what its bytes say that it is about. */
  record Claimed(Claim claim, Pending file) {}

  /**
   * The work for one ID.
   *
   * @param paper its arXiv id, or the ID itself where it has none
   * @param isKnown whether the index has any file of it
   */
  record Job(String paper, PithId id, boolean isKnown, List<Pending> files) {
    /** Whether its arXiv id, or the start of its ID, is one of the names. */
    boolean isAmong(Set<String> names) {
      return names.contains(paper)
          || IntStream.rangeClosed(1, PithId.LENGTH)
              .anyMatch(length -> names.contains(id.text().substring(0, length)));
    }

    Job withoutFiles() {
      return new Job(paper, id, isKnown, List.of());
    }
  }

  ScanQueue(Index index, InputFiles files) {
    this.index = index;
    this.files = files;
  }

  void add(PithId id) {
    index.update("INSERT INTO scan_queue (id) VALUES (?)", id.text());
  }

  void addAll(List<Claimed> batch) {
    index.updateAll("INSERT INTO scan_queue VALUES (?, ?, ?, ?, ?, ?)", batch, this::columns);
  }

  int fileCount() {
    return (int) index.number("SELECT count(name) FROM scan_queue");
  }

  /**
   * Finds the paper of each ID, and returns how many papers there are.
   *
   * @param withAllVersions whether to queue the other published versions of those papers too
   */
  int groupByPaper(boolean withAllVersions) {
    // An arXiv file does not name its paper, but a document of its ID, queued or held, does.
    index.update(
        """
        UPDATE scan_queue SET paper = found.paper
        FROM (SELECT id, coalesce(max(paper), (SELECT arxiv FROM holding WHERE id = queued.id), id) AS paper
              FROM scan_queue queued GROUP BY id) found
        WHERE found.id = scan_queue.id AND scan_queue.paper IS NULL
        """);
    if (withAllVersions) {
      index.update(
          "INSERT INTO scan_queue (id, paper) SELECT id, arxiv FROM holding WHERE wanted AND arxiv"
              + " IN (SELECT paper FROM scan_queue)");
    }
    return (int) index.number("SELECT count(DISTINCT paper) FROM scan_queue");
  }

  /**
   * After {@link #groupByPaper}, the jobs of each paper. They come in order of ID, so that new rows
   * lie side by side in the index in the order in which listings read them.
   */
  Iterable<List<Job>> papers() {
    Iterable<Job> rows =
        index.stream(
            """
            SELECT paper, id, EXISTS (SELECT 1 FROM file WHERE id = queued.id), name, stamp, kept, past
            FROM scan_queue queued ORDER BY min(id) OVER (PARTITION BY paper), paper, id
            """,
            this::job);
    return Parallel.runs(
        Parallel.lazily(Parallel.runs(rows, Job::id), ScanQueue::merged), Job::paper);
  }

  void clear() {
    index.update("DELETE FROM scan_queue");
  }

  private @Nullable Object[] columns(Claimed claimed) {
    CanonicalRecord canonical = claimed.claim().canonical();
    Pending file = claimed.file();
    return new @Nullable Object[] {
      claimed.claim().id().text(),
      canonical == null || !canonical.source().isArxiv() ? null : canonical.source().arxivId(),
      files.name(file.path()),
      file.stamp(),
      file.isKept(),
      file.past().equals(Triage.Past.NONE) ? null : Stored.of(file.past())
    };
  }

  private Job job(Row row) {
    String name = row.text(4);
    List<Pending> file =
        name.isEmpty()
            ? List.of()
            : List.of(
                new Pending(
                    files.path(name), row.numberOrNull(5), row.flag(6), past(row.bytes(7))));
    return new Job(row.text(1), new PithId(row.text(2)), row.flag(3), file);
  }

  private static Triage.Past past(byte[] stored) {
    return stored.length == 0 ? Triage.Past.NONE : Stored.read(stored, Triage.Past.class);
  }

  private static Job merged(List<Job> rows) {
    Job first = rows.get(0);
    return new Job(
        first.paper(),
        first.id(),
        first.isKnown(),
        rows.stream().flatMap(row -> row.files().stream()).distinct().toList());
  }
}
