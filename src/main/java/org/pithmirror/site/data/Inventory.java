package org.pithmirror.site.data;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.Function;
import org.pithmirror.input.Holding;
import org.pithmirror.json.JsonObject;
import org.pithmirror.json.JsonWriter;
import org.pithmirror.layout.InventoryEntry;
import org.pithmirror.layout.Layout;
import org.pithmirror.protocol.Sha256;
import org.pithmirror.site.Holdings;
import org.pithmirror.site.Part;

/**
 * The list of every document held. Shards go by the ID's first character at any size, so that one
 * change always touches one.
 */
public final class Inventory {
  public static final String TYPE = "pith_mirror_inventory";
  public static final int VERSION = 1;

  private Inventory() {}

  /**
   * The shards, and then the index.
   *
   * @param published reads a file of an earlier stage back, which spares rendering unchanged shards
   *     to get their digests
   */
  public static List<Part> parts(Holdings holdings, Function<String, byte[]> published) {
    SortedMap<String, List<Holding>> shards = holdings.byIdPrefix(1);
    List<Part> parts = new ArrayList<>();
    shards.forEach(
        (prefix, members) ->
            parts.add(
                Part.file(
                    Part.Stage.LISTINGS,
                    pathOf(prefix),
                    Holdings.fingerprint(members),
                    () -> shard(members))));
    parts.add(
        Part.file(
            Part.Stage.ENTRANCES,
            Layout.INVENTORY,
            Holdings.fingerprint(holdings.byId()),
            () -> index(shards, published)));
    return parts;
  }

  private static String pathOf(String prefix) {
    return ".well-known/pith/inventory/" + prefix + ".json";
  }

  private static byte[] shard(List<Holding> members) {
    List<JsonObject> entries =
        members.stream()
            .flatMap(holding -> holding.documents().stream())
            .map(file -> InventoryEntry.of(file.summary()).toJson())
            .toList();
    return JsonWriter.compact(JsonObject.builder().put("documents", entries).build());
  }

  private static byte[] index(
      SortedMap<String, List<Holding>> shards, Function<String, byte[]> published) {
    List<JsonObject> entries = new ArrayList<>();
    long total = 0;
    for (Map.Entry<String, List<Holding>> shard : shards.entrySet()) {
      String path = pathOf(shard.getKey());
      byte[] bytes = published.apply(path);
      int count = shard.getValue().stream().mapToInt(holding -> holding.documents().size()).sum();
      total += count;
      entries.add(
          JsonObject.builder()
              .put("path", path)
              .put("count", count)
              .put("size", bytes.length)
              .put("sha256", Sha256.of(bytes).hex())
              .build());
    }
    return JsonWriter.compact(
        JsonObject.builder()
            .put("inventory_type", TYPE)
            .put("inventory_version", VERSION)
            .put("count", total)
            .put("shards", entries)
            .build());
  }
}
