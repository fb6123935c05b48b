package org.pithmirror.build;

import java.nio.file.Path;
import java.util.List;
import org.pithmirror.holdings.Deployed;
import org.pithmirror.holdings.Library;
import org.pithmirror.layout.InventoryEntry;
import org.pithmirror.layout.Item;
import org.pithmirror.output.SiteFolder;
import org.pithmirror.protocol.Sha256;
import org.pithmirror.run.Parallel;

/**
 * A rejected file may be the damaged copy of a published document. So while there is one, published
 * documents that still verify compete with the input, and are neither dropped nor rolled back.
 */
final class Retention {
  private Retention() {}

  static void fromFolder(Library library, SiteFolder folder, boolean incremental) {
    Path output = library.config().folders().output();
    if (incremental) {
      Parallel.forEach(
          library.holdings().changes().all(), change -> library.keep(change.paper().id(), output));
    } else {
      folder.forEachDocument(document -> library.keep(document.id(), output));
    }
    library.settle();
  }

  static void fromDeployed(Library library, Deployed site) {
    for (InventoryEntry entry : site.entries(library.index())) {
      List<Sha256> held = library.holdings().items(entry.id()).stream().map(Item::sha256).toList();
      List<Item> lacking =
          entry.items().stream().filter(item -> !held.contains(item.sha256())).toList();
      if (!lacking.isEmpty() && library.objection(entry).isEmpty()) {
        library.keep(entry.id(), site.copy(lacking));
      }
    }
    library.settle();
  }
}
