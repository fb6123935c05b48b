package org.pithmirror.update;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.pithmirror.format.Item;
import org.pithmirror.io.Parallel;
import org.pithmirror.io.Progress;
import org.pithmirror.protocol.ArxivFile;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.PaperRef;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Problem;
import org.pithmirror.protocol.Summary;
import org.pithmirror.store.Holdings;
import org.pithmirror.store.Intake;
import org.pithmirror.store.Result;

/** Offers arXiv's metadata to what is held, and words what came of it. */
public final class Enricher {
  public static final String BAD_METADATA = "bad_metadata";
  public static final String OTHER_VERSION = "other_version";
  public static final String AUTHORS_NOT_USED = "authors_not_used";

  private final Intake intake;
  private final Holdings holdings;

  public Enricher(Intake intake) {
    this.intake = intake;
    this.holdings = intake.store().holdings();
  }

  /** Gives one result for each held version of each row's paper. */
  public RowCount fromFiles(List<MetadataFile> files, Progress progress, Consumer<Result> results) {
    return new Batches(
            paper -> !holdings.versionsOf(paper).isEmpty(),
            row ->
                holdings.versionsOf(row.source().arxivId()).stream()
                    .map(version -> enrich(version.id(), row))
                    .toList(),
            Parallel.cores(),
            results)
        .run(files, progress);
  }

  static String subject(String number, PaperRef source) {
    return number + " (" + source.label() + ")";
  }

  static Optional<Item> arxivItem(Holdings holdings, PithId id) {
    return holdings.items(id).stream().filter(item -> item.role() == Item.Role.ARXIV).findFirst();
  }

  /** The ID must be held. */
  Result enrich(PithId id, Metadata row) {
    Summary paper = holdings.findAny(id).orElseThrow();
    String subject = subject(paper.number(), paper.source());
    ArxivFile file = row.fileFor(id);
    // Checked as a file of the input would be, so that none is written which a build refuses.
    Result result =
        intake.offer(subject, intake.store().trust().check(file.bytes())).about(paper.number());
    if (result.notes().stream().anyMatch(note -> note.code().equals(Code.ARXIV_MISMATCH.id()))) {
      return mismatch(subject, paper, row).about(paper.number());
    }
    boolean confirmed = result.changedSomething() || result.status() == Result.Status.UNCHANGED;
    return confirmed && !file.authors().isEmpty() && !hasSignedAuthors(file)
        ? result.with(
            Result.Note.remark(
                AUTHORS_NOT_USED,
                paper.kind() == Kind.RECORD
                    ? "the abstract is confirmed, but arXiv's authors were not used: only a record"
                        + " is held, and it signs no authors"
                    : "the abstract is confirmed, but arXiv's authors were not used: they are not"
                        + " the signed ones"))
        : result;
  }

  /** An author string that was taken is in the summary, which spares verifying the bundle again. */
  private boolean hasSignedAuthors(ArxivFile file) {
    return holdings.findAny(file.id()).orElseThrow().authors().equals(file.authors())
        || file.confirmedBy(intake.store().holding(file.id()).main())
            .filter(enrichment -> !enrichment.authors().isEmpty())
            .isPresent();
  }

  private Result mismatch(String subject, Summary paper, Metadata row) {
    int described = row.source().version();
    if (described == 0 || described == paper.source().version()) {
      return Result.rejected(
          subject,
          new Problem(
              Code.ARXIV_MISMATCH,
              "the abstract in " + row.place() + " does not match the signed digest"));
    }
    return arxivItem(holdings, paper.id()).isPresent()
        ? Result.of(subject, Result.Status.UNCHANGED)
        : Result.of(subject, Result.Status.SKIPPED)
            .with(
                Result.Note.remark(
                    OTHER_VERSION,
                    "the metadata describes v"
                        + described
                        + (described > paper.source().version() ? ", a later" : ", an earlier")
                        + " version, whose abstract does not match this one's digest"));
  }
}
