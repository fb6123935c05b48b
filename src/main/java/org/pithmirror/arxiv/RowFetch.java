package org.pithmirror.arxiv;

import java.util.List;
import java.util.function.Consumer;
import org.pithmirror.config.Config;
import org.pithmirror.holdings.Holdings;
import org.pithmirror.holdings.Intake;
import org.pithmirror.holdings.Transfer;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Problem;
import org.pithmirror.remote.fill.Fetch;
import org.pithmirror.run.Progress;

/** Fetches the papers of a metadata file by their computed numbers, and enriches them. */
public final class RowFetch {
  private final Config config;
  private final Enricher enricher;
  private final Holdings holdings;
  private final Fetch.Guesses guesses;

  private RowFetch(Intake intake, Fetch.Guesses guesses) {
    this.config = intake.library().config();
    this.enricher = new Enricher(intake);
    this.holdings = intake.library().holdings();
    this.guesses = guesses;
  }

  /** A row outside {@code select} has no result. */
  public static RowCount run(
      MetadataFile file,
      Intake intake,
      Fetch fetch,
      Progress progress,
      Consumer<Transfer> results) {
    RowFetch rows = new RowFetch(intake, fetch.guesses(file.name()));
    RowCount count =
        new Batches(paper -> true, rows::fetch, rows.config.network().connections(), results)
            .run(List.of(file), progress);
    rows.guesses.finish();
    return count;
  }

  private List<Transfer> fetch(Metadata row) {
    Metadata.Computed paper;
    try {
      paper = row.compute();
    } catch (UnusableException e) {
      return List.of(Batches.unusable(row.place(), e.reason()));
    }
    Problem objection =
        config
            .selection()
            .objection(paper.id(), paper.source(), paper.categories(), paper.year())
            .orElse(null);
    if (objection != null && objection.code() == Code.NOT_SELECTED) {
      return List.of();
    }
    String subject = Enricher.subject(paper.number(), paper.source());
    if (objection != null) {
      return List.of(Transfer.skipped(subject, objection).about(paper.number()));
    }
    Transfer fetched = guesses.fetch(subject, paper.id(), paper.source()).about(paper.number());
    return List.of(
        holdings.findAny(paper.id()).isPresent()
            ? fetched.and(enricher.enrich(paper.id(), row))
            : fetched);
  }
}
