package org.pithmirror.exchange;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.pithmirror.config.Config;
import org.pithmirror.io.Amounts;
import org.pithmirror.io.Parallel;
import org.pithmirror.io.Paths;
import org.pithmirror.io.Progress;
import org.pithmirror.protocol.ArxivFile;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Outcome;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Problem;
import org.pithmirror.protocol.Verified;
import org.pithmirror.protocol.VerifiedRecord;
import org.pithmirror.protocol.Verifier;
import org.pithmirror.store.Intake;
import org.pithmirror.store.Result;
import org.pithmirror.store.Store;

/** Offers the intake all that some paths hold. */
public final class Import {
  private static final int BATCH_PIECES = 256;

  /** Twice the cores, since each new file waits for the disk. */
  private static final int THREADS = 2 * Parallel.cores();

  private final Intake intake;
  private final Consumer<Result> results;
  private final List<Found> batch = new ArrayList<>();
  private final AtomicLong recognised = new AtomicLong();
  private final AtomicLong records = new AtomicLong();
  private long batchBytes;

  /** Nothing signs the order of authors, so it is taken only from a deposit. */
  private record Found(Piece piece, boolean inDeposit) {}

  private Import(Intake intake, Consumer<Result> results) {
    this.intake = intake;
    this.results = results;
    // An arXiv file may come before the document that confirms it, so each waits until the end.
    intake
        .store()
        .index()
        .define(
            "CREATE TEMP TABLE waiting_arxiv (place TEXT, id TEXT, abstract TEXT, authors TEXT)");
  }

  /** The notices and warnings are sentences for the operator. */
  public static void run(
      Config config,
      List<Path> paths,
      Progress progress,
      Consumer<Result> results,
      Consumer<String> notices,
      Consumer<String> warn) {
    Map<Path, List<Deposit>> deposits = new LinkedHashMap<>();
    paths.forEach(path -> deposits.put(path, Deposit.findIn(path, results)));
    List<Deposit> all = deposits.values().stream().flatMap(List::stream).toList();
    // The journal comes first, since a retired key vouches only for what it lists.
    JournalRestore journal = new JournalRestore(config.folders().journal(), notices);
    try (Intake intake =
        Intake.open(
            config,
            Store.Depth.STAMPS,
            progress,
            warn,
            store -> all.forEach(bag -> journal.checkAndRestore(bag, results)))) {
      Import run = new Import(intake, results);
      deposits.forEach(run::takeFrom);
      run.takeArxivFiles();
      if (run.records.get() > 0) {
        notices.accept(
            "Of "
                + Amounts.count(run.records.get(), "record")
                + " among these, all but the canonical record and title is unsigned.");
      }
    }
    all.stream()
        .flatMap(bag -> bag.config().stream())
        .forEach(
            place ->
                notices.accept(
                    "The deposit's settings are in "
                        + place
                        + ", and any templates in the folder templates beside it. Neither was"
                        + " applied. To use them, read its trusted_keys first, and copy them"
                        + " here."));
  }

  private void takeFrom(Path path, List<Deposit> bags) {
    long before = recognised.get();
    Unpacker.unpack(
        path,
        name -> bags.stream().noneMatch(bag -> bag.isSupplement(name)),
        (name, piece) -> {
          batch.add(new Found(piece, bags.stream().anyMatch(bag -> bag.holdsIntact(name))));
          batchBytes += piece instanceof Piece.Candidate candidate ? candidate.bytes().length : 0;
          if (batch.size() == BATCH_PIECES || batchBytes > Verifier.MAX_BYTES / 2) {
            flush();
          }
        });
    flush();
    if (recognised.get() == before && bags.isEmpty()) {
      results.accept(
          Result.rejected(
              Paths.shown(path),
              new Problem(Code.NOT_A_DOCUMENT, "it holds no bundle and no record")));
    }
  }

  private void flush() {
    Parallel.map(
        batch,
        THREADS,
        this::take,
        result ->
            result.ifPresent(
                transfer -> {
                  recognised.incrementAndGet();
                  results.accept(transfer);
                }));
    batch.clear();
    batchBytes = 0;
  }

  /** Empty for JSON of another kind, and for what must wait. */
  private Optional<Result> take(Found found) {
    String place = found.piece().place();
    if (found.piece() instanceof Piece.Unreadable unreadable) {
      return Optional.of(Result.rejected(place, unreadable.problem()));
    }
    Outcome outcome = intake.store().trust().check(((Piece.Candidate) found.piece()).bytes());
    if (outcome instanceof Outcome.Arxiv arxiv) {
      ArxivFile file = found.inDeposit() ? arxiv.file() : arxiv.file().withoutAuthors();
      recognised.incrementAndGet();
      intake
          .store()
          .index()
          .update(
              "INSERT INTO waiting_arxiv VALUES (?, ?, ?, ?)",
              place,
              file.id().text(),
              file.abstractText(),
              file.authors());
      return Optional.empty();
    }
    if (outcome instanceof Verified document) {
      Optional<Problem> objection = intake.store().config().scope().objection(document.summary());
      if (objection.isPresent()) {
        return Optional.of(
            Result.skipped(place, objection.get()).about(document.summary().number()));
      }
    }
    if (outcome instanceof Outcome.Skipped) {
      return Optional.empty();
    }
    Result transfer = intake.offer(place, outcome);
    if (outcome instanceof VerifiedRecord && transfer.changedSomething()) {
      records.incrementAndGet();
    }
    return Optional.of(transfer);
  }

  private void takeArxivFiles() {
    record Waiting(String place, ArxivFile file) {}
    Parallel.map(
        intake.store().index().stream(
            "SELECT * FROM waiting_arxiv",
            row ->
                new Waiting(
                    row.text(1), new ArxivFile(new PithId(row.text(2)), row.text(3), row.text(4)))),
        THREADS,
        waiting -> intake.offer(waiting.place(), new Outcome.Arxiv(waiting.file())),
        results);
  }
}
