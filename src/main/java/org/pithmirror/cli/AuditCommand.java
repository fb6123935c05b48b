package org.pithmirror.cli;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pithmirror.check.Audit;
import org.pithmirror.check.AuditReport;
import org.pithmirror.config.Config;
import org.pithmirror.io.Amounts;
import org.pithmirror.journal.PeerJournal;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Timestamps;
import org.pithmirror.source.Finding;
import org.pithmirror.source.Location;
import org.pithmirror.source.Sources;
import org.pithmirror.store.Store;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Check that a built or deployed mirror is whole and authentic.",
    sortOptions = false)
final class AuditCommand extends Subcommand {
  private static final int FAULTS_SHOWN = 50;

  @Parameters(paramLabel = "DIR-or-URL", description = "The mirror's root.")
  @Nullable Location location;

  @Option(
      names = "--sample",
      paramLabel = "N",
      description = "Check N documents, chosen at random (default: all).")
  int sample = Integer.MAX_VALUE;

  @Option(
      names = "--key",
      paramLabel = "FILE",
      description = "The operator's public key, which must have signed the journal.")
  @Nullable Path keyFile;

  @Option(
      names = "--max-age",
      paramLabel = "DAYS",
      description =
          "Fail if the journal's latest entry, or its last update that reached a source, is older"
              + " than this.")
  @Nullable Integer maxAge;

  @Option(names = "--json", description = "Print the report as JSON.")
  boolean json;

  private long faults;
  private long warned;
  private long records;

  AuditCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    require(sample > 0, "--sample must be 1 or more.");
    require(maxAge == null || maxAge > 0, "--max-age must be 1 or more.");
    Config config = config();
    Location mirror = requireNonNull(location);
    Instant now = Instant.ofEpochSecond(Instant.now().getEpochSecond());
    Audit.Options options =
        new Audit.Options(
            sample,
            keyFile == null ? null : PeerJournal.readKey(keyFile),
            maxAge == null ? null : Duration.ofDays(maxAge),
            now);
    JsonReport results = new JsonReport(terminal.out());
    AuditReport report;
    try (Store store = Store.temporary(config);
        Sources sources = sources(config, mirror)) {
      report =
          Audit.run(
              sources.at(mirror),
              sources,
              store,
              options,
              terminal.progress(),
              json ? document -> results.add(Report.result(document)) : this::print);
    }
    if (json) {
      results.finish(Report.of(report, mirror, now));
    } else {
      print(report, mirror, now);
    }
    return report.passed() ? Cli.FINE : Cli.FAILED_CHECK;
  }

  private void print(AuditReport.Document document) {
    printFaults(document.faults(), faults);
    Summary summary = document.summary();
    warned += summary != null && !summary.warnings().isEmpty() ? 1 : 0;
    records += summary != null && summary.kind() == Kind.RECORD ? 1 : 0;
  }

  private void printFaults(List<Finding> more, long shown) {
    more.stream()
        .limit(Math.max(0, FAULTS_SHOWN - shown))
        .forEach(fault -> print("failed: ", fault));
    faults += more.size();
  }

  private void print(AuditReport report, Location mirror, Instant now) {
    long shown = Math.min(faults, FAULTS_SHOWN) + Math.min(report.faults().size(), FAULTS_SHOWN);
    printFaults(report.faults(), 0);
    if (faults > shown) {
      terminal.result(
          "... and " + Amounts.count(faults - shown, "more fault") + ". --json lists them.");
    }
    report.warnings().forEach(warning -> print("warning: ", warning));
    terminal.result(
        "Checked "
            + Amounts.number(report.checked())
            + " of "
            + Amounts.count(report.total(), "document")
            + ": "
            + (!report.passed()
                ? "the mirror FAILED, with " + Amounts.count(faults, "fault") + "."
                : report.total() == 0
                    ? "the mirror is empty."
                    : report.checked() < report.total()
                        ? "that sample is whole and authentic."
                        : "all are whole and authentic."));
    if (warned > 0) {
      terminal.result(
          Amounts.count(warned, "document") + " verified with a warning, which --json gives.");
    }
    if (records > 0) {
      terminal.result(
          "Of "
              + Amounts.count(records, "record")
              + " among them, all but the canonical record and title is unsigned.");
    }
    if (!report.notCompared().isEmpty()) {
      terminal.result(
          "Not compared on some pages: " + String.join(", ", report.notCompared()) + ".");
    }
    if (report.newestBundle() != null) {
      terminal.result(
          "The newest bundle was built on " + Timestamps.date(report.newestBundle()) + ".");
    }
    AuditReport.JournalState journal = report.journal();
    if (journal != null) {
      terminal.result(
          "The journal's chain holds to entry "
              + journal.head().sequence()
              + " of "
              + Timestamps.date(journal.date())
              + (journal.signedByGivenKey()
                  ? journal.keyWasHandedOver()
                      ? ", signed by a key to which the one that you gave handed over."
                      : ", which the key that you gave signed."
                  : keyFile == null ? ". Give --key to check who signed it." : "."));
    }
    Map<String, AuditReport.Sighting> latest = new LinkedHashMap<>();
    report.witnesses().forEach(sighting -> latest.put(sighting.witness(), sighting));
    latest
        .values()
        .forEach(
            sighting ->
                terminal.result(
                    sighting.witness()
                        + " saw entry "
                        + sighting.sequence()
                        + " on "
                        + Timestamps.date(sighting.seen())
                        + ", so the journal existed up to there by then."));
    if (journal != null && latest.isEmpty()) {
      terminal.result("No witness confirms the journal, so its dates are the operator's word.");
    }
    if (report.inventory() != null) {
      terminal.result(
          "On "
              + Timestamps.date(now)
              + ", the inventory of "
              + mirror
              + " had the SHA-256 "
              + report.inventory()
              + ".");
    }
    terminal.result(AuditReport.LIMIT);
  }

  private void print(String label, Finding finding) {
    terminal.result(
        label + finding.path() + ": " + finding.message() + " [" + finding.code().id() + "].");
  }
}
