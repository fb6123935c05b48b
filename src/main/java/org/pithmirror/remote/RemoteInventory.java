package org.pithmirror.remote;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.pithmirror.files.CannotRunException;
import org.pithmirror.json.Json;
import org.pithmirror.json.JsonArray;
import org.pithmirror.json.JsonObject;
import org.pithmirror.layout.DocumentRef;
import org.pithmirror.layout.InventoryEntry;
import org.pithmirror.layout.Layout;
import org.pithmirror.protocol.Sha256;
import org.pithmirror.remote.Finding.Fault;
import org.pithmirror.run.Parallel;
import org.pithmirror.site.data.Inventory;

/**
 * Another mirror's inventory, as far as it could be read and its digests hold.
 *
 * @param total the number of documents that the index declares
 * @param faults empty if the entries are the whole inventory
 */
public record RemoteInventory(
    State state, List<InventoryEntry> entries, int total, List<Finding> faults) {
  private static final int INDEX_BYTES = 4 << 20;
  private static final int SHARD_BYTES = 64 << 20;

  /** {@code ABSENT} means that the host said plainly that there is no inventory. */
  public enum State {
    READ,
    ABSENT,
    UNUSABLE
  }

  /**
   * Reads the index and every shard.
   *
   * @throws TransferException if the host gives no answer at all
   */
  public static RemoteInventory read(Mirror mirror, int threads) throws TransferException {
    Response response = mirror.read(Layout.INVENTORY, INDEX_BYTES);
    if (response.isMissing()) {
      return new RemoteInventory(State.ABSENT, List.of(), 0, List.of(whyAbsent(mirror)));
    }
    Optional<Finding> absence = mirror.absence(Layout.INVENTORY, response);
    if (absence.isPresent()) {
      return unusable(absence.get());
    }
    JsonObject index;
    try {
      index = response.json();
    } catch (TransferException e) {
      return unusable(Fault.INVALID_INVENTORY.at(Layout.INVENTORY, e.reason()));
    }
    if (!index.text("inventory_type").equals(Inventory.TYPE)
        || !(index.get("shards") instanceof JsonArray)
        || index.integer("count", -1) < 0) {
      return unusable(Fault.INVALID_INVENTORY.at(Layout.INVENTORY, "this is not an inventory"));
    }
    if (index.integer("inventory_version", 0) != Inventory.VERSION) {
      return unusable(
          Fault.INVALID_INVENTORY.at(
              Layout.INVENTORY,
              "its inventory_version is not " + Inventory.VERSION + ". Upgrade pith-mirror"));
    }
    return readShards(mirror, index, threads);
  }

  /** As {@link #read}, for a command that cannot go on without an answer from the host. */
  public static RemoteInventory readOrStop(Mirror mirror, int threads) {
    return readOrStop(mirror, threads, ". Check the address and your connection.");
  }

  static RemoteInventory readOrStop(Mirror mirror, int threads, String advice) {
    try {
      return read(mirror, threads);
    } catch (TransferException e) {
      throw new CannotRunException(mirror.location() + ": " + e.reason() + advice, e);
    }
  }

  /** The first fault, as a sentence about the mirror. */
  public String firstFault(Mirror mirror) {
    return mirror.location() + ": " + faults.get(0).path() + ": " + faults.get(0).message();
  }

  private static RemoteInventory readShards(Mirror mirror, JsonObject index, int threads) {
    Map<DocumentRef, InventoryEntry> entries = new ConcurrentHashMap<>();
    Queue<Finding> found = new ConcurrentLinkedQueue<>();
    Parallel.forEach(
        index.objects("shards"),
        threads,
        shard -> {
          try {
            readShard(mirror, shard, entries).ifPresent(found::add);
          } catch (TransferException e) {
            found.add(Fault.INVALID_INVENTORY.at(shard.text("path"), e.reason()));
          }
        });
    int total = index.integer("count", 0);
    if (found.isEmpty() && total != entries.size()) {
      found.add(
          Fault.INVALID_INVENTORY.at(
              Layout.INVENTORY,
              "it counts " + total + " documents, but its shards list " + entries.size()));
    }
    return new RemoteInventory(
        State.READ,
        entries.values().stream()
            .sorted(
                Comparator.comparing((InventoryEntry entry) -> entry.ref().id())
                    .thenComparing(entry -> entry.ref().kind()))
            .toList(),
        total,
        found.stream().sorted(Comparator.comparing(Finding::path)).toList());
  }

  private static Optional<Finding> readShard(
      Mirror mirror, JsonObject shard, Map<DocumentRef, InventoryEntry> entries)
      throws TransferException {
    String path = shard.text("path");
    Sha256 expected =
        Sha256.parse(shard.text("sha256"))
            .orElseThrow(() -> new TransferException("the index gives no digest for it"));
    Response response = mirror.read(path, SHARD_BYTES);
    Optional<Finding> absence = mirror.absence(path, response);
    if (absence.isPresent()) {
      return absence;
    }
    if (!Sha256.of(response.body()).equals(expected)) {
      return Optional.of(
          Mirror.mismatch(
              response.body(),
              expected,
              Fault.INVENTORY_MISMATCH.at(
                  path,
                  "it does not match the digest in the index. If the mirror is being updated, try"
                      + " again later")));
    }
    int bad = 0;
    for (Json item : response.json().array("documents")) {
      InventoryEntry entry = InventoryEntry.parse(item).orElse(null);
      bad += entry == null || entries.putIfAbsent(entry.ref(), entry) != null ? 1 : 0;
    }
    return bad == 0
        ? Optional.empty()
        : Optional.of(
            Fault.INVALID_INVENTORY.at(path, bad + " of its entries are malformed or repeated"));
  }

  private static Finding whyAbsent(Mirror mirror) throws TransferException {
    Response manifest = mirror.read(Layout.MANIFEST, INDEX_BYTES);
    return manifest.isOk() && !manifest.isHtml()
        ? Fault.WELL_KNOWN_DROPPED.at(
            Layout.INVENTORY,
            "the site is there, but its .well-known folder was dropped. Upload hidden files too"
                + " (include-hidden-files: true on GitHub Pages, .nojekyll on a branch, and never"
                + " cp -r *)")
        : Fault.NOT_A_MIRROR.at(
            Layout.INVENTORY,
            "there is neither an inventory nor a pith-mirrors.json. Give the mirror's base address,"
                + " with its sub-path");
  }

  private static RemoteInventory unusable(Finding fault) {
    return new RemoteInventory(State.UNUSABLE, List.of(), 0, List.of(fault));
  }
}
