package org.pithmirror.site.page;

import java.util.List;
import org.pithmirror.format.Layout;
import org.pithmirror.site.Part;
import org.pithmirror.site.Section;
import org.pithmirror.site.data.BulkData;

/** The page that offers the bulk metadata, and explains its columns. */
public final class DataPage {
  private record View(List<BulkData.Names> parts) {}

  private DataPage() {}

  public static Part part(Pages pages, BulkData data) {
    return pages.part(
        Section.Stage.ENTRANCES,
        BulkData.FOLDER + Layout.INDEX,
        "data.ftlh",
        data.shape(),
        () -> new View(data.parts()));
  }
}
