package org.pithmirror.site.page;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.pithmirror.format.Layout;
import org.pithmirror.journal.Journal;
import org.pithmirror.protocol.Summary;
import org.pithmirror.site.Part;
import org.pithmirror.site.Section;

/** The ways in: the home page, the page of all lists, and the feed of the newest records. */
public final class FrontPages {
  private record Home(
      int records,
      int papers,
      int categoryCount,
      List<Shelves.Shelf> topCategories,
      List<Entry> newest) {}

  private record Browse(
      List<Group> archives, List<Group> years, List<Shelves.Shelf> yearPages, int categoryCount) {}

  private record Group(String label, List<Shelves.Shelf> shelves) {}

  private record Feed(String updated, List<FeedEntry> entries) {}

  private record FeedEntry(Entry entry, String published, String updated) {}

  private FrontPages() {}

  /** The revision covers the holdings and the journal. */
  public static List<Part> parts(
      Pages pages, ListPages lists, Journal journal, int records, long revision) {
    return List.of(
        pages.part(
            Section.Stage.ENTRANCES,
            Layout.INDEX,
            "home.ftlh",
            revision,
            () -> home(lists, records)),
        pages.part(
            Section.Stage.ENTRANCES,
            "browse/index.html",
            "browse.ftlh",
            revision,
            () -> browse(lists)),
        pages.part(
            Section.Stage.ENTRANCES,
            "feed.xml",
            "feed.ftlx",
            revision,
            () -> feed(lists.newest(Shelves.MONTHS, 50), journal)));
  }

  private static Home home(ListPages lists, int records) {
    return new Home(
        records,
        Shelves.total(lists.years()),
        lists.categories().size(),
        lists.largestCategories(12),
        lists.newest(Shelves.MONTHS, 10).stream().map(Entry::of).toList());
  }

  private static Browse browse(ListPages lists) {
    SortedMap<String, Group> archives = new TreeMap<>();
    for (Shelves.Placed list : lists.categories()) {
      archives
          .computeIfAbsent(list.heading(), label -> new Group(label, new ArrayList<>()))
          .shelves()
          .add(list.shelf());
    }
    return new Browse(
        List.copyOf(archives.values()),
        lists.monthsByYear().entrySet().stream()
            .map(year -> new Group(year.getKey(), year.getValue()))
            .toList(),
        lists.years(),
        lists.categories().size());
  }

  /** An entry is updated when the journal says so, and not when a bundle is merely signed again. */
  private static Feed feed(List<Summary> newest, Journal journal) {
    List<FeedEntry> entries =
        newest.stream()
            .map(
                paper ->
                    new FeedEntry(
                        Entry.of(paper),
                        paper.submittedAt().toString(),
                        journal.changedAt(paper.id()).orElse(paper.submittedAt()).toString()))
            .toList();
    return new Feed(
        entries.stream()
            .map(entry -> Instant.parse(entry.updated()))
            .max(Comparator.naturalOrder())
            .orElse(Instant.EPOCH)
            .toString(),
        entries);
  }
}
