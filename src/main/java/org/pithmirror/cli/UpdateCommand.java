package org.pithmirror.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.pithmirror.config.Config;
import org.pithmirror.files.CannotRunException;
import org.pithmirror.files.DurableFiles;
import org.pithmirror.files.Paths;
import org.pithmirror.holdings.Holdings;
import org.pithmirror.holdings.Intake;
import org.pithmirror.holdings.Library;
import org.pithmirror.holdings.Listing;
import org.pithmirror.holdings.Transfer;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Timestamps;
import org.pithmirror.remote.Web;
import org.pithmirror.remote.fill.MergedTransfers;
import org.pithmirror.remote.fill.Night;
import org.pithmirror.remote.fill.Request;
import org.pithmirror.remote.fill.SourceLog;
import org.pithmirror.run.Amounts;
import picocli.CommandLine.Command;

@Command(
    description =
        "The nightly run: repair, follow the list, refresh, look at the peers, and checkpoint.",
    sortOptions = false)
final class UpdateCommand extends FillCommand {
  UpdateCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    TransferReport report = new TransferReport(terminal, json);
    Config config = config();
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
                Library.Depth.EVERY_BYTE,
                terminal.progress(),
                terminal::warn,
                library -> Night.repairJournal(library, web, terminal::warn))) {
      Library library = intake.library();
      MergedTransfers results =
          new Night(intake, web, sources, terminal.progress(), terminal::warn).run(list);
      results.all().forEach(transfer -> report.accept(named(transfer, library.holdings())));
      Troubles.printRejected(library.files(), terminal);
      boolean journalIsWhole = library.journal().fault().isEmpty();
      if (journalIsWhole) {
        report.say(checkpoints.write(library));
      } else {
        terminal.message("error: no checkpoint was written. " + library.journal().fault());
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
              && library.files().counts().rejected() == 0
          ? Cli.FINE
          : Cli.FAILED_CHECK;
    }
  }

  /** A list that cannot be read must not stop the repair and the refresh. */
  private List<Request> readList(Path file, TransferReport report) {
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
          Transfer.failed(
              "the list of papers", String.valueOf(e.getMessage()).replaceFirst("\\.$", "")));
      return List.of();
    }
  }

  /** Each paper that changed gets a line, under its number and its arXiv id. */
  private static Transfer named(Transfer transfer, Holdings holdings) {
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
    Transfer named =
        new Transfer(
            paper.number() + " (" + paper.source().label() + ")",
            transfer.number(),
            transfer.status(),
            transfer.notes());
    boolean hasOlderVersion =
        holdings.versionsOf(paper.source().arxivId()).stream()
            .anyMatch(version -> version.number() < paper.source().version());
    return transfer.status() == Transfer.Status.ADDED
        ? named.with(Transfer.Note.news(hasOlderVersion ? "a new version" : "new to this mirror"))
        : named;
  }
}
