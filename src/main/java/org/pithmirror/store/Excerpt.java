package org.pithmirror.store;

import java.nio.file.Files;
import java.nio.file.Path;
import org.pithmirror.io.Index;
import org.pithmirror.io.Progress;
import org.pithmirror.protocol.Identifier;

/**
 * A scan for a few papers. It leaves the index incomplete, so it is only for one that is not kept.
 */
public final class Excerpt {
  private Excerpt() {}

  /** Of the files that the index does not know, verifies only the versions of the papers named. */
  public static void scan(Store store, Iterable<Identifier> named, Progress progress) {
    Path input = store.config().folders().input();
    if (!Files.isDirectory(input)) {
      return;
    }
    store.survey(Listing.ofInput(input), Store.Depth.STAMPS, progress);
    Index index = store.index();
    index.define("CREATE TEMP TABLE excerpt (paper TEXT PRIMARY KEY) WITHOUT ROWID");
    for (Identifier identifier : named) {
      if (identifier instanceof Identifier.Arxiv arxiv) {
        index.update("INSERT OR IGNORE INTO excerpt VALUES (?)", arxiv.paper());
      } else {
        index.update(
            """
            INSERT OR IGNORE INTO excerpt
            SELECT paper FROM unsettled WHERE id >= ?1 AND id < ?1 || '~' AND paper IS NOT NULL UNION
            SELECT arxiv FROM holding WHERE id >= ?1 AND id < ?1 || '~' AND arxiv IS NOT NULL\
            """,
            identifier.toString());
      }
    }
    index.update("DELETE FROM unsettled WHERE paper IS NOT NULL AND paper NOT IN excerpt");
    store.settle(progress, null);
  }
}
