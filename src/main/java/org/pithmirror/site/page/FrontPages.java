package org.pithmirror.site.page;

import java.time.Instant;
import java.util.List;
import org.pithmirror.input.Holding;
import org.pithmirror.layout.Layout;
import org.pithmirror.site.Holdings;
import org.pithmirror.site.Part;

/** The home page and the feed: the newest records. */
public final class FrontPages {
  private record Home(
      int records, int categoryCount, List<BrowsePages.Shelf> topCategories, List<Entry> newest) {}

  private record Feed(String updated, List<FeedEntry> entries) {}

  private record FeedEntry(Entry entry, String published) {}

  private FrontPages() {}

  public static List<Part> parts(Pages pages, Holdings holdings, BrowsePages browse) {
    long everything = Holdings.fingerprint(holdings.byId());
    return List.of(
        pages.part(
            Part.Stage.ENTRANCES,
            Layout.INDEX,
            "home.ftlh",
            everything,
            () -> home(holdings, browse.categories())),
        pages.part(
            Part.Stage.ENTRANCES, "feed.xml", "feed.ftlx", everything, () -> feed(holdings)));
  }

  private static Home home(Holdings holdings, List<BrowsePages.Shelf> categories) {
    return new Home(
        holdings.byId().size(),
        categories.size(),
        categories.subList(0, Math.min(12, categories.size())),
        Entry.of(holdings.newest(10)));
  }

  /**
   * An entry's date is its paper's, so that a bundle signed again does not look new to a feed
   * reader.
   */
  private static Feed feed(Holdings holdings) {
    List<FeedEntry> entries =
        holdings.newest(50).stream()
            .map(Holding::summary)
            .map(paper -> new FeedEntry(Entry.of(paper), paper.submittedAt().toString()))
            .toList();
    return new Feed(
        entries.isEmpty() ? Instant.EPOCH.toString() : entries.get(0).published(), entries);
  }
}
