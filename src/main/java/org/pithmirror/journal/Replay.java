package org.pithmirror.journal;

import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.Scope;
import org.pithmirror.config.Takedown;
import org.pithmirror.format.Item;
import org.pithmirror.io.Index;
import org.pithmirror.io.Parallel;
import org.pithmirror.io.Row;
import org.pithmirror.protocol.Identifier;
import org.pithmirror.protocol.PaperRef;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Problem;
import org.pithmirror.protocol.Sha256;

/**
 * The result of applying a journal's entries in turn: each file that it holds or once held, and the
 * news of each ID.
 */
public final class Replay {
  private final Index index;

  /** A file as the journal last listed it, and the entry's date. */
  public record Listed(FileChange file, Instant date) {}

  /** All the news that one entry has of one ID. */
  public record Mention(int sequence, PithId id, List<News> kinds) {}

  public Replay(Index index) {
    this.index = index;
  }

  public void apply(JournalEntry entry) {
    for (List<FileChange> run : Parallel.runs(entry.changes(), Replay::isRemoval)) {
      if (isRemoval(run.get(0))) {
        index.updateAll(
            "UPDATE journaled SET gone = 1, sequence = ? WHERE id = ? AND path = ?",
            run,
            change -> new Object[] {entry.sequence(), change.id().text(), change.path()});
      } else {
        index.updateAll(
            "INSERT OR REPLACE INTO journaled VALUES (?, ?, ?, ?, ?, 0, ?, ?, ?, ?, ?, ?)",
            run,
            change -> columns(entry, change));
      }
    }
    List<Object[]> news = new ArrayList<>();
    for (FileChange change : entry.changes()) {
      change
          .meaning()
          .forEach(
              kind -> news.add(new Object[] {kind.name(), entry.sequence(), change.id().text()}));
    }
    index.updateAll("INSERT OR IGNORE INTO news VALUES (?, ?, ?)", news, columns -> columns);
    entry.described().forEach(this::describe);
  }

  /** In order of ID. */
  public Iterable<Listed> held() {
    return index.stream("SELECT * FROM journaled WHERE NOT gone ORDER BY id, path", Replay::listed);
  }

  public List<Listed> held(PithId id) {
    return index.list(
        "SELECT * FROM journaled WHERE id = ? AND NOT gone ORDER BY path",
        Replay::listed,
        id.text());
  }

  public boolean lists(PithId id, Sha256 file) {
    return index.number(
            "SELECT 1 FROM journaled WHERE id = ? AND sha256 = ? AND NOT gone LIMIT 1",
            id.text(),
            file.hex())
        == 1;
  }

  /**
   * Why the scope leaves out an ID that the journal has ever listed, as far as the journal can
   * tell.
   */
  public Optional<Problem> objection(PithId id, Scope scope) {
    return index
        .find(
            "SELECT paper, version FROM journaled WHERE id = ? ORDER BY paper DESC LIMIT 1",
            row -> scope.objection(id, row.text(1), row.integer(2)),
            id.text())
        .flatMap(found -> found);
  }

  /** Whether any entry has listed a file that the identifier names. */
  public boolean hasEverListed(Identifier identifier) {
    return 1
        == (identifier instanceof Identifier.Arxiv arxiv
            ? index.number(
                "SELECT 1 FROM journaled WHERE paper = ?1 AND ?2 IN (0, version) LIMIT 1",
                PaperRef.digestOf(arxiv.paper()),
                arxiv.version())
            : index.number(
                "SELECT 1 FROM journaled WHERE id >= ?1 AND id < ?1 || '~' LIMIT 1",
                identifier.toString()));
  }

  /** Whether the ID's latest change is a removal that the operator allowed. */
  public boolean wasDeleted(PithId id) {
    return index.number(
            "SELECT 1 FROM news WHERE kind = 'DELETED' AND id = ?1 AND sequence = (SELECT"
                + " max(sequence) FROM journaled WHERE id = ?1) LIMIT 1",
            id.text())
        == 1;
  }

  /** The oldest entry first. */
  public Iterable<Mention> news() {
    return index.stream(
        "SELECT sequence, id, group_concat(kind) FROM news GROUP BY sequence, id ORDER BY sequence,"
            + " id",
        row ->
            new Mention(
                row.integer(1),
                new PithId(row.text(2)),
                Stream.of(row.text(3).split(",")).map(News::valueOf).toList()));
  }

