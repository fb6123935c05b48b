package org.pithmirror.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.Config;
import org.pithmirror.input.Cache;
import org.pithmirror.input.InputFolder;
import org.pithmirror.remote.Location;
import org.pithmirror.remote.Web;
import org.pithmirror.remote.fill.Fetch;
import org.pithmirror.remote.fill.Request;
import org.pithmirror.remote.fill.Transfer;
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
      description = "A list of them, one a line; # starts a comment.")
  @Nullable Path list;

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
    long start = System.nanoTime();
    boolean named = !ids.isEmpty() || list != null;
    require(
        named || refresh,
        "Nothing to fetch. Give Pith Numbers or arXiv ids, --ids FILE, or --refresh.");
    Config config = config();
    List<Request> requests = new ArrayList<>(ids.stream().map(Request::of).toList());
    if (list != null) {
      requests.addAll(Request.readList(list));
    }
    Cache cache = cache(config);
    try (InputFolder folder = InputFolder.open(config, cache, terminal.progress());
        Web web = new Web(config, from == null ? List.of() : from.urls(), terminal.environment())) {
      Fetch fetch = new Fetch(config, folder, web, from);
      List<Transfer> transfers =
          !named
              ? fetch.refresh(fetch.allHeld(), cache, terminal.progress())
              : refresh
                  ? fetch.refresh(requests, cache, terminal.progress())
                  : fetch.missing(requests, terminal.progress());
      if (!refresh
          && transfers.stream()
              .anyMatch(transfer -> transfer.status() == Transfer.Status.UNCHANGED)) {
        terminal.message("Bundles already held were not asked for. Add --refresh to update them.");
      }
      return summarise(transfers, "", start);
    }
  }
}
