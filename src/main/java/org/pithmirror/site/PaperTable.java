package org.pithmirror.site;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.pithmirror.io.Index;
import org.pithmirror.io.Stored;
import org.pithmirror.protocol.PithId;

/**
 * The index's row for each published record: all that lists, search and bulk data need of it. The
 * row is made with the record's page, so no listing reads a document or parses TeX or names.
 */
public final class PaperTable {
  /** The columns that hold what one kind of listing shows of the record, ready to use. */
  public enum Cell {
    ENTRY,
    SEARCH_ROW,
    ARXIV_ROW,
    WORDS,
    NAMES,
    ABSTRACT_TERMS,
    CSV,
    JSONL,
    BIBTEX,
    CATALOGUE
  }

  private static final String INSERT =
      "INSERT OR REPLACE INTO paper VALUES (?, ?, ?, ?, ?, ?, ?, ?"
          + ", ?".repeat(Cell.values().length)
          + ")";

  private final Index index;

  /** A row that is ready to be stored. */
  public static final class NewRow {
    private final Object[] columns;

    public NewRow(Paper paper, Function<Cell, byte[]> cells) {
      List<Object> values =
          new ArrayList<>(
              List.of(
                  paper.id().text(),
                  paper.fingerprint(),
                  paper.isBundle(),
                  paper.year(),
                  paper.arxivId(),
                  paper.version(),
                  paper.submittedMillis(),
                  Stored.of(new CategoryList(paper.categories()))));
      for (Cell cell : Cell.values()) {
        values.add(cells.apply(cell));
      }
      columns = values.toArray();
    }
  }

  private record CategoryList(List<String> names) {}

  public PaperTable(Index index) {
    this.index = index;
  }

  public void putAll(List<NewRow> rows) {
    index.updateAll(INSERT, rows, row -> row.columns);
  }

  public void remove(PithId id) {
    index.update("DELETE FROM paper WHERE id = ?", id.text());
  }

  /** Empty for a source that is not on arXiv, and for an ID that has no row. */
  public String arxivIdOf(PithId id) {
    return index
        .find("SELECT arxiv FROM paper WHERE id = ?", row -> row.text(1), id.text())
        .orElse("");
  }

  /** In no particular order. */
  public List<Paper> all() {
    // Most papers share their list of categories with many others, and so can share its memory.
    Map<ByteBuffer, List<String>> categories = new HashMap<>();
    return index.list(
        "SELECT id, fingerprint, bundle, year, arxiv, version, submitted, categories FROM paper",
        row ->
            new Paper(
                new PithId(row.text(1)),
                row.number(2),
                row.flag(3),
                row.integer(4),
                row.text(5),
                row.integer(6),
                row.number(7),
                categories.computeIfAbsent(
                    ByteBuffer.wrap(row.bytes(8)),
                    stored -> Stored.read(row.bytes(8), CategoryList.class).names())));
  }

  /** One cell of each paper, in the order given. */
  List<byte[]> cells(List<Paper> papers, Cell cell) {
    return index.list(
        "SELECT " + cell + " FROM json_each(?) CROSS JOIN paper ON paper.id = value",
        row -> row.bytes(1),
        Index.array(papers, paper -> paper.id().text()));
  }
}
