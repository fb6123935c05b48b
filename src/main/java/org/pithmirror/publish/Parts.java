package org.pithmirror.publish;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.pithmirror.io.Index;
import org.pithmirror.io.Row;
import org.pithmirror.site.Section;

/**
 * The index's rows for the parts of the site: those that are published, those that are due, and
 * those that wait in staging.
 */
final class Parts {
  private static final String REROUTED =
      "staged LEFT JOIN part USING (section, key) WHERE staged.paths != coalesce(part.paths, '')";

  /** Of one section, or of all the others. */
  private static final String UNDISTURBED =
      "FROM part WHERE (section = ?) = ? AND NOT EXISTS (SELECT 1 FROM staged WHERE section ="
          + " part.section AND key = part.key)";

  /** How many keys are remembered, to spare the index the same one again and again. */
  private static final int RECENT_KEYS = 5000;

  private final Index index;

  record Key(String section, String key) {}

  /** The stamp is of its files as they were last seen. */
  record Published(Key key, List<String> paths, long stamp) {}

  record Listed(int shard, String lines) {}

  Parts(Index index) {
    this.index = index;
    // A part's shard follows from its key. It is in the unique index so that listing a few shards
    // need not read every row.
    index.define(
        """
        CREATE TABLE IF NOT EXISTS section (name TEXT PRIMARY KEY, shape INTEGER) WITHOUT ROWID;
        CREATE TABLE IF NOT EXISTS part (section TEXT, key TEXT, shard INTEGER, files INTEGER, bytes INTEGER, largest INTEGER, stamp INTEGER, paths TEXT, UNIQUE (section, key, shard));
        CREATE TEMP TABLE due (section TEXT, key TEXT, PRIMARY KEY (section, key)) WITHOUT ROWID;
        CREATE TEMP TABLE staged (section TEXT, key TEXT, shard INTEGER, files INTEGER, bytes INTEGER, largest INTEGER, written INTEGER, stamp INTEGER, paths TEXT, found TEXT, stage TEXT, UNIQUE (section, key));
        CREATE TEMP TABLE leaving (path TEXT PRIMARY KEY) WITHOUT ROWID\
        """);
  }

  void forgetAll() {
    index.define("DELETE FROM section; DELETE FROM part");
  }

