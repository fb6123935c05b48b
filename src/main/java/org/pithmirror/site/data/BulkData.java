package org.pithmirror.site.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.pithmirror.config.SiteSettings;
import org.pithmirror.format.IdPrefixes;
import org.pithmirror.protocol.Summary;
import org.pithmirror.site.Part;
import org.pithmirror.site.Section;
import org.pithmirror.site.SiteFile;
import org.pithmirror.store.Holdings;
import org.pithmirror.store.Store;
import org.pithmirror.text.Authors;

/**
 * The tables under {@code data/}, split by the start of the ID. Every part exists, even if it is
 * empty.
 */
public final class BulkData implements Section.ByIdPrefix {
  public static final String FOLDER = "data/";

  private final Holdings holdings;
  private final SiteSettings site;
  private final int prefixLength;

  /** The paths of one part's files. */
  public record Names(String label, String csv, String jsonl, String bib) {
    static Names of(String prefix) {
      String label = prefix.isEmpty() ? "all" : prefix;
      String stem = FOLDER + "records-" + label;
      return new Names(label, stem + ".csv", stem + ".jsonl", stem + ".bib");
    }
  }

  public BulkData(Store store) {
    this.holdings = store.holdings();
    this.site = store.config().site();
    int records = holdings.count();
    // IDs spread evenly over 32 values a character, so a part has about 1,000 rows at most until
    // the mirror passes a million.
    this.prefixLength = records <= 200 ? 0 : records <= 32_000 ? 1 : 2;
  }

  public List<String> keys() {
    return IdPrefixes.ofLength(prefixLength);
  }

  public List<Names> parts() {
    return keys().stream().map(Names::of).toList();
  }

  /** Every table's URL, one a line. */
  public Part list() {
    return Part.file(
        Stage.LISTINGS,
        FOLDER + "files.txt",
        shape(),
        () ->
            parts().stream()
                .flatMap(part -> Stream.of(part.csv(), part.jsonl(), part.bib()))
                .map(path -> site.urlOf(path, "../") + "\n")
                .collect(Collectors.joining())
                .getBytes(UTF_8));
  }

  @Override
  public String name() {
    return FOLDER + "records-";
  }

  @Override
  public int prefixLength() {
    return prefixLength;
  }

  @Override
  public void startOver(Consumer<String> due) {
    keys().forEach(due);
  }

  @Override
  public List<SiteFile> render(String prefix) {
    Tables tables = new Tables();
    for (Summary summary : holdings.between(prefix, prefix)) {
      tables.add(BulkRow.of(summary, Authors.of(summary), site));
    }
    return tables.files(Names.of(prefix));
  }
}
