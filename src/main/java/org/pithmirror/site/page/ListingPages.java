package org.pithmirror.site.page;

import java.util.ArrayList;
import java.util.List;
import org.pithmirror.files.Fingerprint;
import org.pithmirror.input.Holding;
import org.pithmirror.layout.Layout;
import org.pithmirror.protocol.PithId;
import org.pithmirror.run.Amounts;
import org.pithmirror.site.Holdings;
import org.pithmirror.site.Part;

/**
 * The pages of one list of records. Pages are numbered from the oldest, so that a new paper changes
 * only the front page, which holds the newest hundred and the remainder.
 */
final class ListingPages {
  private static final int PAGE_SIZE = 100;
  private static final String TEMPLATE = "listing.ftlh";

  /**
   * Paths are from the root, and empty where there is no such page. Only the front page lists
   * {@code olderPages}.
   */
  private record View(
      String title,
      String note,
      List<Entry> entries,
      String newer,
      String older,
      List<Link> olderPages) {}

  private ListingPages() {}

  static List<Part> parts(Pages pages, String folder, String title, List<Holding> oldestFirst) {
    int numbered = Math.max(0, oldestFirst.size() / PAGE_SIZE - 1);
    List<Part> parts = new ArrayList<>();
    for (int page = 1; page <= numbered; page++) {
      List<Holding> members = oldestFirst.subList((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
      String newer = page == numbered ? folder : folder + (page + 1) + "/";
      String older = page == 1 ? "" : folder + (page - 1) + "/";
      parts.add(
          pages.part(
              Part.Stage.LISTINGS,
              folder + page + "/" + Layout.INDEX,
              TEMPLATE,
              Fingerprint.mix(Holdings.fingerprint(members), newer + title),
              () ->
                  new View(
                      title,
                      span(members),
                      Entry.of(Holdings.reversed(members)),
                      newer,
                      older,
                      List.of())));
    }
    parts.add(
        pages.part(
            Part.Stage.LISTINGS,
            folder + Layout.INDEX,
            TEMPLATE,
            Fingerprint.mix(Holdings.fingerprint(oldestFirst), title),
            () -> front(folder, title, oldestFirst, numbered)));
    return parts;
  }

  /** Stands at a short form that several IDs share. */
  static Part choice(Pages pages, List<Holding> sharers) {
    PithId first = sharers.get(0).id();
    return pages.part(
        Part.Stage.LISTINGS,
        Layout.shortAlias(first),
        TEMPLATE,
        Holdings.fingerprint(sharers),
        () ->
            new View(
                "pith:" + first.shortForm(),
                "Several records share this short form. Choose one.",
                Entry.of(sharers),
                "",
                "",
                List.of()));
  }

  private static View front(String folder, String title, List<Holding> oldestFirst, int numbered) {
    List<Link> olderPages = new ArrayList<>();
    for (int page = numbered; page >= 1; page--) {
      olderPages.add(
          new Link(
              span(oldestFirst.subList((page - 1) * PAGE_SIZE, page * PAGE_SIZE)),
              folder + page + "/"));
    }
    return new View(
        title,
        Amounts.count(oldestFirst.size(), "record") + ", newest first",
        Entry.of(Holdings.reversed(oldestFirst.subList(numbered * PAGE_SIZE, oldestFirst.size()))),
        "",
        numbered == 0 ? "" : olderPages.get(0).url(),
        olderPages);
  }

  private static String span(List<Holding> oldestFirst) {
    return Day.of(oldestFirst.get(0).summary().submittedAt()).text()
        + " to "
        + Day.of(oldestFirst.get(oldestFirst.size() - 1).summary().submittedAt()).text();
  }
}