  Map<String, Long> shapes() {
    return index
        .list("SELECT name, shape FROM section", row -> Map.entry(row.text(1), row.number(2)))
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  void setShape(String section, long shape) {
    index.update("INSERT OR REPLACE INTO section VALUES (?, ?)", section, shape);
  }

  void dropSection(String section) {
    index.update("DELETE FROM section WHERE name = ?", section);
    dropUnlessDue(section);
  }

  Consumer<String> dueIn(String section) {
    Set<String> recent = ConcurrentHashMap.newKeySet();
    return key -> {
      if (recent.size() > RECENT_KEYS) {
        recent.clear();
      }
      if (recent.add(key)) {
        makeDue(new Key(section, key));
      }
    };
  }

  void makeDue(Key part) {
    index.update("INSERT OR IGNORE INTO due VALUES (?, ?)", part.section(), part.key());
  }

  /** After a section has started over, a part that it did not name has gone. */
  void dropUnlessDue(String section) {
    index.update(
        "INSERT OR IGNORE INTO staged SELECT section, key, shard, 0, 0, 0, 0, 0, '', '', NULL FROM"
            + " part WHERE section = ?1 AND key NOT IN (SELECT key FROM due WHERE section = ?1)",
        section);
  }

  /**
   * Those that nothing has yet given a reason to render, in the order in which the disk has them.
   */
  Iterable<Published> undisturbed(String section, boolean inside) {
    return index.stream(
        "SELECT section, key, paths, stamp " + UNDISTURBED, Parts::published, section, inside);
  }

  /** Returns how many remain to be rendered. */
  int settleDue() {
    index.update(
        "DELETE FROM due WHERE EXISTS (SELECT 1 FROM staged WHERE section = due.section AND key ="
            + " due.key)");
    return (int) index.number("SELECT count(*) FROM due");
  }

  Iterable<Key> due() {
    return index.stream("SELECT section, key FROM due ORDER BY section, key", Parts::key);
  }

  void staged(Key part, Staging.Staged files) {
    index.update(
        "INSERT INTO staged VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        part.section(),
        part.key(),
        Ledger.shardOf(part.section() + part.key()),
        files.size().files(),
        files.size().bytes(),
        files.size().largestFile(),
        files.written(),
        files.stamp(),
        join(files.paths()),
        join(files.found()),
        files.stage().name());
  }

  void forgetStamps(Section.Stage stage) {
    index.update(
        "UPDATE staged SET stamp = NULL WHERE stage = ? AND stamp IS NOT NULL", stage.name());
  }

  Iterable<Published> unstamped() {
    return index.stream(
        "SELECT section, key, paths, 0 FROM staged WHERE files > 0 AND stamp IS NULL",
        Parts::published);
  }

  /** Returns the paths that it had. */
  List<String> unstage(Key part) {
    return index
        .find(
            "DELETE FROM staged WHERE section = ? AND key = ? RETURNING paths",
            row -> split(row.text(1)),
            part.section(),
            part.key())
        .orElse(List.of());
  }

  int undisturbedCount(String section, boolean inside) {
    return (int) index.number("SELECT count(*) " + UNDISTURBED, section, inside);
  }

  long written() {
    return index.number("SELECT sum(written) FROM staged");
  }

  /** The old paths of the parts whose paths change. */
  Iterable<List<String>> oldPaths() {
    return index.stream(
        "SELECT part.paths FROM " + REROUTED + " AND part.paths IS NOT NULL",
        row -> split(row.text(1)));
  }

  Iterable<List<String>> newPaths() {
    return index.stream("SELECT staged.paths FROM " + REROUTED, row -> split(row.text(1)));
  }

  /** Of the new paths, those at which the site already has a file. */
  Iterable<List<String>> foundPaths() {
    return index.stream(
        "SELECT found FROM " + REROUTED + " AND found != '' ORDER BY section, key",
        row -> split(row.text(1)));
  }

  List<Integer> reroutedShards() {
    return index.list("SELECT DISTINCT staged.shard FROM " + REROUTED, row -> row.integer(1));
  }

  void leave(String path) {
    index.update("INSERT OR IGNORE INTO leaving VALUES (?)", path);
  }

  boolean isLeaving(String path) {
    return index.number("SELECT 1 FROM leaving WHERE path = ?", path) == 1;
  }

  boolean anyLeaving() {
    return index.number("SELECT 1 FROM leaving LIMIT 1") == 1;
  }

  void stay(String path) {
    index.update("DELETE FROM leaving WHERE path = ?", path);
  }

  Iterable<String> leaving() {
    return index.stream("SELECT path FROM leaving ORDER BY path", row -> row.text(1));
  }

  /**
   * The staged parts take the place of the published ones, in the order in which they were written.
   */
  void adoptStaged() {
    index.update(
        "DELETE FROM part WHERE (section, key) IN (SELECT section, key FROM staged WHERE files ="
            + " 0)");
    index.update(
        "INSERT OR REPLACE INTO part SELECT section, key, shard, files, bytes, largest, stamp,"
            + " paths FROM staged WHERE files > 0 ORDER BY rowid");
  }

  void setStamp(Key part, long stamp) {
    index.update(
        "UPDATE part SET stamp = ? WHERE section = ? AND key = ?",
        stamp,
        part.section(),
        part.key());
  }

  /** In the ledger's order. */
  Iterable<Listed> listed(List<Integer> shards) {
    return index.stream(
        "SELECT shard, paths FROM part WHERE ? >> shard & 1 ORDER BY section, key",
        row -> new Listed(row.integer(1), row.text(2)),
        shards.stream().mapToInt(shard -> 1 << shard).sum());
  }

  SiteSize size() {
    return index
        .find(
            "SELECT sum(files), sum(bytes), max(largest) FROM part",
            row -> new SiteSize(row.number(1), row.number(2), row.number(3)))
        .orElseThrow();
  }

  private static Key key(Row row) {
    return new Key(row.text(1), row.text(2));
  }

  private static Published published(Row row) {
    return new Published(key(row), split(row.text(3)), row.number(4));
  }

  private static String join(List<String> paths) {
    return paths.isEmpty() ? "" : String.join("\n", paths) + "\n";
  }

  private static List<String> split(String lines) {
    return lines.isEmpty() ? List.of() : Arrays.asList(lines.split("\n"));
  }
}
