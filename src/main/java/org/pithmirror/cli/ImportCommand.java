package org.pithmirror.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.Config;
import org.pithmirror.exchange.Import;
import org.pithmirror.io.Paths;
import org.pithmirror.update.SourceLog;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Verify and keep the documents in folders, archives and JSON Lines.",
    sortOptions = false)
final class ImportCommand extends Subcommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "A folder, a zip, a tar, JSON or JSON Lines, gzipped or not, or a deposit.")
  List<Path> paths = new ArrayList<>();

  @Option(names = "--input", paramLabel = "DIR", description = "The folder of bundles.")
  @Nullable Path input;

  @Option(names = "--json", description = "Print the report as JSON.")
  boolean json;

  ImportCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    Config config = config().withFlags(input, null, null);
    for (Path path : paths) {
      requireReachable(path);
      require(Files.exists(path), Paths.shown(path) + ": there is no such file or folder.");
    }
    ResultReport report = new ResultReport(terminal, json);
    Import.run(config, paths, terminal.progress(), report, report::say, terminal::warn);
    return report.finish(new SourceLog(), "");
  }
}
