package org.pithmirror.cli;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.Config;
import org.pithmirror.protocol.Timestamps;
import org.pithmirror.remote.Finding;
import org.pithmirror.remote.Location;
import org.pithmirror.remote.Mirror;
import org.pithmirror.remote.Web;
import org.pithmirror.remote.audit.Audit;
import org.pithmirror.remote.audit.AuditReport;
import org.pithmirror.run.Amounts;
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

  @Option(names = "--json", description = "Print the report as JSON.")
  boolean json;

  AuditCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    require(sample > 0, "--sample must be 1 or more.");
    Config config = config();
    Location mirror = requireNonNull(location);
    AuditReport report;
    try (Web web = new Web(config, mirror.urls(), terminal.environment())) {
      report = Audit.run(new Mirror(mirror, web), config, sample, terminal.progress());
    }
    if (json) {
      Report.write(report, terminal.out());
    } else {
      print(report);
    }
    return report.passed() ? Cli.FINE : Cli.FAILED_CHECK;
  }

  private void print(AuditReport report) {
    List<Finding> faults =
        Stream.concat(
                report.faults().stream(),
                report.documents().stream().flatMap(document -> document.faults().stream()))
            .toList();
    faults.stream().limit(FAULTS_SHOWN).forEach(fault -> print("failed: ", fault));
    if (faults.size() > FAULTS_SHOWN) {
      terminal.result(
          "... and "
              + Amounts.count(faults.size() - (long) FAULTS_SHOWN, "more fault")
              + ". --json lists them all.");
    }
    report.warnings().forEach(warning -> print("warning: ", warning));
    terminal.result(
        "Checked "
            + Amounts.number(report.documents().size())
            + " of "
            + Amounts.count(report.total(), "document")
            + ": "
            + (!report.passed()
                ? "the mirror FAILED, with " + Amounts.count(faults.size(), "fault") + "."
                : report.total() == 0
                    ? "the mirror is empty."
                    : report.documents().size() < report.total()
                        ? "that sample is whole and authentic."
                        : "all are whole and authentic."));
    long warned =
        report.documents().stream()
            .map(AuditReport.Document::summary)
            .filter(summary -> summary != null && !summary.warnings().isEmpty())
            .count();
    if (warned > 0) {
      terminal.result(
          Amounts.count(warned, "document") + " verified with a warning, which --json gives.");
    }
    if (report.newestBundle() != null) {
      terminal.result(
          "The newest bundle was built on " + Timestamps.date(report.newestBundle()) + ".");
    }
    terminal.result(AuditReport.LIMIT);
  }

  private void print(String label, Finding finding) {
    terminal.result(
        label + finding.path() + ": " + finding.message() + " [" + finding.code() + "].");
  }
}
