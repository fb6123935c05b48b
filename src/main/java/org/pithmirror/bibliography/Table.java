package org.pithmirror.bibliography;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells a CSV or TSV table from other text, by its content and its name, and reads its rows. */
final class Table {
  private static final Pattern NAME = Pattern.compile("(?i)\\.[ct]sv$");
  private static final Pattern YEAR_OR_SENTENCE = Pattern.compile("\\d{4}|.{80}");
  private static final String DELIMITERS = "\t;,";
  private static final int MOST_ROWS_ABOVE_HEADER = 20;

  private final char delimiter;

  /** The rows of the text's head that are not blank. */
  private final List<TableRow> sample = new ArrayList<>();

  private final int width;
  private final @Nullable TableRow header;

  private Table(ListLines lines, int headLines, char delimiter) throws IOException {
    this.delimiter = delimiter;
    for (int offset = 0; offset < headLines; ) {
      TableRow row = Objects.requireNonNull(TableRow.peek(lines, offset, delimiter));
      if (row.filled() > 0) {
        sample.add(row);
      }
      offset += row.height();
    }
    Map<Integer, Integer> widths = new TreeMap<>(Comparator.reverseOrder());
    sample.forEach(row -> widths.merge(row.cells().size(), 1, Integer::sum));
    width = widths.keySet().stream().max(Comparator.comparing(widths::get)).orElse(0);
    header = findHeader();
  }

  static Optional<Table> of(String name, ListLines lines) throws IOException {
    int headLines = lines.head().size();
    Table best = new Table(lines, headLines, DELIMITERS.charAt(0));
    for (char delimiter : DELIMITERS.substring(1).toCharArray()) {
      Table other = new Table(lines, headLines, delimiter);
      best = other.fit() > best.fit() ? other : best;
    }
    return best.isTable(NAME.matcher(name).find()) ? Optional.of(best) : Optional.empty();
  }

  void read(ListLines lines, Consumer<ListEntry> action) throws IOException {
    TableColumns columns = columns();
    for (TableRow row = TableRow.peek(lines, 0, delimiter);
        row != null;
        row = TableRow.peek(lines, 0, delimiter)) {
      for (int i = 0; i < row.height(); i++) {
        lines.next();
      }
      if (row.cells().isEmpty()) {
        action.accept(ListEntry.unreadable(row.line(), "", "a quotation mark is never closed"));
      } else if (row.filled() > 0 && isBelowHeader(row)) {
        columns.entriesOf(row).forEach(action);
      }
    }
  }

  /** A title may stand above the header, so the first row that names a known column is taken. */
  private @Nullable TableRow findHeader() {
    List<TableRow> candidates =
        sample.stream()
            .limit(MOST_ROWS_ABOVE_HEADER)
            .takeWhile(row -> !row.holdsId())
            .filter(row -> row.filled() > 1 || row.cells().size() == 1 || fillsOneColumn())
            .filter(row -> row.cells().size() >= Math.min(width, 2))
            .filter(row -> row.cells().stream().noneMatch(YEAR_OR_SENTENCE.asPredicate()))
            .toList();
    return candidates.stream()
        .filter(Table::namesColumn)
        .findFirst()
        .or(() -> candidates.stream().filter(row -> row.cells().size() == width).findFirst())
        .orElse(null);
  }

  private boolean fillsOneColumn() {
    return sample.stream().allMatch(row -> row.filled() == 1);
  }

  private static boolean namesColumn(TableRow row) {
    return row.cells().stream().anyMatch(TableColumns::isKnownName);
  }

  private boolean hasKnownHeader() {
    return header != null && header.cells().size() > 1 && namesColumn(header);
  }

  private long evenRows() {
    return sample.stream().filter(row -> row.cells().size() == width).count();
  }

  /** How well the delimiter explains the text. */
  private long fit() {
    return (hasKnownHeader() ? Integer.MAX_VALUE : 0L) + (width > 1 ? evenRows() : 0);
  }

  private boolean isTable(boolean isNamedSo) {
    if (hasKnownHeader()) {
      return isNamedSo || 2 * evenRows() > sample.size();
    }
    if (header == null && sample.stream().anyMatch(Table::isSeveralIds)) {
      return false;
    }
    if (isNamedSo) {
      return true;
    }
    return width == 1
        ? header != null && namesColumn(header) && columns().isMostlyIds()
        : evenRows() == sample.size()
            && (header != null || delimiter == '\t')
            && columns().isMostlyIds();
  }

  private static boolean isSeveralIds(TableRow row) {
    return row.filled() > 1
        && row.cells().stream().allMatch(cell -> cell.isEmpty() || TableColumns.isId(cell))
        && WrittenIds.among(String.join(" ", row.cells())).size() > 1;
  }

  private boolean isBelowHeader(TableRow row) {
    return header == null || (row.line() > header.line() && !row.cells().equals(header.cells()));
  }

  private TableColumns columns() {
    return new TableColumns(
        header == null ? Collections.nCopies(width, "") : header.cells(),
        sample.stream().filter(this::isBelowHeader).toList());
  }
}
