package org.pithmirror.site.page;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pithmirror.journal.Journal;
import org.pithmirror.journal.News;
import org.pithmirror.journal.Replay;
import org.pithmirror.protocol.PithId;
import org.pithmirror.site.Paper;
import org.pithmirror.site.Papers;

/**
 * What the journal says happened to papers. It names only those that are published now, so a paper
 * that was taken down is merely counted.
 */
public final class PaperNews {
  /** Each sort has its own room on a page or in a feed, so that a flood of one buries no other. */
  enum Sort {
    NOTICES(News.WITHDRAWN, News.CORRECTED, News.EVENT_DROPPED, News.REINSTATED),
    FINDINGS(News.NEW_FINDING),
    ARRIVALS(News.NEW_VERSION, News.NEW);

    @SuppressWarnings("ImmutableEnumChecker") // List.of cannot be changed.
    private final List<News> kinds;

    Sort(News... kinds) {
      this.kinds = List.of(kinds);
    }
  }

  /** News with the record as a list shows it. The kinds come gravest first. */
  record Item(Journal.Link link, Paper paper, Entry entry, Sort sort, List<News> kinds) {}

  /** All that one entry of the journal says of one published record, the gravest first. */
  private record Mention(Journal.Link link, Paper paper, List<News> kinds) {}

  /**
   * @param unpublished by entry, the IDs with news that are no longer published
   */
  private record Mentions(
      NavigableMap<Integer, List<Mention>> byEntry,
      Map<String, List<Mention>> byTopic,
      NavigableMap<Integer, List<PithId>> unpublished) {}

  /** The gravest first. */
  private static final List<News> NAMED =
      Stream.of(Sort.values()).flatMap(sort -> sort.kinds.stream()).toList();

  private static final Comparator<Mention> NEWEST_FIRST =
      Comparator.comparing((Mention news) -> news.link().date(), Comparator.reverseOrder())
          .thenComparingLong(news -> -news.paper().submittedMillis())
          .thenComparing(news -> news.paper().id());

  private static final Comparator<Mention> LAST_RECORDED_FIRST =
      Comparator.comparingInt((Mention news) -> -news.link().sequence())
          .thenComparingInt(news -> NAMED.indexOf(news.kinds().get(0)))
          .thenComparing(news -> news.paper().id(), Comparator.reverseOrder());

  private final Papers papers;
  private final Shelves shelves;
  private final Journal journal;
  private @Nullable Mentions mentions;

  public PaperNews(Papers papers, Shelves shelves, Journal journal) {
    this.papers = papers;
    this.shelves = shelves;
    this.journal = journal;
  }

  boolean hasJournal() {
    return journal.length() > 0;
  }

  /** The last of that sort in those entries, the newest first. */
  List<Item> latest(Sort sort, int first, int last, int most) {
    return items(mentionsIn(first, last), LAST_RECORDED_FIRST, sort, most);
  }

  /** The newest of that sort among the records of one topic. */
  List<Item> latestIn(String topic, Sort sort, int most) {
    return items(
        mentions().byTopic().getOrDefault(topic, List.of()).stream(), NEWEST_FIRST, sort, most);
  }

  /** How many records those entries could name. */
  long records(int first, int last) {
    return Stream.concat(
            mentionsIn(first, last).map(news -> news.paper().id()),
            mentions().unpublished().subMap(first, last + 1).values().stream()
                .flatMap(List::stream))
        .distinct()
        .count();
  }

  /** A record with news of several sorts belongs to the gravest. */
  private List<Item> items(Stream<Mention> among, Comparator<Mention> choice, Sort sort, int most) {
    List<Mention> chosen =
        among
            .filter(news -> sort.kinds.contains(news.kinds().get(0)))
            .sorted(choice)
            .limit(most)
            .sorted(NEWEST_FIRST)
            .toList();
    Iterator<Entry> entries =
        Entry.allOf(papers, chosen.stream().map(Mention::paper).toList()).iterator();
    List<Item> items = new ArrayList<>();
    for (Mention news : chosen) {
      items.add(new Item(news.link(), news.paper(), entries.next(), sort, news.kinds()));
    }
    return items;
  }

  private Stream<Mention> mentionsIn(int first, int last) {
    return mentions().byEntry().subMap(first, last + 1).values().stream().flatMap(List::stream);
  }

  /** Read on first use, as a build that changes no feed never needs them. */
  private synchronized Mentions mentions() {
    if (mentions == null) {
      mentions = read();
    }
    return mentions;
  }

  private Mentions read() {
    Mentions read = new Mentions(new TreeMap<>(), new HashMap<>(), new TreeMap<>());
    List<Journal.Link> links = journal.links();
    // Few combinations of kinds occur, so the mentions share their lists.
    Map<List<News>, List<News>> named = new HashMap<>();
    for (Replay.Mention news : journal.replay().news()) {
      List<News> kinds =
          named.computeIfAbsent(news.kinds(), all -> NAMED.stream().filter(all::contains).toList());
      if (kinds.isEmpty()) {
        continue;
      }
      Paper paper = papers.find(news.id()).orElse(null);
      if (paper == null) {
        add(read.unpublished(), news.sequence(), news.id());
      } else {
        Mention mention = new Mention(links.get(news.sequence() - 1), paper, kinds);
        add(read.byEntry(), news.sequence(), mention);
        shelves.topicsOf(paper).forEach(topic -> add(read.byTopic(), topic, mention));
      }
    }
    return read;
  }

  private static <K, V> void add(Map<K, List<V>> groups, K key, V member) {
    groups.computeIfAbsent(key, absent -> new ArrayList<>()).add(member);
  }
}
