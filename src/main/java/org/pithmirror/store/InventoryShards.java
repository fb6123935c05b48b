package org.pithmirror.store;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.concurrent.ConcurrentSkipListSet;
import org.pithmirror.format.IdPrefixes;
import org.pithmirror.format.Inventory;
import org.pithmirror.io.Index;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Sha256;

/**
 * The holdings as an inventory. The digest of each shard is remembered until one of its IDs
 * changes.
 */
public final class InventoryShards {
  private final Index index;
  private final SortedSet<String> invalidated = new ConcurrentSkipListSet<>();

  /** False while no digest is remembered, as in a first build, when none need be forgotten. */
  private volatile boolean remembersAny;

  InventoryShards(Index index) {
    this.index = index;
    index.define(
        "CREATE TABLE IF NOT EXISTS shard (prefix TEXT PRIMARY KEY, count INTEGER, size INTEGER,"
            + " sha256 TEXT) WITHOUT ROWID");
    remembersAny = index.number("SELECT 1 FROM shard LIMIT 1") == 1;
  }

  public long documents() {
    return index.number("SELECT sum(documents) FROM holding WHERE wanted");
  }

  /** Every prefix that a shard could have at the present size. */
  public List<String> prefixes() {
    return IdPrefixes.ofLength(Inventory.prefixLength(documents()));
  }

  /** Empty where no ID starts so. */
  public Optional<byte[]> shard(String prefix) {
    int[] count = {0};
    List<byte[]> entries =
        index.list(
            "SELECT entries, documents FROM holding WHERE id >= ?1 AND id < ?1 || '~' AND wanted"
                + " ORDER BY id",
            row -> {
              count[0] += row.integer(2);
              return row.bytes(1);
            },
            prefix);
    byte[] bytes = Inventory.shard(entries);
    remembersAny = true;
    index.update(
        "INSERT OR REPLACE INTO shard VALUES (?, ?, ?, ?)",
        prefix,
        count[0],
        bytes.length,
        Sha256.of(bytes).hex());
    invalidated.subSet(prefix, prefix + "~").clear();
    return entries.isEmpty() ? Optional.empty() : Optional.of(bytes);
  }

  /** The bytes of {@code inventory.json}, whose digest stands for all that is held. */
  public byte[] index() {
    List<Inventory.Shard> shards = new ArrayList<>();
    for (String prefix : prefixes()) {
      if (known(prefix).isEmpty()) {
        shard(prefix);
      }
      known(prefix).filter(shard -> shard.count() > 0).ifPresent(shards::add);
    }
    return Inventory.index(shards);
  }

  void invalidate(PithId id) {
    String prefix = id.text().substring(0, 3);
    if (remembersAny && invalidated.add(prefix)) {
      index.update(
          "DELETE FROM shard WHERE prefix IN (?1, substr(?1, 1, 2), substr(?1, 1, 1))", prefix);
    }
  }

  private Optional<Inventory.Shard> known(String prefix) {
    return index.find(
        "SELECT count, size, sha256 FROM shard WHERE prefix = ?",
        row ->
            new Inventory.Shard(
                prefix, row.integer(1), row.integer(2), Sha256.parse(row.text(3)).orElseThrow()),
        prefix);
  }
}
