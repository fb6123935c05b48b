package org.pithmirror.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.pithmirror.io.Amounts;
import org.pithmirror.io.Paths;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.Summary;
import org.pithmirror.store.FileResult;
import org.pithmirror.store.InputFiles;
import org.pithmirror.store.Listing;
import org.pithmirror.store.Store;
import org.pithmirror.text.Tex;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Check files or folders, and write nothing.", sortOptions = false)
final class VerifyCommand extends Subcommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "Bundles, records, or folders of them.")
  List<Path> paths = new ArrayList<>();

  @Option(names = "--json", description = "Print the report as JSON.")
  boolean json;

  @Option(names = "--strict", description = "Fail on a warning too, or if there is no document.")
  boolean strict;

  VerifyCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    try (Store store = Store.forAnyFiles(config())) {
      store.scan(Listing.of(paths), Store.Depth.STAMPS, terminal.progress());
      return report(store.files());
    }
  }

  private int report(InputFiles files) {
    InputFiles.Counts input = files.counts();
    long verified = input.verified();
    if (json) {
      Report.write(files, terminal.out());
    } else {
      files.results().forEach(this::print);
      terminal.result(
          Stream.of(FileResult.Status.values())
                  .map(status -> Amounts.number(input.of(status)) + " " + status.id())
                  .collect(Collectors.joining(", "))
              + ", "
              + Amounts.number(input.warned())
              + " warned.");
    }
    if (verified + input.rejected() == 0) {
      terminal.warn("There is no bundle or record here, so nothing was checked.");
    }
    return input.rejected() > 0 || (strict && (input.warned() > 0 || verified == 0))
        ? Cli.FAILED_CHECK
        : Cli.FINE;
  }

  private void print(FileResult result) {
    Summary summary = result.summary();
    if (result.status() == FileResult.Status.VERIFIED && summary != null) {
      line(
          "verified",
          Paths.shown(result.file())
              + ": "
              + summary.number()
              + (summary.kind() == Kind.RECORD ? " (" + Report.unsignedPart(summary) + ")" : ""));
      line("", summary.source().label() + " " + Tex.toUnicode(summary.title()));
    }
    result
        .problems()
        .forEach(
            problem ->
                line(
                    result.isWarned() ? "warning" : result.status().id(),
                    Advice.describe(result, problem)));
  }

  private void line(String label, String text) {
    terminal.result(label + " ".repeat(11 - label.length()) + text);
  }
}
