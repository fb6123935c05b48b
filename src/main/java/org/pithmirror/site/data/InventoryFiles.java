package org.pithmirror.site.data;

import java.util.List;
import org.pithmirror.format.Inventory;
import org.pithmirror.format.Layout;
import org.pithmirror.site.Part;
import org.pithmirror.site.Section;
import org.pithmirror.site.SiteFile;
import org.pithmirror.store.Holdings;
import org.pithmirror.store.InventoryShards;

/** The inventory's shards, by their prefixes. */
public record InventoryFiles(InventoryShards shards, int prefixLength)
    implements Section.ByIdPrefix {
  public static List<Section> sections(Holdings holdings) {
    InventoryShards shards = holdings.inventory();
    return List.of(
        new InventoryFiles(shards, Inventory.prefixLength(shards.documents())),
        Part.file(Stage.ENTRANCES, Layout.INVENTORY, holdings.changes().revision(), shards::index));
  }

  @Override
  public String name() {
    return ".well-known/pith/inventory/";
  }

  @Override
  public List<SiteFile> render(String prefix) {
    return shards
        .shard(prefix)
        .map(bytes -> new SiteFile(Inventory.shardPath(prefix), bytes))
        .stream()
        .toList();
  }
}
