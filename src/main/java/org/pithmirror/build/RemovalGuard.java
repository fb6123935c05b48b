package org.pithmirror.build;

import java.util.Collection;
import java.util.Set;
import java.util.stream.Collectors;
import org.pithmirror.files.CannotRunException;
import org.pithmirror.input.Catalog;
import org.pithmirror.layout.DocumentRef;
import org.pithmirror.protocol.PithId;
import org.pithmirror.run.Amounts;

/** Stops a build whose input has probably gone missing. */
final class RemovalGuard {
  private static final int ALWAYS_ALLOWED = 20;

  private RemovalGuard() {}

  static void check(
      Collection<DocumentRef> published, Catalog catalog, String where, int rejected) {
    Set<PithId> ids = published.stream().map(DocumentRef::id).collect(Collectors.toSet());
    long removed = ids.stream().filter(id -> !catalog.holds(id)).count();
    if (removed > 0
        && (removed == ids.size() || (2 * removed > ids.size() && removed > ALWAYS_ALLOWED))) {
      throw new CannotRunException(
          "This build would remove "
              + Amounts.number(removed)
              + " of the "
              + Amounts.count(ids.size(), "record")
              + " "
              + where
              + (rejected > 0 ? ", and it rejected " + Amounts.count(rejected, "input file") : "")
              + ". Check the input folder, trusted_keys, select and exclude, or pass"
              + " --allow-mass-removal if you mean it. Nothing was changed.");
    }
  }
}
