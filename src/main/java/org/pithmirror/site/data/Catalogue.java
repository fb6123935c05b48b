package org.pithmirror.site.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.compressors.deflate.DeflateCompressorInputStream;
import org.apache.commons.compress.compressors.deflate.DeflateParameters;
import org.apache.commons.io.function.Uncheck;
import org.pithmirror.format.Layout;
import org.pithmirror.io.Index;
import org.pithmirror.site.SiteFile;

/**
 * One CSV file of every record, with its abstract, for a spreadsheet or a library's catalogue. The
 * cache holds each part's rows ready compressed, so that a new paper costs one part and a copy.
 */
final class Catalogue {
  static final List<String> COLUMNS =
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

  private static final String NAME = "catalogue.csv";

  /** Up to here the file is small enough to publish unzipped too. */
  private static final int MOST_UNZIPPED_ROWS = 5000;

  /** Nearly as small as the default level gives, in half of the time. */
  private static final int LEVEL = 4;

  /** An empty last block, which ends a deflated stream. */
  private static final byte[] END = {3, 0};

  private final Index index;

  private record Piece(TextCheck check, long compressedSize) {}

  Catalogue(Index index) {
    this.index = index;
    index.define(
        "CREATE TABLE IF NOT EXISTS catalogue (prefix TEXT PRIMARY KEY, crc INTEGER, length"
            + " INTEGER, deflated BLOB)");
  }

  void clear() {
    index.update("DELETE FROM catalogue");
  }

  void put(String prefix, String rows) {
    byte[] text = rows.getBytes(UTF_8);
    TextCheck check = TextCheck.of(text);
    index.update(
        "INSERT OR REPLACE INTO catalogue VALUES (?, ?, ?, ?)",
        prefix,
        check.crc(),
        check.length(),
        deflate(text));
  }

  /** The zip, and for a small mirror the file in it. */
  List<SiteFile> files(List<String> prefixes, int rows) {
    TextCheck whole = TextCheck.of(header());
    long compressedSize = (long) deflate(header()).length + END.length;
    for (String prefix : prefixes) {
      Piece piece =
          index
              .find(
                  "SELECT crc, length, length(deflated) FROM catalogue WHERE prefix = ?",
                  row -> new Piece(new TextCheck(row.number(1), row.number(2)), row.number(3)),
                  prefix)
              .orElseThrow();
      whole = whole.followedBy(piece.check());
      compressedSize += piece.compressedSize();
    }
    ZipArchiveEntry entry = new ZipArchiveEntry(NAME);
    entry.setMethod(ZipArchiveEntry.DEFLATED);
    entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
    entry.setSize(whole.length());
    entry.setCrc(whole.crc());
    entry.setCompressedSize(compressedSize);
    SiteFile zipped =
        SiteFile.streamed(
            Layout.CATALOGUE,
            out -> {
              ZipArchiveOutputStream zip = new ZipArchiveOutputStream(out);
              zip.addRawArchiveEntry(entry, deflated(prefixes));
              zip.finish();
            });
    return rows > MOST_UNZIPPED_ROWS
        ? List.of(zipped)
        : List.of(SiteFile.streamed(BulkData.FOLDER + NAME, out -> unzip(prefixes, out)), zipped);
  }

  private void unzip(List<String> prefixes, OutputStream out) throws IOException {
    try (InputStream csv = new DeflateCompressorInputStream(deflated(prefixes), raw())) {
      csv.transferTo(out);
    }
  }

  private static DeflateParameters raw() {
    DeflateParameters parameters = new DeflateParameters();
    parameters.setWithZlibHeader(false);
    return parameters;
  }

  /** The byte-order mark tells Excel that the text is UTF-8. */
  private static byte[] header() {
    return ("\ufeff" + String.join(",", COLUMNS) + "\r\n").getBytes(UTF_8);
  }

  /** Holds one part in memory at a time. */
  @SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing but an Enumeration.
  private InputStream deflated(List<String> prefixes) {
    Iterator<String> rest = prefixes.iterator();
    InputStream parts =
        new SequenceInputStream(
            new Enumeration<InputStream>() {
              @Override
              public boolean hasMoreElements() {
                return rest.hasNext();
              }

              @Override
              public InputStream nextElement() {
                return new ByteArrayInputStream(
                    index
                        .find(
                            "SELECT deflated FROM catalogue WHERE prefix = ?",
                            row -> row.bytes(1),
                            rest.next())
                        .orElseThrow());
              }
            });
    return new SequenceInputStream(
        Collections.enumeration(
            List.of(
                new ByteArrayInputStream(deflate(header())),
                parts,
                new ByteArrayInputStream(END))));
  }

  /** Flushed but not finished, so that pieces can follow one another in one stream. */
  private static byte[] deflate(byte[] text) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(text.length / 2);
    Deflater deflater = new Deflater(LEVEL, true);
    try {
      OutputStream out = new DeflaterOutputStream(bytes, deflater, 1 << 15, true);
      Uncheck.run(() -> out.write(text));
      Uncheck.run(out::flush);
    } finally {
      deflater.end();
    }
    return bytes.toByteArray();
  }
}
