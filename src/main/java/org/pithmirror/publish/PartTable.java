package org.pithmirror.publish;

import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.pithmirror.io.Index;
import org.pithmirror.io.Row;
import org.pithmirror.site.Part;
import org.pithmirror.site.page.RecordPages;

/**
 * The index's row for each part of the site, as it was last rendered. The row has no stamp until
 * the part is published, so the next build renders again whatever a stopped one left in staging.
 */
final class PartTable {
  private static final String COLUMNS = "SELECT name, fingerprint, stamp IS NULL, stamp, paths ";

  private final Index index;

  /**
   * @param stamp of its files as they were published
   */
  record Rendered(String name, long fingerprint, @Nullable Long stamp, String pathLines) {
    List<String> paths() {
      return pathLines.lines().toList();
    }
  }

  PartTable(Index index) {
    this.index = index;
  }

  /**
   * @param fingerprints gives what to compare at the next build
   */
  void putAll(List<Staging.Staged> staged, ToLongFunction<Part> fingerprints) {
    index.updateAll(
        "INSERT OR REPLACE INTO part VALUES (?, ?, ?, NULL, ?, ?, ?, ?)",
        staged,
        files ->
            new Object[] {
              files.part().name(),
              RecordPages.isRecord(files.part().name()),
              fingerprints.applyAsLong(files.part()),
              files.size().files(),
              files.size().bytes(),
              files.size().largestFile(),
              files.paths().isEmpty() ? "" : String.join("\n", files.paths()) + "\n"
            });
  }

  void setStamps(List<Rendered> published, ToLongFunction<Rendered> stamps) {
    index.updateAll(
        "UPDATE part SET stamp = ? WHERE name = ?",
        published,
        part -> new Object[] {stamps.applyAsLong(part), part.name()});
  }

  void remove(String name) {
    index.update("DELETE FROM part WHERE name = ?", name);
  }

  Optional<Rendered> find(String name) {
    return index.find(COLUMNS + "FROM part WHERE name = ?", PartTable::rendered, name);
  }

  /** The records, or all the other parts, in the order in which their files were made. */
  Iterable<Rendered> all(boolean records) {
    return index.stream(COLUMNS + "FROM part WHERE record = ?", PartTable::rendered, records);
  }

  int count(boolean records) {
    return (int) index.number("SELECT count(*) FROM part WHERE record = ?", records);
  }

  /** In the ledger's order. */
  Iterable<Rendered> byName() {
    return index.stream(COLUMNS + "FROM part ORDER BY name", PartTable::rendered);
  }

  Iterable<Rendered> unpublished() {
    return index.stream(COLUMNS + "FROM part WHERE stamp IS NULL", PartTable::rendered);
  }

  /** 0 if there is no such part. */
  long bytesOf(String name) {
    return index.number("SELECT bytes FROM part WHERE name = ?", name);
  }

  SiteSize size() {
    return index
        .find(
            "SELECT sum(files), sum(bytes), max(largest) FROM part",
            row -> new SiteSize(row.number(1), row.number(2), row.number(3)))
        .orElseThrow();
  }

  private static Rendered rendered(Row row) {
    return new Rendered(
        row.text(1), row.number(2), row.number(3) == 1 ? null : row.number(4), row.text(5));
  }
}
