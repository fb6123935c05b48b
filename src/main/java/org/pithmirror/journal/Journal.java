package org.pithmirror.journal;

import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.Index;
import org.pithmirror.io.Paths;
import org.pithmirror.io.Row;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Sha256;

/**
 * The mirror's own journal, as far as its chain holds. Only entries that are new to the index are
 * read.
 */
public final class Journal {
  private static final String COLUMNS =
      "SELECT sequence, sha256, date, inventory, count, added, updated, removed, signer, continues,"
          + " stamp FROM entry ";

  /** An entry without its changes. The stamp is of its files. */
  public record Link(
      int sequence,
      Sha256 sha256,
      Instant date,
      Sha256 inventory,
      long count,
      int added,
      int updated,
      int removed,
      String signer,
      boolean continues,
      long stamp) {
    public JournalHead head() {
      return new JournalHead(sequence, sha256);
    }
  }

  private final JournalFolder folder;
  private final Index index;
  private final Replay replay;
  private String fault = "";

  public Journal(JournalFolder folder, Index index) {
    this.folder = folder;
    this.index = index;
    this.replay = new Replay(index, false);
    index.define(
        "CREATE TABLE IF NOT EXISTS entry (sequence INTEGER PRIMARY KEY, sha256 TEXT, date INTEGER,"
            + " inventory TEXT, count INTEGER, added INTEGER, updated INTEGER, removed INTEGER,"
            + " signer TEXT, continues INTEGER, stamp INTEGER)");
    if (links().stream().anyMatch(link -> link.stamp() != folder.stamp(link.sequence()))) {
      forget();
    }
    catchUp();
  }

  public JournalFolder folder() {
    return folder;
  }

  public Replay replay() {
    return replay;
  }

  /** Why the chain ends early, as a sentence; empty if it is whole. */
  public String fault() {
    return fault;
  }

  /** The oldest first. */
  public List<Link> links() {
    return index.list(COLUMNS + "ORDER BY sequence", Journal::link);
  }

  public Optional<Link> latest() {
    return index.find(COLUMNS + "ORDER BY sequence DESC LIMIT 1", Journal::link);
  }

  /** The bytes of an entry of the chain, checked again. */
  public byte[] bytes(Link link) {
    String name = JournalHead.entryName(link.sequence());
    return folder
        .read(name)
        .filter(bytes -> Sha256.of(bytes).equals(link.sha256()))
        .orElseThrow(
            () ->
                new CannotRunException(
                    Paths.shown(folder.root().resolve(name))
                        + ": the file changed after it was checked. Run `update` to repair it."));
  }

  public JournalEntry entry(Link link) {
    return JournalEntry.parse(bytes(link)).orElseThrow();
  }

  /** When the journal last saw a file of that ID come or change. */
  public Optional<Instant> changedAt(PithId id) {
    return index.find(
        "SELECT date FROM entry WHERE sequence = (SELECT max(sequence) FROM journaled WHERE id ="
            + " ?)",
        row -> Instant.ofEpochSecond(row.number(1)),
        id.text());
  }

  /** Reads every entry again, whatever the files' stamps say. */
  public void recheck() {
    if (links().stream()
        .anyMatch(
            link ->
                !folder
                        .read(JournalHead.entryName(link.sequence()))
                        .map(Sha256::of)
                        .equals(Optional.of(link.sha256()))
                    || link.stamp() != folder.stamp(link.sequence()))) {
      forget();
    }
    catchUp();
  }

  /** Reads the entries that were added to the folder. */
  public void catchUp() {
    fault = "";
    Link last = latest().orElse(null);
    Optional<JournalHead> head = folder.head();
    for (int sequence = last == null ? 1 : last.sequence() + 1, end = folder.length();
        sequence <= end;
        sequence++) {
      long stamp = folder.stamp(sequence);
      byte[] bytes = folder.read(JournalHead.entryName(sequence)).orElse(new byte[0]);
      JournalEntry entry = JournalEntry.parse(bytes).orElse(null);
      Sha256 digest = Sha256.of(bytes);
      boolean isSigned =
          entry != null
              && folder.signatureHolds(
                  entry,
                  bytes,
                  folder.read(JournalHead.signatureName(sequence)).orElse(new byte[0]));
      if (entry == null
          || !isSigned
          || entry.sequence() != sequence
          || !Objects.equals(entry.previous(), last == null ? null : last.sha256())
          || (head.isPresent()
              && head.get().sequence() == sequence
              && !head.get().sha256().equals(digest))) {
        fault =
            Paths.shown(folder.root())
                + ": the journal breaks at entry "
                + sequence
                + ", which is "
                + (entry == null
                    ? "missing or damaged"
                    : "not the one that its neighbours name and its signature covers")
                + ". Run `update` to repair it from the published site, or restore the folder from"
                + " a backup.";
        return;
      }
      replay.apply(entry);
      index.update(
          "INSERT INTO entry VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
          sequence,
          digest.hex(),
          entry.date().getEpochSecond(),
          entry.inventory().hex(),
          entry.count(),
          count(entry, JournalEntry.Action.ADDED),
          count(entry, JournalEntry.Action.UPDATED),
          count(entry, JournalEntry.Action.REMOVED),
          entry.signer(),
          entry.continues(),
          stamp);
      last = latest().orElseThrow();
    }
  }

  private void forget() {
    replay.clear();
    index.update("DELETE FROM entry");
  }

  private static long count(JournalEntry entry, JournalEntry.Action action) {
    return entry.changes().stream().filter(change -> change.action() == action).count();
  }

  private static Link link(Row row) {
    return new Link(
        row.integer(1),
        Sha256.parse(row.text(2)).orElseThrow(),
        Instant.ofEpochSecond(row.number(3)),
        Sha256.parse(row.text(4)).orElseThrow(),
        row.number(5),
        row.integer(6),
        row.integer(7),
        row.integer(8),
        row.text(9),
        row.number(10) != 0,
        row.number(11));
  }
}
