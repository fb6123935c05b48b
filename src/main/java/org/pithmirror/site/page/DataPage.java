package org.pithmirror.site.page;

import java.util.List;
import org.pithmirror.format.Layout;
import org.pithmirror.io.Amounts;
import org.pithmirror.site.Part;
import org.pithmirror.site.Section;
import org.pithmirror.site.data.BulkData;

/** The page that offers the bulk metadata, and explains its columns. */
public final class DataPage {
  /**
   * What {@code data.ftlh} sees.
   *
   * @param catalogue none where it is larger than the host allows
   * @param total its paths are empty
   */
  private record View(List<Download> catalogue, List<Formats> parts, Formats total) {}

  private record Download(String path, String size) {}

  private record Formats(
      String label,
      String csv,
      String jsonl,
      String bib,
      String csvSize,
      String jsonlSize,
      String bibSize) {
    static Formats of(BulkData.Sizes part) {
      BulkData.Names names = part.names();
      return new Formats(
          names.label(),
          names.csv(),
          names.jsonl(),
          names.bib(),
          Amounts.bytes(part.csv()),
          Amounts.bytes(part.jsonl()),
          Amounts.bytes(part.bib()));
    }
  }

  private DataPage() {}

  public static Part part(Pages pages, BulkData data, long revision) {
    return pages.part(
        Section.Stage.ENTRANCES,
        BulkData.FOLDER + Layout.INDEX,
        "data.ftlh",
        revision,
        () -> view(data));
  }

  private static View view(BulkData data) {
    List<BulkData.Sizes> parts = data.sizes();
    return new View(
        data.catalogueFiles().stream()
            .map(file -> new Download(file.path(), Amounts.bytes(file.size())))
            .toList(),
        parts.stream().map(Formats::of).toList(),
        Formats.of(
            new BulkData.Sizes(
                new BulkData.Names("", "", "", ""),
                parts.stream().mapToLong(BulkData.Sizes::csv).sum(),
                parts.stream().mapToLong(BulkData.Sizes::jsonl).sum(),
                parts.stream().mapToLong(BulkData.Sizes::bib).sum())));
  }
}
