package org.pithmirror.update;

import java.time.Instant;
import org.pithmirror.io.Parallel;
import org.pithmirror.protocol.Enrichment;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Summary;
import org.pithmirror.store.Store;

/**
 * The held papers that lack their whole abstract or their authors' order, and that arXiv is due to
 * be asked about.
 */
public final class Harvest {
  private final Store store;
  private final Enricher enricher;
  private int resting;

  /** One run may make only one. */
  public Harvest(Fetcher fetcher) {
    this.store = fetcher.store();
    this.enricher = fetcher.enricher();
    store
        .index()
        .define(
            "CREATE TEMP TABLE to_ask (paper TEXT, id TEXT, tried INTEGER, submitted INTEGER,"
                + " PRIMARY KEY (paper, id)) WITHOUT ROWID");
    for (Summary paper : store.holdings().unordered()) {
      if (paper.source().isArxiv()) {
        plan(paper);
      }
    }
  }

  /** How many requests it would take. */
  public int size() {
    return (int) store.index().number("SELECT count(DISTINCT paper) FROM to_ask");
  }

  /** How many versions lack an abstract, and are not asked about because of an earlier answer. */
  public int resting() {
    return resting;
  }

  /**
   * The newest first, and last those tried before, so that no paper can hold up the others for
   * ever.
   */
  Iterable<Want> wants(int most) {
    return Parallel.lazily(
        store.index().stream(
            "SELECT paper FROM to_ask GROUP BY paper ORDER BY min(tried), max(submitted) DESC,"
                + " paper LIMIT ?",
            row -> row.text(1),
            most),
        paper ->
            new Want.Abstract(
                paper,
                store
                    .holdings()
                    .summaries(
                        "SELECT summary FROM to_ask JOIN holding USING (id) WHERE paper = ? ORDER"
                            + " BY version",
                        paper)));
  }

  private void plan(Summary paper) {
    boolean hasFile = enricher.arxivFile(paper.id()).isPresent();
    Instant until = enricher.restsUntil(paper).orElse(Instant.EPOCH);
    if (until.isAfter(Instant.now())) {
      resting += hasFile ? 0 : 1;
    } else if (hasFile && (paper.kind() == Kind.RECORD || hasAuthors(paper.id()))) {
      enricher.rest(paper, Instant.MAX);
    } else {
      store
          .index()
          .update(
              "INSERT INTO to_ask VALUES (?, ?, ?, ?)",
              paper.source().arxivId(),
              paper.id().text(),
              until.getEpochSecond(),
              paper.submittedAt().toEpochMilli());
    }
  }

  /** A file that came from another mirror has none. */
  private boolean hasAuthors(PithId id) {
    Enrichment enrichment = store.holding(id).enrichment();
    return enrichment != null && !enrichment.authors().isEmpty();
  }
}
