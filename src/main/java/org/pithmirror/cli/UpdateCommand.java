package org.pithmirror.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.pithmirror.bibliography.Request;
import org.pithmirror.config.Config;
import org.pithmirror.io.Amounts;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.DurableFiles;
import org.pithmirror.io.Paths;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Timestamps;
import org.pithmirror.source.Web;
import org.pithmirror.store.Holdings;
import org.pithmirror.store.Intake;
import org.pithmirror.store.Listing;
import org.pithmirror.store.Result;
import org.pithmirror.store.Store;
import org.pithmirror.update.Harvest;
import org.pithmirror.update.MergedResults;
import org.pithmirror.update.Night;
import org.pithmirror.update.OaiClient;
import org.pithmirror.update.SourceLog;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description =
        "The nightly run: repair, follow the list, refresh, look at the peers, and checkpoint.",
    sortOptions = false)
final class UpdateCommand extends FillCommand {
  /** Fifty minutes at arXiv's rate. A backlog must not hold up the checkpoint for days. */
  private static final int ARXIV_REQUESTS = 1000;

  @Mixin FallbackBaseUrl fallback = new FallbackBaseUrl();

  UpdateCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    ResultReport report = new ResultReport(terminal, json);
    Config config = fallback.applyTo(config());
    Checkpoints checkpoints = new Checkpoints(terminal);
    List<Request> list = readList(config.folders().papers(), report);
    if (Files.exists(config.folders().journal())) {
      // An input that has gone must not be created, and then recorded as empty.
      Listing.ofInput(config.folders().input());
    }
    SourceLog sources = new SourceLog();
    try (Web web = new Web(config, List.of(), terminal.environment());
        Intake intake =
            Intake.open(
                config,
                Store.Depth.EVERY_BYTE,
                terminal.progress(),
                terminal::warn,
                store -> Night.repairJournal(store, web, terminal::warn))) {
      Store store = intake.store();
      MergedResults results =
          new Night(intake, web, sources, terminal.progress(), terminal::warn)
              .run(list, OaiClient.fallback(config, web, sources));
      if (config.enrich()) {
        enrich(new Harvest(intake, web, sources), results);
      }
      results.all().forEach(transfer -> report.accept(named(transfer, store.holdings())));
      Troubles.printRejected(store.files(), terminal);
      boolean journalIsWhole = store.journal().fault().isEmpty();
      if (journalIsWhole) {
        report.say(checkpoints.write(store));
      } else {
        terminal.message("error: no checkpoint was written. " + store.journal().fault());
      }
      boolean checkedAll =
          report.finish(sources, "") == Cli.FINE && !sources.hasProblem(config.site().registry());
      if (checkedAll) {
        DurableFiles.write(
            config.folders().lastChecked(),
            (Timestamps.date(Checkpoints.now(terminal)) + "\n").getBytes(UTF_8));
      }
      return checkedAll
              && journalIsWhole
              && !sources.anyProblem()
              && report.alarms() == 0
              && store.files().counts().rejected() == 0
          ? Cli.FINE
          : Cli.FAILED_CHECK;
    }
  }

  /** The paper is whole without arXiv, so a failure is the source's and a mismatch is a remark. */
  private void enrich(Harvest harvest, MergedResults results) {
    int left =
        harvest.run(
            ARXIV_REQUESTS,
            terminal.progress(),
            transfer ->
                results.add(
                    transfer.status() == Result.Status.FAILED ? asRemark(transfer) : transfer));
    if (left > 0) {
      terminal.message(
          "arXiv has yet to be asked about "
              + Amounts.count(left, "paper")
              + ". The next run goes on; `enrich` with arXiv's snapshot is faster.");
    }
  }

  private static Result asRemark(Result failed) {
    return new Result(
        failed.subject(),
        failed.number(),
        Result.Status.UNCHANGED,
        failed.notes().stream()
            .filter(note -> !note.code().equals(Result.TRANSFER_FAILED))
            .map(note -> Result.Note.remark(note.code(), note.message()))
            .toList());
  }

  /** A list that cannot be read must not stop the repair and the refresh. */
  private List<Request> readList(Path file, ResultReport report) {
    try {
      List<Request> list = Files.exists(file) ? Request.readListOrNone(file) : List.of();
      if (!list.isEmpty()) {
        terminal.message(
            "Found "
                + Amounts.count(
                    list.stream().filter(request -> request.identifier() != null).count(),
                    "identifier")
                + " in "
                + Paths.shown(file)
                + ".");
      }
      return list;
    } catch (CannotRunException e) {
      report.accept(
          Result.failed(
              "the list of papers", String.valueOf(e.getMessage()).replaceFirst("\\.$", "")));
      return List.of();
    }
  }

  /** Each paper that changed gets a line, under its number and its arXiv id. */
  private static Result named(Result transfer, Holdings holdings) {
    Summary paper =
        transfer.changedSomething() && !transfer.number().isEmpty()
            ? holdings
                .findAny(
                    new PithId(
                        transfer.number().substring(transfer.number().length() - PithId.LENGTH)))
                .orElse(null)
            : null;
    if (paper == null) {
      return transfer;
    }
    Result named =
        new Result(
            paper.number() + " (" + paper.source().label() + ")",
            transfer.number(),
            transfer.status(),
            transfer.notes());
    boolean hasOlderVersion =
        holdings.versionsOf(paper.source().arxivId()).stream()
            .anyMatch(version -> version.number() < paper.source().version());
    return transfer.status() == Result.Status.ADDED
        ? named.with(Result.Note.news(hasOlderVersion ? "a new version" : "new to this mirror"))
        : named;
  }
}
