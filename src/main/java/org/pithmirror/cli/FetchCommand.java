package org.pithmirror.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pithmirror.bibliography.Request;
import org.pithmirror.config.Config;
import org.pithmirror.io.Amounts;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.Paths;
import org.pithmirror.source.Location;
import org.pithmirror.source.Web;
import org.pithmirror.store.Intake;
import org.pithmirror.store.Result;
import org.pithmirror.store.Store;
import org.pithmirror.update.Fetch;
import org.pithmirror.update.MetadataFile;
import org.pithmirror.update.OaiClient;
import org.pithmirror.update.RowFetch;
import org.pithmirror.update.SourceLog;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Download bundles into the input folder.", sortOptions = false)
final class FetchCommand extends FillCommand {
  @Parameters(
      paramLabel = "ID",
      description = "Pith Numbers, short forms, resolver URLs or arXiv ids.")
  List<String> ids = new ArrayList<>();

  @Option(
      names = "--ids",
      paramLabel = "FILE",
      description = "Any text that has them, such as a list, BibTeX or CSV; - is standard input.")
  @Nullable Path list;

  @Option(
      names = "--arxiv",
      paramLabel = "FILE",
      description = "arXiv's metadata: fetch and enrich its papers, within `select`.")
  @Nullable Path metadata;

  @Option(
      names = "--from",
      paramLabel = "URL",
      description = "A mirror to ask instead of the registry.")
  @Nullable Location from;

  @Option(
      names = "--refresh",
      description = "Ask again for what is held: all of it, or the IDs given.")
  boolean refresh;

  FetchCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    ResultReport report = new ResultReport(terminal, json);
    boolean named = !ids.isEmpty() || list != null;
    require(
        named || refresh || metadata != null,
        "Nothing to fetch. Give Pith Numbers or arXiv ids, --ids FILE, --arxiv FILE, or"
            + " --refresh.");
    require(
        metadata == null || !(named || refresh),
        "--arxiv does not go with IDs, --ids or --refresh. Run those by themselves.");
    Config config = config();
    MetadataFile rows = metadata == null ? null : MetadataFile.of(metadata, terminal.in());
    List<Request> requests = new ArrayList<>(ids.stream().map(Request::of).toList());
    if (list != null) {
      requests.addAll(read(list));
    }
    SourceLog sources = new SourceLog();
    try (Intake intake =
            Intake.open(
                config,
                named || rows != null ? Store.Depth.STAMPS : Store.Depth.EVERY_BYTE,
                terminal.progress(),
                terminal::warn,
                store -> {});
        Web web = new Web(config, from == null ? List.of() : from.urls(), terminal.environment())) {
      Fetch fetch =
          new Fetch(
              intake,
              web,
              from,
              OaiClient.fallback(config, web, sources),
              sources,
              terminal.progress());
      if (rows != null) {
        BulkReport results = new BulkReport(report, json);
        results.finish(
            RowFetch.run(rows, intake, fetch, terminal.progress(), results), "outside `select`");
      } else if (!named) {
        fetch.refreshAll(report);
        Troubles.printRejected(intake.store().files(), terminal);
      } else if (refresh) {
        fetch.refresh(requests, report);
      } else {
        fetch.missing(requests, report);
      }
    }
    if (!refresh && report.count(Result.Status.UNCHANGED) > 0) {
      terminal.message(
          "Bundles already held were not asked for. "
              + (rows == null ? "Add" : "Run `fetch` with only")
              + " --refresh to update them.");
    }
    return report.finish(sources, "");
  }

  private List<Request> read(Path file) {
    boolean piped = file.toString().equals("-");
    try {
      List<Request> requests =
          piped
              ? Request.readList("standard input", terminal.in().readAllBytes())
              : Request.readList(file);
      terminal.message(
          "Found "
              + Amounts.count(
                  requests.stream().filter(request -> request.identifier() != null).count(),
                  "identifier")
              + " in "
              + (piped ? "standard input" : Paths.shown(file))
              + ".");
      return requests;
    } catch (IOException e) {
      throw CannotRunException.io("read", file, e);
    }
  }
}
