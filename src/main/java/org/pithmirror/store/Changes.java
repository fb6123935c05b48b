package org.pithmirror.store;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.pithmirror.io.Index;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Summary;

/**
 * How the holdings differ from those of the last build. Nothing is noted before there has been one.
 */
public final class Changes {
  private static final String REVISION = "revision of the holdings";
  static final String REAL =
      "changed LEFT JOIN holding USING (id) WHERE changed.fingerprint !="
          + " coalesce(holding.fingerprint, 0)";

  private final Index index;
  private final boolean followed;

  /** One side is absent where the ID came or went. Both sides have the same canonical record. */
  public record Change(@Nullable Summary before, @Nullable Summary after) {
    public Summary paper() {
      return after != null ? after : requireNonNull(before);
    }

    public boolean cameOrWent() {
      return before == null || after == null;
    }

    /** Whether a list or the search index would show a difference. */
    public boolean isVisible() {
      return before == null
          || after == null
          || !before.title().equals(after.title())
          || !before.authors().equals(after.authors())
          || !before.details().equals(after.details())
          || before.warnings().isEmpty() != after.warnings().isEmpty();
    }
  }

  Changes(Index index) {
    this.index = index;
    index.define(
        "CREATE TABLE IF NOT EXISTS changed (id TEXT PRIMARY KEY, fingerprint INTEGER, arxiv TEXT,"
            + " summary BLOB)");
    this.followed = !index.fact(REVISION).isEmpty();
  }

  /** Differs from the last build's exactly when something has changed. */
  public long revision() {
    return Long.parseLong("0" + index.fact(REVISION)) + Long.signum(count());
  }

  public long count() {
    return index.number("SELECT count(*) FROM " + REAL);
  }

  public Iterable<Change> all() {
    return index.stream(
        "SELECT changed.summary, iif(wanted, holding.summary, NULL) FROM " + REAL,
        row -> new Change(summary(row.bytes(1)), summary(row.bytes(2))));
  }

  /**
   * The IDs that share a short form with one that changed, or a paper with one that came or went.
   */
  public Iterable<PithId> neighbours() {
    return index.stream(
        "WITH real AS (SELECT id, coalesce(holding.arxiv, changed.arxiv) AS arxiv, changed.summary"
            + " IS NULL OR NOT coalesce(wanted, 0) AS moved FROM "
            + REAL
            + ")"
            + """
             SELECT id FROM holding WHERE arxiv IN (SELECT arxiv FROM real WHERE moved)
            UNION SELECT holding.id FROM real CROSS JOIN holding
              ON holding.id >= substr(real.id, 1, 8) AND holding.id < substr(real.id, 1, 8) || '~'\
            """,
        row -> new PithId(row.text(1)));
  }

  /** A site now shows the holdings as they are. */
  public void clear() {
    index.remember(REVISION, revision());
    index.update("DELETE FROM changed");
  }

  /** Before the ID's row is changed. */
  void note(PithId id) {
    if (followed) {
      index.update(
          "INSERT OR IGNORE INTO changed SELECT ?1, coalesce(fingerprint, 0), arxiv, iif(wanted,"
              + " summary, NULL) FROM (SELECT 1) LEFT JOIN holding ON id = ?1",
          id.text());
    }
  }

  private static @Nullable Summary summary(byte[] stored) {
    return stored.length == 0 ? null : Holdings.summary(stored);
  }
}
