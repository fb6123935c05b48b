package org.pithmirror.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.pithmirror.json.JsonObject;
import org.pithmirror.json.JsonWriter;
import org.pithmirror.protocol.Sha256;

/** The list of every document held: an index, and shards by the first characters of the ID. */
public final class Inventory {
  public static final String TYPE = "pith_mirror_inventory";
  public static final int VERSION = 1;

  /** Up to here, one of 32 shards and the index stay well under 1 MB together. */
  private static final int FEW_DOCUMENTS = 48_000;

  /** What the index says of one shard. */
  public record Shard(String prefix, int count, int size, Sha256 sha256) {}

  private Inventory() {}

  public static int prefixLength(long documents) {
    return documents <= FEW_DOCUMENTS ? 1 : documents <= 32L * FEW_DOCUMENTS ? 2 : 3;
  }

  public static String shardPath(String prefix) {
    return ".well-known/pith/inventory/" + prefix + ".json";
  }

  /** Each run of bytes is the JSON of one ID's entries, apart by commas. */
  public static byte[] shard(List<byte[]> entries) {
    ByteArrayOutputStream json = new ByteArrayOutputStream();
    json.writeBytes("{\"documents\":[".getBytes(UTF_8));
    for (int i = 0; i < entries.size(); i++) {
      if (i > 0) {
        json.write(',');
      }
      json.writeBytes(entries.get(i));
    }
    json.writeBytes("]}".getBytes(UTF_8));
    return json.toByteArray();
  }

  public static byte[] index(List<Shard> shards) {
    List<JsonObject> entries = new ArrayList<>();
    long total = 0;
    for (Shard shard : shards) {
      total += shard.count();
      entries.add(
          JsonObject.builder()
              .put("path", shardPath(shard.prefix()))
              .put("count", shard.count())
              .put("size", shard.size())
              .put("sha256", shard.sha256().hex())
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
