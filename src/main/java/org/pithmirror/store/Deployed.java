package org.pithmirror.store;

import java.nio.file.Path;
import java.util.List;
import org.pithmirror.format.InventoryEntry;
import org.pithmirror.format.Item;
import org.pithmirror.io.Index;

/** The site as it is deployed, for a build that starts from an empty folder. */
public interface Deployed {
  /**
   * What its inventory lists. A site whose inventory cannot be read might hold anything, so that
   * stops the build.
   */
  Iterable<InventoryEntry> entries(Index index);

  /**
   * Downloads these files, as far as it can, into a folder laid out as a site, and returns that.
   */
  Path copy(List<Item> items);
}
