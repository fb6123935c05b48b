package org.pithmirror.site.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.Host;
import org.pithmirror.format.Layout;
import org.pithmirror.io.Parallel;
import org.pithmirror.journal.Journal;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Timestamps;
import org.pithmirror.site.Paper;
import org.pithmirror.site.PaperTable;
import org.pithmirror.site.Papers;
import org.pithmirror.site.Part;

/** One CSV file of every record, with its abstract, for a spreadsheet or a library's catalogue. */
public record Catalogue(Papers papers, Journal journal) {
  private static final String NAME = "catalogue.csv";
  public static final String UNZIPPED = BulkData.FOLDER + NAME;

  private static final List<String> COLUMNS =
      List.of(
          "pith_number",
          "source",
          "doi",
          "title",
          "authors",
          "author_order",
          "abstract",
          "abstract_extent",
          "categories",
          "submitted",
          "last_changed",
          "notices",
          "url");

  /** Up to here the file is small enough to publish unzipped too. */
  private static final int MOST_UNZIPPED_ROWS = 5000;

  /** Nearly as small as the default level gives, in half of the time. */
  private static final int LEVEL = 4;

  private static final int DATES_AT_ONCE = 256;

  /**
   * A line as the record's row keeps it. Its {@code last_changed} stands between two zero bytes,
   * since the journal can move that date while the record stays the same.
   */
  static byte[] cell(List<String> cells) {
    int date = COLUMNS.indexOf("last_changed");
    return (BulkRow.csv(cells.subList(0, date))
            + ",\"\0"
            + cells.get(date)
            + "\0\","
            + BulkRow.csv(cells.subList(date + 1, cells.size()))
            + "\r\n")
        .getBytes(UTF_8);
  }

  /** The revision covers the records and the journal. */
  public List<Part> parts(Host host, long revision) {
    Part zipped = part(Layout.CATALOGUE, host, revision, this::writeZip);
    return papers.all().size() > MOST_UNZIPPED_ROWS
        ? List.of(zipped)
        : List.of(zipped, part(UNZIPPED, host, revision, this::writeCsv));
  }

  private static Part part(
      String path, Host host, long revision, IOConsumer<OutputStream> content) {
    return Part.streamed(Part.Stage.LISTINGS, path, revision, largestFile(host), content);
  }

  /** Cloudflare Pages refuses a file over 25 MiB, and GitHub refuses to push one over 100 MiB. */
  private static long largestFile(Host host) {
    return switch (host) {
      case CLOUDFLARE -> 25 << 20;
      case GITHUB_PAGES -> 100 << 20;
      case GENERIC -> Long.MAX_VALUE;
    };
  }

  private void writeZip(OutputStream out) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(out)) {
      ZipEntry entry = new ZipEntry(NAME);
      entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
      zip.setLevel(LEVEL);
      zip.putNextEntry(entry);
      writeCsv(zip);
    }
  }

  private void writeCsv(OutputStream out) throws IOException {
    OutputStream csv = new BufferedOutputStream(out, 1 << 16);
    // The byte-order mark tells Excel that the text is UTF-8.
    csv.write(("\ufeff" + String.join(",", COLUMNS) + "\r\n").getBytes(UTF_8));
    try {
      for (List<Paper> batch : Parallel.batches(papers.all(), DATES_AT_ONCE)) {
        Map<PithId, Instant> changed = journal.changedAt(Paper.idsOf(batch));
        papers.forEach(
            batch,
            PaperTable.Cell.CATALOGUE,
            (paper, cell) -> Uncheck.run(() -> writeLine(cell, changed.get(paper.id()), csv)));
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    csv.flush();
  }

  /** The date is when this mirror's copy last changed, if the journal knows that. */
  private static void writeLine(byte[] cell, @Nullable Instant changed, OutputStream csv)
      throws IOException {
    int after = lastZero(cell, cell.length);
    int before = lastZero(cell, after);
    csv.write(cell, 0, before);
    csv.write(
        changed == null
            ? Arrays.copyOfRange(cell, before + 1, after)
            : Timestamps.date(changed).toString().getBytes(UTF_8));
    csv.write(cell, after + 1, cell.length - after - 1);
  }

  private static int lastZero(byte[] cell, int end) {
    int at = end - 1;
    while (cell[at] != 0) {
      at--;
    }
    return at;
  }
}
