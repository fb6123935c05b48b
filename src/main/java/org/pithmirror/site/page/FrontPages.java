package org.pithmirror.site.page;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.pithmirror.format.Layout;
import org.pithmirror.io.Fingerprint;
import org.pithmirror.journal.Journal;
import org.pithmirror.protocol.PithId;
import org.pithmirror.site.Paper;
import org.pithmirror.site.Papers;
import org.pithmirror.site.Part;

/** The ways in: the home page, the page of all lists, and the feed of the newest records. */
public record FrontPages(
    Pages pages, Papers papers, Shelves shelves, Journal journal, Overview overview) {
  private static final int CATEGORIES_AT_HOME = 12;
  private static final int NEWEST_AT_HOME = 10;
  private static final int NEWEST_IN_THE_FEED = 50;

  private record Home(
      int records,
      int papers,
      int categoryCount,
      List<Shelves.Shelf> topCategories,
      List<Entry> newest,
      @Nullable Day updated) {}

  private record Browse(
      List<Group> archives, List<Group> years, List<Shelves.Shelf> yearPages, int categoryCount) {}

  private record Group(String label, List<Shelves.Shelf> shelves) {}

  private record Feed(String updated, List<FeedEntry> entries) {}

  private record FeedEntry(Entry entry, String published, String updated) {}

  /** The revision covers the records and the journal. */
  public List<Part> parts(long revision) {
    return List.of(
        pages.part(
            Part.Stage.ENTRANCES,
            Layout.INDEX,
            "home.ftlh",
            Fingerprint.mix(revision, String.valueOf(overview.updated())),
            this::home),
        pages.part(
            Part.Stage.ENTRANCES, "browse/index.html", "browse.ftlh", revision, this::browse),
        pages.part(Part.Stage.ENTRANCES, "feed.xml", "feed.ftlx", revision, this::feed));
  }

  private Home home() {
    return new Home(
        papers.all().size(),
        Shelves.total(shelves.years()),
        shelves.categories().size(),
        shelves.largestCategories(CATEGORIES_AT_HOME),
        Entry.allOf(papers, Shelves.newest(shelves.months(), NEWEST_AT_HOME)),
        overview.updated());
  }

  private Browse browse() {
    SortedMap<String, Group> archives = new TreeMap<>();
    for (Shelves.PaperList list : shelves.categories()) {
      archives
          .computeIfAbsent(list.heading(), label -> new Group(label, new ArrayList<>()))
          .shelves()
          .add(list.shelf());
    }
    return new Browse(
        List.copyOf(archives.values()),
        shelves.monthsByYear().entrySet().stream()
            .map(year -> new Group(year.getKey(), Shelves.shelvesOf(year.getValue())))
            .toList(),
        shelves.years(),
        shelves.categories().size());
  }

  /** An entry is updated when the journal says so, and not when a bundle is merely signed again. */
  private Feed feed() {
    List<Paper> newest = Shelves.newest(shelves.months(), NEWEST_IN_THE_FEED);
    Map<PithId, Instant> changed = journal.changedAt(Paper.idsOf(newest));
    List<FeedEntry> entries =
        Entry.map(
            papers,
            newest,
            (paper, entry) ->
                new FeedEntry(
                    entry,
                    paper.submittedAt().toString(),
                    changed.getOrDefault(paper.id(), paper.submittedAt()).toString()));
    return new Feed(
        entries.stream()
            .map(entry -> Instant.parse(entry.updated()))
            .max(Comparator.naturalOrder())
            .orElse(Instant.EPOCH)
            .toString(),
        entries);
  }
}