  /**
   * How many papers had each kind of news in those entries. The versions of one paper count once,
   * unless they are the news.
   */
  public Map<News, Long> paperCounts(int first, int last) {
    Map<News, Long> counts = new EnumMap<>(News.class);
    for (News kind : News.values()) {
      long papers =
          index.number(
              kind == News.NEW || kind == News.NEW_VERSION
                  ? "SELECT count(*) FROM news WHERE kind = ? AND sequence BETWEEN ? AND ?"
                  : """
                  SELECT count(DISTINCT (SELECT coalesce(nullif(max(paper), ''), id)
                                         FROM journaled WHERE id = news.id))
                  FROM news WHERE kind = ? AND sequence BETWEEN ? AND ?
                  """,
              kind.name(),
              first,
              last);
      if (papers > 0) {
        counts.put(kind, papers);
      }
    }
    return counts;
  }

  /** Each withdrawal and reinstatement that an entry has announced, the oldest first. */
  public List<Map.Entry<PithId, News>> withdrawalNews() {
    return index.list(
        "SELECT id, kind FROM news WHERE kind IN ('WITHDRAWN', 'REINSTATED') ORDER BY sequence",
        row -> Map.entry(new PithId(row.text(1)), News.valueOf(row.text(2))));
  }

  /** How many IDs had such news in those entries. */
  long count(News kind, int first, int last) {
    return index.number(
        "SELECT count(DISTINCT id) FROM news WHERE kind = ? AND sequence BETWEEN ? AND ?",
        kind.name(),
        first,
        last);
  }

  /**
   * What entries after that one took down, and none brought back. The journal does not say whether
   * a takedown named a version, so it covers the whole paper unless another version is still held.
   */
  List<Takedown> takenDownAfter(int sequence) {
    return index.list(
        """
        SELECT id, max(CASE WHEN paper NOT IN
            (SELECT paper FROM journaled WHERE NOT gone AND paper IS NOT NULL) THEN paper END)
        FROM news CROSS JOIN journaled USING (id)
        WHERE kind = 'TAKEN_DOWN' AND news.sequence > ? AND NOT EXISTS
            (SELECT 1 FROM journaled WHERE id = news.id AND (NOT gone OR sequence > news.sequence))
        GROUP BY id ORDER BY id
        """,
        row -> new Takedown(new PithId(row.text(1)), row.text(2)),
        sequence);
  }

  void clear() {
    index.update("DELETE FROM journaled");
    index.update("DELETE FROM news");
  }

  private static boolean isRemoval(FileChange change) {
    return change.action() == FileChange.Action.REMOVED;
  }

  private static @Nullable Object[] columns(JournalEntry entry, FileChange change) {
    FileChange.About about = change.about();
    return new @Nullable Object[] {
      change.id().text(),
      change.path(),
      change.sha256().hex(),
      entry.sequence(),
      entry.date().getEpochSecond(),
      change.role().name(),
      change.contentDigest().hex(),
      about == null ? null : about.paper(),
      about == null ? null : about.version(),
      about == null ? null : about.builtAt().toString(),
      about == null ? null : String.join(" ", about.evidence())
    };
  }

  private void describe(FileChange file) {
    FileChange.About about = file.about();
    if (about != null) {
      index.update(
          "UPDATE journaled SET paper = ?, version = ?, built = ?, evidence = ? WHERE id = ? AND"
              + " sha256 = ?",
          about.paper(),
          about.version(),
          about.builtAt().toString(),
          String.join(" ", about.evidence()),
          file.id().text(),
          file.sha256().hex());
    }
  }

  private static Listed listed(Row row) {
    Item.Role role = Item.Role.valueOf(row.text(7));
    FileChange.About about =
        row.text(11).isEmpty()
            ? null
            : new FileChange.About(
                row.text(9),
                row.integer(10),
                Instant.parse(row.text(11)),
                row.text(12).isEmpty() ? List.of() : List.of(row.text(12).split(" ")));
    return new Listed(
        new FileChange(
            new PithId(row.text(1)),
            role,
            FileChange.Action.ADDED,
            new Sha256(row.text(3)),
            role.isBundle() ? new Sha256(row.text(8)) : null,
            about,
            List.of()),
        Instant.ofEpochSecond(row.number(5)));
  }
}
