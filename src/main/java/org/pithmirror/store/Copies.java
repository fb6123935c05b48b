package org.pithmirror.store;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.pithmirror.config.Peer;
import org.pithmirror.format.IdPrefixes;
import org.pithmirror.io.Fingerprint;
import org.pithmirror.io.Index;
import org.pithmirror.journal.PeerLog;
import org.pithmirror.journal.Sightings;
import org.pithmirror.protocol.PithId;

/**
 * Which peers were seen to hold which records. The index follows the {@link Sightings}, so that a
 * build renders only the records whose copies have changed.
 */
public final class Copies {
  private final Index index;
  private final PeerLog log;
  private final List<Peer> hinted;
  private long revision;

  /**
   * One peer's copy of a record.
   *
   * @param since when the peer's inventory was first seen to list it
   */
  public record Copy(Peer peer, LocalDate since, boolean isBundle) {}

  /** Offline, and with no clock. */
  public Copies(Store store) {
    this.index = store.index();
    this.log = new PeerLog(store.config());
    this.hinted = log.peers().stream().filter(log::isHinted).toList();
    index.define(
        """
        CREATE TABLE IF NOT EXISTS copy (peer INTEGER, id TEXT, since INTEGER, bundle INTEGER,
          PRIMARY KEY (peer, id)) WITHOUT ROWID;
        CREATE TABLE IF NOT EXISTS copy_file (peer INTEGER, initial TEXT, stamp INTEGER,
          PRIMARY KEY (peer, initial)) WITHOUT ROWID;
        CREATE TABLE IF NOT EXISTS copy_changed (id TEXT PRIMARY KEY) WITHOUT ROWID\
        """);
    for (long known : index.list("SELECT DISTINCT peer FROM copy_file", row -> row.number(1))) {
      if (hinted.stream().noneMatch(peer -> keyOf(peer) == known)) {
        forget(known);
      }
    }
    hinted.forEach(peer -> IdPrefixes.ofLength(1).forEach(initial -> follow(peer, initial)));
  }

  public PeerLog log() {
    return log;
  }

  /** Changes whenever the sightings that count do. */
  public long revision() {
    return revision;
  }

  /** In the config's order. A peer's bare record is no copy of a bundle. */
  public List<Copy> of(PithId id, boolean isBundle) {
    List<Copy> copies = new ArrayList<>(0);
    for (Peer peer : hinted) {
      index
          .find(
              "SELECT since, bundle FROM copy WHERE peer = ? AND id = ? AND bundle >= ?",
              row -> new Copy(peer, LocalDate.ofEpochDay(row.number(1)), row.integer(2) == 1),
              keyOf(peer),
              Sightings.keyOf(id),
              isBundle)
          .ifPresent(copies::add);
    }
    return copies;
  }

  /** Gives each record's Pith Number and its copies, in order of ID. */
  public void forEach(BiConsumer<String, List<Copy>> action) {
    record Held(PithId id, int year, boolean isBundle) {}
    for (Held held :
        index.stream(
            "SELECT id, year, built IS NOT NULL FROM holding WHERE wanted ORDER BY id",
            row -> new Held(new PithId(row.text(1)), row.integer(2), row.integer(3) == 1))) {
      action.accept(held.id().number(held.year()), of(held.id(), held.isBundle()));
    }
  }

  /**
   * The records whose copies have changed since this was last called and the index then committed.
   */
  public void takeChanged(Consumer<String> ids) {
    index.stream(
            "SELECT holding.id FROM copy_changed CROSS JOIN holding ON holding.id >="
                + " copy_changed.id AND holding.id < copy_changed.id || '~' WHERE wanted",
            row -> row.text(1))
        .forEach(ids);
    index.update("DELETE FROM copy_changed");
  }

  private void forget(long peer) {
    index.update("INSERT OR IGNORE INTO copy_changed SELECT id FROM copy WHERE peer = ?", peer);
    index.update("DELETE FROM copy WHERE peer = ?", peer);
    index.update("DELETE FROM copy_file WHERE peer = ?", peer);
  }

  private void follow(Peer peer, String initial) {
    Sightings sightings = log.sightings(peer);
    long key = keyOf(peer);
    long stamp = sightings.stamp(initial);
    revision = Fingerprint.mix(Fingerprint.mix(revision, key), stamp);
    if (index.number(
            "SELECT 1 FROM copy_file WHERE peer = ? AND initial = ? AND stamp = ?",
            key,
            initial,
            stamp)
        == 1) {
      return;
    }
    Map<String, Sightings.Sighting> before = new HashMap<>();
    index
        .list(
            "SELECT id, since, bundle FROM copy WHERE peer = ?1 AND id >= ?2 AND id < ?2 || '~'",
            row ->
                Map.entry(
                    row.text(1),
                    new Sightings.Sighting(
                        LocalDate.ofEpochDay(row.number(2)), row.integer(3) == 1)),
            key,
            initial)
        .forEach(row -> before.put(row.getKey(), row.getValue()));
    SortedMap<String, Sightings.Sighting> after = new TreeMap<>();
    sightings.read(initial).values().forEach(shard -> after.putAll(shard.listed()));
    after
        .subMap(initial, initial + "~")
        .forEach(
            (id, sighting) -> {
              if (!sighting.equals(before.remove(id))) {
                index.update(
                    "INSERT OR REPLACE INTO copy VALUES (?, ?, ?, ?)",
                    key,
                    id,
                    sighting.since().toEpochDay(),
                    sighting.isBundle());
                noteChange(id);
              }
            });
    for (String id : before.keySet()) {
      index.update("DELETE FROM copy WHERE peer = ? AND id = ?", key, id);
      noteChange(id);
    }
    index.update("INSERT OR REPLACE INTO copy_file VALUES (?, ?, ?)", key, initial, stamp);
  }

  private void noteChange(String id) {
    index.update("INSERT OR IGNORE INTO copy_changed VALUES (?)", id);
  }

  private static long keyOf(Peer peer) {
    return Fingerprint.of(peer.baseUrl().toString());
  }
}
