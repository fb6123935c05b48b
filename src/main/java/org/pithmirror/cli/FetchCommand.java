package org.pithmirror.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pithmirror.arxiv.MetadataFile;
import org.pithmirror.arxiv.OaiClient;
import org.pithmirror.arxiv.RowFetch;
import org.pithmirror.config.Config;
import org.pithmirror.files.CannotRunException;
import org.pithmirror.files.Paths;
import org.pithmirror.holdings.Intake;
import org.pithmirror.holdings.Library;
import org.pithmirror.holdings.Transfer;
import org.pithmirror.remote.Location;
import org.pithmirror.remote.Web;
import org.pithmirror.remote.fill.Fetch;
import org.pithmirror.remote.fill.Request;
import org.pithmirror.remote.fill.SourceLog;
import org.pithmirror.run.Amounts;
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
    TransferReport report = new TransferReport(terminal, json);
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
                named || rows != null ? Library.Depth.STAMPS : Library.Depth.EVERY_BYTE,
                terminal.progress(),
                terminal::warn,
                library -> {});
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
        Troubles.printRejected(intake.library().files(), terminal);
      } else if (refresh) {
        fetch.refresh(requests, report);
      } else {
        fetch.missing(requests, report);
      }
    }
    if (!refresh && report.count(Transfer.Status.UNCHANGED) > 0) {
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
