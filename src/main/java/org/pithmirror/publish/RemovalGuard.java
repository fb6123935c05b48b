package org.pithmirror.publish;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import org.pithmirror.format.DocumentRef;
import org.pithmirror.io.Amounts;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.Index;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Identifier;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Summary;
import org.pithmirror.store.Holdings;
import org.pithmirror.store.Store;

/**
 * Stops a build whose input has probably gone missing. What the operator has excluded never counts,
 * so a takedown always goes through.
 */
final class RemovalGuard {
  private static final int ALWAYS_ALLOWED = 20;

  private final Store store;
  private final Index index;

  RemovalGuard(Store store) {
    this.store = store;
    this.index = store.index();
    index.define(
        "CREATE TEMP TABLE IF NOT EXISTS published (id TEXT, kind TEXT, PRIMARY KEY (id, kind))"
            + " WITHOUT ROWID; DELETE FROM published");
  }

  /** Whether so few changes, among so many records, cannot be a mass removal. */
  static boolean isHarmless(Holdings holdings) {
    return holdings.changes().count() <= ALWAYS_ALLOWED && holdings.count() > 2 * ALWAYS_ALLOWED;
  }

  void published(DocumentRef document) {
    if (!store.config().scope().excludes(new Identifier.Pith(document.id().text()))) {
      index.update(
          "INSERT OR IGNORE INTO published VALUES (?, ?)",
          document.id().text(),
          document.kind().name());
    }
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
  Optional<Instant> missingSince(Path site) {
    long first = Long.MAX_VALUE;
    for (PithId id : losses()) {
      if (store.holdings().findAny(id).flatMap(store.config().scope()::objection).isEmpty()) {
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

  void check(String where, long rejected) {
    long excluded = 0;
    long records = 0;
    long bundles = 0;
    long excludedBundles = 0;
    for (PithId id : losses()) {
      Optional<Summary> held = store.holdings().findAny(id);
      long hadBundle =
          index.number("SELECT 1 FROM published WHERE id = ? AND kind = 'BUNDLE'", id.text());
      if (held.flatMap(store.config().scope()::objection)
          .filter(reason -> reason.code() == Code.EXCLUDED)
          .isPresent()) {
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
