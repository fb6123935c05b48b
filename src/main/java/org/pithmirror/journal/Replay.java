package org.pithmirror.journal;

import java.util.List;
import org.pithmirror.format.Item;
import org.pithmirror.io.Index;
import org.pithmirror.io.Row;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Sha256;

/** What a journal says is held, worked out in the index from its entries in turn. */
public final class Replay {
  private final Index index;
  private final String table;

  /** A temporary replay leaves the mirror's own alone. */
  public Replay(Index index, boolean temporary) {
    this.index = index;
    this.table = temporary ? "temp.replayed" : "journaled";
    index.define(
        "CREATE TABLE IF NOT EXISTS "
            + table
            + " (id TEXT, path TEXT, role TEXT, sha256 TEXT, content TEXT, sequence INTEGER,"
            + " PRIMARY KEY (id, path)) WITHOUT ROWID");
    if (temporary) {
      clear();
    }
  }

  public void apply(JournalEntry entry) {
    for (JournalEntry.Change change : entry.changes()) {
      if (change.action() == JournalEntry.Action.REMOVED) {
        index.update(
            "DELETE FROM " + table + " WHERE id = ? AND path = ?",
            change.id().text(),
            change.path());
      } else {
        index.update(
            "INSERT OR REPLACE INTO " + table + " VALUES (?, ?, ?, ?, ?, ?)",
            change.id().text(),
            change.path(),
            change.role().id(),
            change.sha256().hex(),
            change.contentDigest().hex(),
            entry.sequence());
      }
    }
  }

  /** In order of ID, each as the change that would remove it. */
  public Iterable<JournalEntry.Change> held() {
    return index.stream(
        "SELECT id, role, sha256, content FROM " + table + " ORDER BY id, path", Replay::removal);
  }

  public List<JournalEntry.Change> held(PithId id) {
    return index.list(
        "SELECT id, role, sha256, content FROM " + table + " WHERE id = ? ORDER BY path",
        Replay::removal,
        id.text());
  }

  void clear() {
    index.update("DELETE FROM " + table);
  }

  private static JournalEntry.Change removal(Row row) {
    return new JournalEntry.Change(
        new PithId(row.text(1)),
        Item.Role.parse(row.text(2)).orElseThrow(),
        JournalEntry.Action.REMOVED,
        Sha256.parse(row.text(3)).orElseThrow(),
        Sha256.parse(row.text(4)).orElseThrow());
  }
}
