package org.pithmirror.publish;

import java.nio.file.Path;
import java.util.List;
import org.pithmirror.format.InventoryEntry;
import org.pithmirror.format.Item;
import org.pithmirror.io.Parallel;
import org.pithmirror.protocol.Sha256;
import org.pithmirror.store.Deployed;
import org.pithmirror.store.Store;

/**
 * A rejected file may be the damaged copy of a published document. So while there is one, published
 * documents that still verify compete with the input, and are neither dropped nor rolled back.
 */
final class Retention {
  private Retention() {}

  static void fromFolder(Store store, SiteFolder folder, boolean incremental) {
    Path output = store.config().folders().output();
    if (incremental) {
      Parallel.forEach(
          store.holdings().changes().all(), change -> store.keep(change.paper().id(), output));
    } else {
      folder.forEachDocument(document -> store.keep(document.id(), output));
    }
    store.settle();
  }

  static void fromDeployed(Store store, Deployed site) {
    for (InventoryEntry entry : site.entries(store.index())) {
      List<Sha256> held = store.holdings().items(entry.id()).stream().map(Item::sha256).toList();
      List<Item> lacking =
          entry.items().stream().filter(item -> !held.contains(item.sha256())).toList();
      if (!lacking.isEmpty() && store.objection(entry).isEmpty()) {
        store.keep(entry.id(), site.copy(lacking));
      }
    }
    store.settle();
  }
}
