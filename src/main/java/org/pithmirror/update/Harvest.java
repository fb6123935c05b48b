package org.pithmirror.update;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.pithmirror.format.Item;
import org.pithmirror.io.Fingerprint;
import org.pithmirror.io.Progress;
import org.pithmirror.protocol.Enrichment;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Summary;
import org.pithmirror.source.TransferException;
import org.pithmirror.source.Web;
import org.pithmirror.store.Holdings;
import org.pithmirror.store.Intake;
import org.pithmirror.store.Result;
import org.pithmirror.store.Store;

/** Asks arXiv about each held paper that lacks its whole abstract or its authors' order. */
public final class Harvest {
  /** Each has had its retries, so arXiv is down or wants to be left alone. */
  private static final int FAILURES_IN_A_ROW = 5;

  /** For an answer that was of no use, but that arXiv may yet correct or catch up on. */
  private static final int DAYS_UNTIL_ASKED_AGAIN = 7;

  private final Store store;
  private final Holdings holdings;
  private final Enricher enricher;
  private final OaiClient client;
  private final AskLog log;
  private final LocalDate today = LocalDate.now(ZoneOffset.UTC);
  private int resting;

  /** Finds the papers to ask about. One run may make only one. */
  public Harvest(Intake intake, Web web, SourceLog sources) {
    this.store = intake.store();
    this.holdings = store.holdings();
    this.enricher = new Enricher(intake);
    this.client = new OaiClient(web, store.config().arxiv(), sources);
    this.log = new AskLog(store);
    store
        .index()
        .define(
            "CREATE TEMP TABLE to_ask (paper TEXT, id TEXT, tried INTEGER, submitted INTEGER,"
                + " PRIMARY KEY (paper, id)) WITHOUT ROWID");
    for (Summary paper : holdings.unordered()) {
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
   * Asks about the newest first, and last about those tried before, so that no paper can hold up
   * the others for ever. Returns how many papers it did not get to.
   */
  public int run(int mostRequests, Progress progress, Consumer<Result> results) {
    int size = size();
    int asked = 0;
    int failures = 0;
    try (Progress.Task task = progress.start("Asking arXiv", Math.min(size, mostRequests))) {
      for (String paper :
          store.index().stream(
              "SELECT paper FROM to_ask GROUP BY paper ORDER BY min(tried), max(submitted) DESC,"
                  + " paper LIMIT ?",
              row -> row.text(1),
              mostRequests)) {
        // The rest are still read, since an open cursor would outlive the index's commit.
        if (failures < FAILURES_IN_A_ROW) {
          failures = ask(paper, results) ? 0 : failures + 1;
          asked++;
          task.step();
        }
      }
    }
    return size - asked;
  }

  private void plan(Summary paper) {
    Optional<Item> file = Enricher.arxivItem(holdings, paper.id());
    Optional<LocalDate> until = log.until(state(paper, file));
    if (until.isPresent() && until.get().isAfter(today)) {
      resting += file.isEmpty() ? 1 : 0;
    } else if (file.isPresent() && (paper.kind() == Kind.RECORD || hasAuthors(paper.id()))) {
      log.note(state(paper, file), LocalDate.MAX);
    } else {
      store
          .index()
          .update(
              "INSERT INTO to_ask VALUES (?, ?, ?, ?)",
              paper.source().arxivId(),
              paper.id().text(),
              until.orElse(LocalDate.EPOCH).toEpochDay(),
              paper.submittedAt().toEpochMilli());
    }
  }

  /** A file that came from another mirror has none. */
  private boolean hasAuthors(PithId id) {
    Enrichment enrichment = store.holding(id).enrichment();
    return enrichment != null && !enrichment.authors().isEmpty();
  }

  /** Returns whether arXiv answered. */
  private boolean ask(String arxivId, Consumer<Result> results) {
    List<Summary> versions =
        holdings.summaries(
            "SELECT summary FROM to_ask JOIN holding USING (id) WHERE paper = ? ORDER BY version",
            arxivId);
    try {
      Optional<Metadata> row = client.get(arxivId);
      versions.forEach(paper -> results.accept(take(paper, row)));
      return true;
    } catch (TransferException e) {
      for (Summary paper : versions) {
        note(paper, today);
        results.accept(Result.failed(subject(paper), e.reason()).about(paper.number()));
      }
      return false;
    }
  }

  private Result take(Summary paper, Optional<Metadata> row) {
    Result result =
        row.isPresent()
            ? enricher.enrich(paper.id(), row.get())
            : Result.of(subject(paper), Result.Status.SKIPPED)
                .about(paper.number())
                .with(Result.Note.remark("not_at_arxiv", "arXiv has no metadata for it"));
    boolean isFinal =
        row.isPresent()
            && (row.get().source().version() > paper.source().version()
                || Enricher.arxivItem(holdings, paper.id()).isPresent());
    note(paper, isFinal ? LocalDate.MAX : today.plusDays(DAYS_UNTIL_ASKED_AGAIN));
    return result;
  }

  private void note(Summary paper, LocalDate until) {
    log.note(state(paper, Enricher.arxivItem(holdings, paper.id())), until);
  }

  /** Changes when a file is lost, when a bundle joins a record, and with arXiv's address. */
  private long state(Summary paper, Optional<Item> file) {
    return Fingerprint.mix(
        Fingerprint.of(store.config().arxiv() + " " + paper.id() + " " + paper.kind()),
        file.map(item -> item.sha256().fingerprint()).orElse(0L));
  }

  private static String subject(Summary paper) {
    return Enricher.subject(paper.number(), paper.source());
  }
}
