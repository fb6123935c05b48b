package org.pithmirror.site.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.apache.commons.io.function.Uncheck;
import org.pithmirror.json.JsonWriter;
import org.pithmirror.site.SiteFile;

/** One part of the bulk metadata, in each format. */
final class Tables {
  /** Quoted throughout, for spreadsheets that also split cells at a ';'. */
  private static final CSVFormat CSV =
      CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.ALL).get();

  private final StringBuilder csv =
      new StringBuilder(String.join(",", BulkRow.COLUMNS)).append("\r\n");
  private final ByteArrayOutputStream jsonLines = new ByteArrayOutputStream();
  private final StringBuilder bibtex = new StringBuilder();

  void add(BulkRow row) {
    print(csv, row.cells());
    jsonLines.writeBytes(JsonWriter.compact(row.json()));
    jsonLines.write('\n');
    bibtex.append(row.bibtex()).append("\n\n");
  }

  static void print(StringBuilder csv, List<String> cells) {
    Uncheck.run(() -> CSV.printRecord(csv, cells.toArray()));
  }

  List<SiteFile> files(BulkData.Names names) {
    return List.of(
        new SiteFile(names.csv(), csv.toString().getBytes(UTF_8)),
        new SiteFile(names.jsonl(), jsonLines.toByteArray()),
        new SiteFile(names.bib(), bibtex.toString().getBytes(UTF_8)));
  }
}
