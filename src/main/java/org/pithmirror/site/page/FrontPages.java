package org.pithmirror.site.page;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.pithmirror.format.Layout;
import org.pithmirror.journal.Journal;
import org.pithmirror.protocol.Summary;
import org.pithmirror.site.Part;
import org.pithmirror.site.Section;

/** The ways in: the home page, the page of all lists, and the feed of the newest records. */
public final class FrontPages {
  private record Home(
      int records, int categoryCount, List<Shelves.Shelf> topCategories, List<Entry> newest) {}

  private record Browse(List<Group> archives, List<Group> years) {}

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
            () ->
                new Browse(
                    groups(lists, false, Comparator.naturalOrder()),
                    groups(lists, true, Comparator.reverseOrder()))),
        pages.part(
            Section.Stage.ENTRANCES,
            "feed.xml",
            "feed.ftlx",
            revision,
            () -> feed(lists.newest(50), journal)));
  }

  private static Home home(ListPages lists, int records) {
    // Of equivalent categories, the current one stands for all.
    Map<String, Shelves.Shelf> byTopic = new TreeMap<>();
    shelves(lists, false)
        .forEach(
            list ->
                byTopic.merge(
                    list.topic(),
                    list.shelf(),
                    (first, next) -> next.path().equals(list.topic()) ? next : first));
    return new Home(
        records,
        byTopic.size(),
        byTopic.values().stream()
            .sorted(Comparator.comparingInt(shelf -> -shelf.count()))
            .limit(12)
            .toList(),
        lists.newest(10).stream().map(Entry::of).toList());
  }

  private static List<Group> groups(ListPages lists, boolean months, Comparator<String> order) {
    SortedMap<String, Group> groups = new TreeMap<>(order);
    shelves(lists, months)
        .forEach(
            list ->
                groups
                    .computeIfAbsent(list.heading(), label -> new Group(label, new ArrayList<>()))
                    .shelves()
                    .add(list.shelf()));
    return List.copyOf(groups.values());
  }

  private static Stream<Shelves.Placed> shelves(ListPages lists, boolean months) {
    return lists.placed().values().stream()
        .filter(list -> list.topic().startsWith(Shelves.MONTHS) == months);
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
