package org.pithmirror.update;

import java.util.List;
import java.util.function.Consumer;
import org.pithmirror.config.Config;
import org.pithmirror.io.Progress;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Problem;
import org.pithmirror.store.Holdings;
import org.pithmirror.store.Intake;
import org.pithmirror.store.Result;

/** Fetches the papers of a metadata file by their computed numbers, and enriches them. */
public final class RowFetch {
  private final Config config;
  private final Enricher enricher;
  private final Holdings holdings;
  private final Fetch.Guesses guesses;

  private RowFetch(Intake intake, Fetch.Guesses guesses) {
    this.config = intake.store().config();
    this.enricher = new Enricher(intake);
    this.holdings = intake.store().holdings();
    this.guesses = guesses;
  }

  /** A row outside {@code select} has no result. */
  public static RowCount run(
      MetadataFile file, Intake intake, Fetch fetch, Progress progress, Consumer<Result> results) {
    RowFetch rows = new RowFetch(intake, fetch.guesses(file.name()));
    RowCount count =
        new Batches(paper -> true, rows::fetch, rows.config.network().connections(), results)
            .run(List.of(file), progress);
    rows.guesses.finish();
    return count;
  }

  private List<Result> fetch(Metadata row) {
    Metadata.Computed paper;
    try {
      paper = row.compute();
    } catch (UnusableException e) {
      return List.of(Batches.unusable(row.place(), e.reason()));
    }
    Problem objection =
        config
            .scope()
            .objection(paper.id(), paper.source(), paper.categories(), paper.year())
            .orElse(null);
    if (objection != null && objection.code() == Code.NOT_SELECTED) {
      return List.of();
    }
    String subject = Enricher.subject(paper.number(), paper.source());
    if (objection != null) {
      return List.of(Result.skipped(subject, objection).about(paper.number()));
    }
    Result fetched = guesses.fetch(subject, paper.id(), paper.source()).about(paper.number());
    return List.of(
        holdings.findAny(paper.id()).isPresent()
            ? fetched.and(enricher.enrich(paper.id(), row))
            : fetched);
  }
}
