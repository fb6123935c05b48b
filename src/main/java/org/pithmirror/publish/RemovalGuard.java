package org.pithmirror.publish;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import org.pithmirror.format.DocumentRef;
import org.pithmirror.format.InventoryEntry;
import org.pithmirror.format.Item;
import org.pithmirror.io.Amounts;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.Index;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Problem;
import org.pithmirror.store.Changes;
import org.pithmirror.store.Store;
import org.pithmirror.store.Takedowns;

/**
 * Stops a build whose input has probably gone missing. What the operator has excluded, or has
 * removed from the journal, never counts, so a takedown always goes through.
 */
final class RemovalGuard {
  private static final int ALWAYS_ALLOWED = 20;

  private final Store store;
  private final Index index;
  private final Takedowns takedowns;

  /** Only one at a time can be in use. */
  private RemovalGuard(Store store) {
    this.store = store;
    this.index = store.index();
    this.takedowns = new Takedowns(store);
    index.define(
        "CREATE TEMP TABLE IF NOT EXISTS published (id TEXT, kind TEXT, PRIMARY KEY (id, kind))"
            + " WITHOUT ROWID; DELETE FROM published");
  }

  /**
   * For the output folder, after a scan. It also has the store suspect the files that may have
   * replaced a document.
   */
  static RemovalGuard ofFolder(Store store, SiteFolder folder, boolean isIncremental) {
    RemovalGuard guard = new RemovalGuard(store);
    Changes changes = store.holdings().changes();
    // So few changes, among so many records, cannot be a mass removal.
    if (isIncremental
        && changes.count() <= ALWAYS_ALLOWED
        && store.holdings().count() > 2 * ALWAYS_ALLOWED) {
      changes
          .all()
          .forEach(
              change -> {
                if (change.after() == null) {
                  guard.noteIfTakenDown(change.paper().id());
                }
              });
    } else {
      folder.forEachDocument(guard::published);
      guard.losses().forEach(guard::noteIfTakenDown);
      guard
          .missingSince(store.config().folders().output())
          .ifPresent(store::suspectFilesWrittenAfter);
    }
    return guard;
  }

  static RemovalGuard ofSite(Store store, Iterable<InventoryEntry> entries) {
    RemovalGuard guard = new RemovalGuard(store);
    for (InventoryEntry entry : entries) {
      if (!isExclusion(store.objection(entry))) {
        guard.published(
            new DocumentRef(
                entry.id(),
                entry.document().role() == Item.Role.BUNDLE ? Kind.BUNDLE : Kind.RECORD));
      }
    }
    return guard;
  }

  Takedowns takedowns() {
    return takedowns;
  }

  private void noteIfTakenDown(PithId id) {
    if (isExclusion(store.objection(id))) {
      takedowns.add(id);
    }
  }

  private static boolean isExclusion(Optional<Problem> objection) {
    return objection.filter(reason -> reason.code() == Code.EXCLUDED).isPresent();
  }

  private void published(DocumentRef document) {
    index.update(
        "INSERT OR IGNORE INTO published VALUES (?, ?)",
        document.id().text(),
        document.kind().name());
  }

  /** The published IDs that are no longer held, or have lost their bundle. */
  private Iterable<PithId> losses() {
    return index.stream(
        "SELECT DISTINCT id FROM published LEFT JOIN holding USING (id) WHERE NOT coalesce(wanted,"
            + " 0) OR (kind = 'BUNDLE' AND built IS NULL)",
        row -> new PithId(row.text(1)));
  }

  /**
   * When the first of the documents that have gone, without the operator having left them out, was
   * published.
   */
  private Optional<Instant> missingSince(Path site) {
    long first = Long.MAX_VALUE;
    for (PithId id : losses()) {
      if (store.objection(id).isEmpty()) {
        for (Kind kind : Kind.values()) {
          try {
            first =
                Math.min(
                    first,
                    Files.getLastModifiedTime(site.resolve(new DocumentRef(id, kind).path()))
                        .toMillis());
          } catch (IOException notThatKind) {
            // Most IDs have only one.
          }
        }
      }
    }
    return first == Long.MAX_VALUE ? Optional.empty() : Optional.of(Instant.ofEpochMilli(first));
  }

  void check(String where) {
    long rejected = store.files().counts().rejected();
    long excluded = 0;
    long records = 0;
    long bundles = 0;
    long excludedBundles = 0;
    for (PithId id : losses()) {

      long hadBundle =
          index.number("SELECT 1 FROM published WHERE id = ? AND kind = 'BUNDLE'", id.text());
      if (isExclusion(store.objection(id)) || store.journal().replay().wasDeleted(id)) {
        excluded++;
        excludedBundles += hadBundle;
      } else {
        records += store.holdings().find(id).isEmpty() ? 1 : 0;
        bundles += hadBundle;
      }
    }
    long allRecords = index.number("SELECT count(DISTINCT id) FROM published") - excluded;
    long allBundles =
        index.number("SELECT count(*) FROM published WHERE kind = 'BUNDLE'") - excludedBundles;
    if (isMass(records, allRecords)
        || (isMass(bundles, allBundles)
            && (bundles > ALWAYS_ALLOWED || 2 * bundles > allRecords))) {
      throw new CannotRunException(
          "This build would remove "
              + (isMass(records, allRecords)
                  ? share(records, allRecords, "record")
                  : share(bundles, allBundles, "bundle"))
              + " "
              + where
              + (rejected > 0 ? ", and it rejected " + Amounts.count(rejected, "input file") : "")
              + ". Check the input folder, trusted_keys and select, or pass --allow-mass-removal if"
              + " you mean it. Nothing was changed.");
    }
  }

  private static boolean isMass(long removed, long all) {
    return removed > 0 && (removed == all || (2 * removed > all && removed > ALWAYS_ALLOWED));
  }

  private static String share(long removed, long all, String noun) {
    return Amounts.number(removed) + " of the " + Amounts.count(all, noun);
  }
}
