package org.pithmirror.site;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.pithmirror.io.Index;
import org.pithmirror.protocol.Summary;
import org.pithmirror.store.Changes;
import org.pithmirror.store.Holdings;
import org.pithmirror.store.Store;

/**
 * Which papers each of a section's groups has, in order of submission and then of ID. It lives in
 * the index.
 */
public final class Groups {
  private final Index index;
  private final Holdings holdings;
  private final String table;

  /** A paper's place in a group. */
  public record Place(long submittedMillis, String id) {
    public static final Place FIRST = new Place(Long.MIN_VALUE, "");
  }

  /** The name is a word that no other section uses. */
  public Groups(Store store, String name) {
    this.index = store.index();
    this.holdings = store.holdings();
    this.table = name + "_member";
    index.define(
        "CREATE TABLE IF NOT EXISTS "
            + table
            + " (name TEXT, at INTEGER, id TEXT, PRIMARY KEY (name, at, id)) WITHOUT ROWID");
  }

  public void clear() {
    index.update("DELETE FROM " + table);
  }

  /** Puts a paper that came into the group, or takes one that went out of it. */
  public void follow(Changes.Change change, String group) {
    if (change.cameOrWent()) {
      set(group, change.paper(), change.after() != null);
    }
  }

  /**
   * Puts the paper into the group or takes it out. Returns by how much that made the group grow.
   */
  public int set(String group, Summary paper, boolean isMember) {
    int rows =
        index.update(
            isMember
                ? "INSERT OR IGNORE INTO " + table + " VALUES (?, ?, ?)"
                : "DELETE FROM " + table + " WHERE name = ? AND at = ? AND id = ?",
            group,
            paper.submittedAt().toEpochMilli(),
            paper.id().text());
    return isMember ? rows : -rows;
  }

  public List<Summary> members(String group) {
    return members(group, Place.FIRST, Integer.MAX_VALUE);
  }

  public List<Summary> members(String group, Place from, int most) {
    return holdings.summaries(
        "SELECT summary FROM "
            + table
            + " member CROSS JOIN holding USING (id) WHERE name = ? AND (at, member.id) >= (?, ?)"
            + " ORDER BY at, member.id LIMIT ?",
        group,
        from.submittedMillis(),
        from.id(),
        most);
  }

  /** Among the groups whose names start so and sort by time, the newest papers first. */
  public List<Summary> newest(String prefix, int most) {
    return holdings.summaries(
        "SELECT summary FROM "
            + table
            + " member CROSS JOIN holding USING (id) WHERE name >= ?1 AND name < ?1 || '~' ORDER BY"
            + " name DESC, at DESC, member.id DESC LIMIT ?2",
        prefix,
        most);
  }

  public Iterable<Place> places(String group) {
    return index.stream(
        "SELECT at, id FROM " + table + " WHERE name = ? ORDER BY at, id",
        row -> new Place(row.number(1), row.text(2)),
        group);
  }

  public int countBefore(String group, long submittedMillis) {
    return (int)
        index.number(
            "SELECT count(*) FROM " + table + " WHERE name = ? AND at < ?", group, submittedMillis);
  }

  /** The size of each group that has a paper. */
  public SortedMap<String, Integer> sizes() {
    SortedMap<String, Integer> sizes = new TreeMap<>();
    index
        .list(
            "SELECT name, count(*) FROM " + table + " GROUP BY name",
            row -> Map.entry(row.text(1), row.integer(2)))
        .forEach(size -> sizes.put(size.getKey(), size.getValue()));
    return sizes;
  }
}
