package org.pithmirror.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.pithmirror.config.Config;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.DurableFiles;
import org.pithmirror.journal.Nights;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Problem;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Timestamps;
import org.pithmirror.source.Source;
import org.pithmirror.source.Sources;
import org.pithmirror.store.Holdings;
import org.pithmirror.store.Intake;
import org.pithmirror.store.Result;
import org.pithmirror.store.Store;
import org.pithmirror.update.MergedResults;
import org.pithmirror.update.Night;
import org.pithmirror.update.RequestList;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description =
        "The nightly run: repair, follow the list, refresh, look at the peers, and checkpoint.",
    sortOptions = false)
final class UpdateCommand extends FillCommand {
  @Option(
      names = "--allow-removal",
      description = "Record missing files as removed, instead of restoring them.")
  boolean allowRemoval;

  @Option(names = "--quiet", description = "Print only what needs a person.")
  boolean quiet;

  @Mixin FallbackBaseUrl fallback = new FallbackBaseUrl();

  UpdateCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    terminal = quiet ? terminal.quiet() : terminal;
    ResultReport report = report();
    Config config = fallback.applyTo(config());
    Instant now = now();
    Checkpoints checkpoints = new Checkpoints(config, terminal, now);
    try (RequestList list = new RequestList();
        Sources sources = sources(config);
        Intake intake = intake(config)) {
      Store store = intake.store();
      read(config.folders().papers(), list, report);
      checkpoints.mend(store, sources, null);
      Night night =
          new Night(
              fetcher(intake, sources, Store.Depth.EVERY_BYTE),
              now,
              terminal::remark,
              terminal::warn);
      if (allowRemoval) {
        store.losses().accept();
      }
      MergedResults results = night.run(list);
      // The report comes first: the checkpoint repeats only the alarms of a run that was killed
      // before its own.
      results.all().forEach(result -> report.accept(named(result, store.holdings())));
      boolean isWhole =
          checkpoints.write(
              store,
              night.reachedSource(),
              report::say,
              alarm -> {
                if (results.add(alarm)) {
                  report.print(alarm);
                }
              });
      boolean isWell =
          report.finish(sources.asked(), "") == Cli.FINE
              && isWhole
              && report.alarms() == 0
              && sources.asked().stream().noneMatch(Source::hasProblem);
      if (night.checkedAll()) {
        DurableFiles.write(
            config.folders().lastChecked(), (Timestamps.date(now) + "\n").getBytes(UTF_8));
      }
      new Nights(store.journal().folder())
          .add(
              new Nights.Night(
                  now,
                  !night.reachedSource()
                      ? Nights.Outcome.FAILED
                      : isWell ? Nights.Outcome.OK : Nights.Outcome.ATTENTION,
                  report.count(Result.Status.REPAIRED),
                  0,
                  0,
                  0));
      return isWell ? Cli.FINE : Cli.FAILED_CHECK;
    }
  }

  /** A list that cannot be read must not stop the repair and the refresh. */
  private void read(Path file, RequestList list, ResultReport report) {
    try {
      if (Files.exists(file)) {
        list.read(file).forEach(terminal::remark);
      }
    } catch (CannotRunException e) {
      report.accept(
          Result.failed(
              "the list of papers",
              new Problem(
                  Code.TRANSFER_FAILED, String.valueOf(e.getMessage()).replaceFirst("\\.$", ""))));
    }
  }

  /** Each paper that changed gets a line, under its number and its arXiv id. */
  private static Result named(Result result, Holdings holdings) {
    String number = result.number();
    Summary paper =
        result.changedSomething() && !number.isEmpty()
            ? holdings
                .findAny(new PithId(number.substring(number.length() - PithId.LENGTH)))
                .orElse(null)
            : null;
    if (paper == null) {
      return result;
    }
    Result named = result.named(paper.number() + " (" + paper.source().label() + ")");
    boolean hasOlderVersion =
        holdings.versionsOf(paper.source().arxivId()).stream()
            .anyMatch(version -> version.number() < paper.source().version());
    return result.status() == Result.Status.ADDED
        ? named.withNews(hasOlderVersion ? "a new version" : "new to this mirror")
        : named;
  }
}
