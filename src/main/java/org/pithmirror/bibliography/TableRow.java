package org.pithmirror.bibliography;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.jspecify.annotations.Nullable;
import org.pithmirror.bibliography.ListLines.Line;

/**
 * One row of CSV or TSV. Each is parsed alone, so that an unclosed quotation mark cannot swallow
 * the rows after it.
 *
 * @param cells none if the row cannot be read
 * @param height how many lines it takes
 */
record TableRow(int line, List<String> cells, int height) {
  private static final int MOST_LINES = 500;

  /** The row that starts so many lines ahead. A comment is a blank row. */
  static @Nullable TableRow peek(ListLines lines, int offset, char delimiter) throws IOException {
    Line first = lines.peek(offset);
    if (first == null) {
      return null;
    }
    if (first.text().startsWith("#") && first.text().indexOf(delimiter) != 1) {
      return new TableRow(first.number(), List.of(""), 1);
    }
    List<String> cells = split(first.text(), delimiter, true);
    if (!cells.isEmpty()) {
      return new TableRow(first.number(), cells, 1);
    }
    StringBuilder text = new StringBuilder(first.text());
    for (int height = 2;
        height <= MOST_LINES && text.length() < ListLines.LONGEST_ENTRY;
        height++) {
      Line next = lines.peek(offset + height - 1);
      if (next == null) {
        break;
      }
      text.append('\n').append(next.text());
      if (next.text().chars().filter(c -> c == '"').count() % 2 == 1) {
        cells = split(text.toString(), delimiter, false);
        return new TableRow(first.number(), cells, cells.isEmpty() ? 1 : height);
      }
    }
    return new TableRow(first.number(), List.of(), 1);
  }

  private static List<String> split(String text, char delimiter, boolean mayGoOnAfterQuote) {
    if (text.indexOf('"') < 0) {
      return Stream.of(text.split(String.valueOf(delimiter), -1)).map(String::strip).toList();
    }
    CSVFormat format =
        CSVFormat.DEFAULT
            .builder()
            .setDelimiter(delimiter)
            .setIgnoreSurroundingSpaces(true)
            .setTrailingData(mayGoOnAfterQuote)
            .get();
    try (CSVParser parser = CSVParser.parse(text, format)) {
      var records = parser.getRecords();
      return records.size() == 1 ? records.get(0).stream().map(String::strip).toList() : List.of();
    } catch (IOException | UncheckedIOException unclosedQuote) {
      return List.of();
    }
  }

  String cell(int column) {
    return column < cells.size() ? cells.get(column) : "";
  }

  long filled() {
    return cells.stream().filter(cell -> !cell.isEmpty()).count();
  }

  boolean holdsId() {
    return cells.stream().anyMatch(TableColumns::holdsId);
  }
}
