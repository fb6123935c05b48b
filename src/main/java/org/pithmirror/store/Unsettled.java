package org.pithmirror.store;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.pithmirror.io.Index;
import org.pithmirror.io.Row;
import org.pithmirror.io.Stored;
import org.pithmirror.protocol.CanonicalRecord;
import org.pithmirror.protocol.Claim;
import org.pithmirror.protocol.PithId;

/**
 * The work that a scan has found: the IDs whose choice must be made again, each with its paper and
 * its files that are yet to be verified.
 */
final class Unsettled {
  private final Index index;
  private final InputFiles files;

  /**
   * A file that claims an ID.
   *
   * @param stamp null if it may change again unnoticed
   * @param kept whether it is a published copy and no part of the input
   */
  record Pending(Path path, @Nullable Long stamp, boolean kept, Triage.Past past) {}

  private record Line(PithId id, @Nullable Pending file) {}

  Unsettled(Index index, InputFiles files) {
    this.index = index;
    this.files = files;
    index.define(
        "CREATE TEMP TABLE unsettled (id TEXT, paper TEXT, name TEXT, stamp INTEGER, kept INTEGER,"
            + " past BLOB); CREATE INDEX temp.unsettled_id ON unsettled (id)");
  }

  void add(@Nullable PithId id) {
    if (id != null) {
      index.update("INSERT INTO unsettled (id) VALUES (?)", id.text());
    }
  }

  void add(Claim claim, Pending file) {
    CanonicalRecord canonical = claim.canonical();
    index.update(
        "INSERT INTO unsettled VALUES (?, ?, ?, ?, ?, ?)",
        claim.id().text(),
        canonical == null || !canonical.source().isArxiv() ? null : canonical.source().arxivId(),
        files.name(file.path()),
        file.stamp(),
        file.kept(),
        file.past().equals(Triage.Past.NONE) ? null : Stored.of(file.past()));
  }

  void addAllWanted() {
    index.update("INSERT INTO unsettled (id, paper) SELECT id, arxiv FROM holding WHERE wanted");
  }

  /** With their papers, which the holdings no longer have for those that went. */
  void addChanged() {
    index.update("INSERT INTO unsettled (id, paper) SELECT id, changed.arxiv FROM " + Changes.REAL);
  }

  /** How many files wait to be verified. */
  int fileCount() {
    return (int) index.number("SELECT count(name) FROM unsettled");
  }

  /**
   * Sorts the IDs by paper, and returns how many papers there are. An ID with no arXiv id is a
   * paper by itself.
   *
   * @param withAllVersions whether the other versions of those papers join them, as their pages
   *     link to each other
   */
  int group(boolean withAllVersions) {
    index.define(
        """
        UPDATE unsettled SET paper = coalesce(
          (SELECT max(other.paper) FROM unsettled other WHERE other.id = unsettled.id),
          (SELECT arxiv FROM holding WHERE holding.id = unsettled.id), id) WHERE paper IS NULL;
        CREATE INDEX temp.unsettled_paper ON unsettled (paper, id)\
        """);
    if (withAllVersions) {
      index.update(
          "INSERT INTO unsettled (id, paper) SELECT id, arxiv FROM holding WHERE wanted AND arxiv"
              + " IN (SELECT paper FROM unsettled)");
    }
    return (int) index.number("SELECT count(DISTINCT paper) FROM unsettled");
  }

  Iterable<String> papers() {
    return index.stream("SELECT DISTINCT paper FROM unsettled ORDER BY paper", row -> row.text(1));
  }

  SortedMap<PithId, List<Pending>> of(String paper) {
    SortedMap<PithId, List<Pending>> byId = new TreeMap<>();
    for (Line line :
        index.list(
            "SELECT id, name, stamp, stamp IS NULL, kept, past FROM unsettled WHERE paper = ?",
            this::line,
            paper)) {
      List<Pending> pending = byId.computeIfAbsent(line.id(), id -> new ArrayList<>());
      if (line.file() != null) {
        pending.removeIf(same -> same.path().equals(requireNonNull(line.file()).path()));
        pending.add(line.file());
      }
    }
    return byId;
  }

  void clear() {
    index.define("DROP INDEX unsettled_paper; DELETE FROM unsettled");
  }

  private Line line(Row row) {
    return new Line(
        new PithId(row.text(1)),
        row.text(2).isEmpty()
            ? null
            : new Pending(
                files.path(row.text(2)),
                row.number(4) == 1 ? null : row.number(3),
                row.number(5) == 1,
                row.bytes(6).length == 0
                    ? Triage.Past.NONE
                    : Stored.read(row.bytes(6), Triage.Past.class)));
  }
}
