package org.pithmirror.cli;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.Config;
import org.pithmirror.io.Amounts;
import org.pithmirror.source.Finding;
import org.pithmirror.source.Location;
import org.pithmirror.source.Mirror;
import org.pithmirror.source.Web;
import org.pithmirror.store.Holdings;
import org.pithmirror.store.Intake;
import org.pithmirror.store.Result;
import org.pithmirror.update.SourceLog;
import org.pithmirror.update.Sync;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Copy another mirror's new and newer documents into the input folder.",
    sortOptions = false)
final class SyncCommand extends FillCommand {
  private static final int UNLISTED_SHOWN = 20;

  @Parameters(
      paramLabel = "URL",
      description = "The other mirror's root, or a folder that holds it.")
  @Nullable Location location;

  @Option(
      names = "--dry-run",
      description = "Say what would be copied and what the source lacks, and change nothing.")
  boolean dryRun;

  SyncCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    ResultReport report = new ResultReport(terminal, json);
    Config config = config();
    Location source = requireNonNull(location);
    SourceLog sources = new SourceLog();
    sources.asked(source);
    try (Intake intake =
            dryRun
                ? Intake.inspect(config, terminal.progress())
                : Intake.open(config, terminal.progress(), terminal::warn);
        Web web = new Web(config, source.urls(), terminal.environment())) {
      Sync sync = new Sync(new Mirror(source, web), intake);
      for (Finding fault : sync.faults()) {
        report.accept(Result.failed(fault.path(), fault.message()));
        if (json) {
          sources.problem(source, fault.code(), fault.path() + ": " + fault.message());
        }
      }
      AtomicLong records = new AtomicLong();
      sync.run(
          dryRun,
          terminal.progress(),
          report.andThen(
              transfer -> {
                if (dryRun && !json && transfer.changedSomething()) {
                  terminal.result(
                      (transfer.status() == Result.Status.ADDED ? "would add: " : "would update: ")
                          + transfer.subject());
                }
                records.addAndGet(
                    !dryRun
                            && transfer.changedSomething()
                            && !transfer.subject().endsWith("/bundle.json")
                        ? 1
                        : 0);
              }));
      if (records.get() > 0) {
        report.say(
            "Of "
                + Amounts.count(records.get(), "record")
                + " among these, all but the canonical record and title is unsigned.");
      }
      nameUnlisted(sync, intake.store().holdings(), report);
    }
    return report.finish(sources, dryRun ? "Dry run, nothing changed. It would be " : "");
  }

  private void nameUnlisted(Sync sync, Holdings holdings, ResultReport report) {
    AtomicLong count = new AtomicLong();
    sync.forEachUnlisted(
        item -> {
          if (count.incrementAndGet() <= UNLISTED_SHOWN || dryRun) {
            report.say(
                "not listed by the source, and kept: "
                    + holdings.find(item.id()).orElseThrow().number()
                    + " ("
                    + item.role().id()
                    + ")");
          }
        });
    if (!dryRun && count.get() > UNLISTED_SHOWN) {
      report.say(
          "... and "
              + Amounts.number(count.get() - UNLISTED_SHOWN)
              + " more. --dry-run lists them all.");
    }
  }
}
