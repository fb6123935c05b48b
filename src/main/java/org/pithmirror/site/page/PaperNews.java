package org.pithmirror.site.page;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.pithmirror.io.Index;
import org.pithmirror.io.Parallel;
import org.pithmirror.io.Row;
import org.pithmirror.journal.Journal;
import org.pithmirror.journal.News;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Summary;
import org.pithmirror.store.Holdings;
import org.pithmirror.store.Store;

/**
 * What the journal says happened to papers. It names only those that are published now, so a paper
 * that was taken down is merely counted.
 */
final class PaperNews {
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

  /**
   * All that one entry of the journal says of one record.
   *
   * @param kinds the gravest first
   */
  record Item(Journal.Link link, Summary paper, List<News> kinds) {
    Sort sort() {
      return Stream.of(Sort.values())
          .filter(sort -> sort.kinds.contains(kinds.get(0)))
          .findFirst()
          .orElseThrow();
    }
  }

  private record Key(int sequence, PithId id) {}

  private static final List<News> NAMED =
      Stream.of(Sort.values()).flatMap(sort -> sort.kinds.stream()).toList();

  private static final Comparator<Item> ORDER =
      Comparator.comparing(Item::sort)
          .thenComparing(item -> item.link().date(), Comparator.reverseOrder())
          .thenComparing(item -> item.paper().submittedAt(), Comparator.reverseOrder())
          .thenComparing(item -> item.paper().id());

  private final Index index;
  private final Holdings holdings;
  private final Journal journal;
  private final Map<Integer, Journal.Link> links = new ConcurrentHashMap<>();

  PaperNews(Store store) {
    this.index = store.index();
    this.holdings = store.holdings();
    this.journal = store.journal();
    index.define("CREATE INDEX IF NOT EXISTS news_id ON news (id)");
  }

  /** The last of that sort in those entries, the newest first. */
  List<Item> latest(Sort sort, int first, int last, int most) {
    Stream<Key> keys =
        sort.kinds.stream()
            .flatMap(
                kind ->
                    index
                        .list(
                            "SELECT sequence, id FROM news CROSS JOIN holding USING (id) WHERE kind"
                                + " = ? AND sequence BETWEEN ? AND ? AND wanted ORDER BY sequence"
                                + " DESC, id DESC LIMIT ?",
                            PaperNews::key,
                            kind.name(),
                            first,
                            last,
                            most)
                        .stream());
    return items(keys.sorted(Comparator.comparing(Key::sequence).reversed()), sort, most);
  }

  /** The same among the records of one of the groups of {@link CategoryFeeds}. */
  List<Item> latestIn(String topic, Sort sort, int most) {
    return items(
        index
            .list(
                "SELECT sequence, news.id FROM feed_member member CROSS JOIN news ON news.id ="
                    + " member.id CROSS JOIN entry USING (sequence) WHERE name = ? AND +kind IN "
                    + listOf(sort.kinds)
                    + " ORDER BY date DESC, at DESC, news.id, sequence LIMIT ?",
                PaperNews::key,
                topic,
                most)
            .stream(),
        sort,
        most);
  }

  /** The published records that have news in entries after that one. */
  Iterable<Summary> papersAfter(int sequence) {
    return Parallel.flat(
        index.stream(
            "SELECT id FROM news WHERE kind IN " + listOf(NAMED) + " AND sequence > ?",
            row -> new PithId(row.text(1)),
            sequence),
        id -> holdings.find(id).stream());
  }

  /** How many records those entries could name. */
  long records(int first, int last) {
    return index.number(
        "SELECT count(DISTINCT id) FROM news WHERE kind IN "
            + listOf(NAMED)
            + " AND sequence BETWEEN ? AND ?",
        first,
        last);
  }

  /**
   * How many papers had each kind of news in those entries. The versions of one paper count once,
   * unless they are the news.
   */
  Map<News, Long> counts(int first, int last) {
    Map<News, Long> counts = new EnumMap<>(News.class);
    index
        .list(
            """
            SELECT kind, iif(kind IN ('NEW', 'NEW_VERSION'), count(*), count(DISTINCT
              iif(kind IN ('NEW', 'NEW_VERSION'), NULL,
                (SELECT coalesce(nullif(max(paper), ''), id) FROM journaled WHERE id = news.id))))
            FROM news WHERE sequence BETWEEN ? AND ? AND kind IN %s GROUP BY kind
            """
                .formatted(listOf(List.of(News.values()))),
            row -> Map.entry(News.valueOf(row.text(1)), row.number(2)),
            first,
            last)
        .forEach(count -> counts.put(count.getKey(), count.getValue()));
    return counts;
  }

  /** A record with news of several sorts belongs to the gravest. */
  private List<Item> items(Stream<Key> keys, Sort sort, int most) {
    return keys.distinct()
        .limit(most)
        .map(this::item)
        .filter(item -> item.sort() == sort)
        .sorted(ORDER)
        .toList();
  }

  private Item item(Key key) {
    List<News> kinds =
        index.list(
            "SELECT kind FROM news WHERE id = ? AND sequence = ?",
            row -> News.valueOf(row.text(1)),
            key.id().text(),
            key.sequence());
    return new Item(
        links.computeIfAbsent(key.sequence(), sequence -> journal.link(sequence).orElseThrow()),
        holdings.find(key.id()).orElseThrow(),
        NAMED.stream().filter(kinds::contains).toList());
  }

  private static Key key(Row row) {
    return new Key(row.integer(1), new PithId(row.text(2)));
  }

  private static String listOf(List<News> kinds) {
    return kinds.stream().map(News::name).collect(Collectors.joining("', '", "('", "')"));
  }
}
