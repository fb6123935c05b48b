package org.pithmirror.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.BaseUrl;
import org.pithmirror.config.Config;
import org.pithmirror.io.Amounts;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.Paths;
import org.pithmirror.publish.Build;
import org.pithmirror.publish.SiteFolder;
import org.pithmirror.source.LiveSite;
import org.pithmirror.source.Location;
import org.pithmirror.source.Mirror;
import org.pithmirror.source.Web;
import org.pithmirror.store.Deployed;
import org.pithmirror.store.InputFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Check the input and update the site (the default).", sortOptions = false)
final class BuildCommand extends Subcommand implements Build.Listener {
  @Option(names = "--input", paramLabel = "DIR", description = "The folder of bundles.")
  @Nullable Path input;

  @Option(names = "--output", paramLabel = "DIR", description = "The folder of the site.")
  @Nullable Path output;

  @Option(
      names = "--base-url",
      paramLabel = "URL",
      description = "Where the site will be published.")
  @Nullable BaseUrl baseUrl;

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Write each file's verdict there, as JSON.")
  @Nullable Path report;

  @Option(
      names = "--strict",
      description = "Change nothing if a document is rejected or has a warning.")
  boolean strict;

  @Option(
      names = "--allow-mass-removal",
      description = "Go on even if most or all records would be removed.")
  boolean allowMassRemoval;

  @Option(
      names = "--live",
      paramLabel = "URL",
      description =
          "The deployed site: guard it against mass removal, and keep from it what a rejected file"
              + " held.")
  @Nullable Location live;

  @Option(names = "--quick", description = "Trust that nothing else has touched the output.")
  boolean quick;

  @picocli.CommandLine.Mixin FallbackBaseUrl fallback = new FallbackBaseUrl();

  BuildCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    long start = System.nanoTime();
    Config config = fallback.applyTo(config()).withFlags(input, output, baseUrl);
    Build.Result result = live == null ? build(config, null) : buildBeside(live, config);
    summarise(config, result, Duration.ofNanos(System.nanoTime() - start));
    return result.change() == null || result.input().rejected() > 0 || result.journalIsBroken()
        ? Cli.FAILED_CHECK
        : Cli.FINE;
  }

  @Override
  public void checked(InputFiles checked) {
    Troubles.print(checked, terminal);
    if (report == null) {
      return;
    }
    try {
      if (!Files.isDirectory(Paths.parent(report))) {
        Files.createDirectories(Paths.parent(report));
      }
      try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(report))) {
        Report.write(checked, out);
        if (out.checkError()) {
          throw new IOException("the write failed, perhaps for want of space");
        }
      }
    } catch (IOException e) {
      throw CannotRunException.io("write", report, e);
    }
  }

  @Override
  public void warn(String message) {
    terminal.warn(message);
  }

  private Build.Result buildBeside(Location deployed, Config config) {
    try (Web web = new Web(config, deployed.urls(), terminal.environment());
        LiveSite site =
            new LiveSite(
                new Mirror(deployed, web), config.network().connections(), terminal::warn)) {
      return build(config, site);
    }
  }

  private Build.Result build(Config config, @Nullable Deployed deployed) {
    return new Build(
            config,
            new Build.Options(strict, allowMassRemoval, quick, deployed),
            this,
            terminal.progress())
        .run();
  }

  private void summarise(Config config, Build.Result result, Duration time) {
    InputFiles.Counts checked = result.input();
    long superseded = checked.superseded();
    String counts =
        Amounts.number(checked.rejected())
            + " rejected, "
            + Amounts.number(checked.warned())
            + " warned, "
            + Amounts.number(checked.skipped())
            + " skipped"
            + (superseded > 0 ? ", " + Amounts.number(superseded) + " superseded" : "");
    SiteFolder.Change change = result.change();
    if (change == null) {
      terminal.result("Nothing was changed, because of --strict: " + counts + ".");
      return;
    }

    terminal.result(Amounts.count(result.records(), "record") + " published, " + counts + ".");
    if (result.kept() > 0) {
      terminal.result(
          "Kept "
              + Amounts.count(result.kept(), "published document")
              + " that the input lacks or has only in an older form, because a rejected file may be"
              + " the cause.");
    }
    if (result.records() == 0) {
      terminal.result(
          "Put bundles in "
              + Paths.shown(config.folders().input())
              + ", or get some with `fetch` or `sync`, and build again.");
    }
    terminal.result(
        Amounts.bytes(change.size().bytes())
            + " in "
            + Amounts.count(change.size().files(), "file")
            + " ("
            + Amounts.number(change.written())
            + " written, "
            + Amounts.number(change.removed())
            + " removed) in "
            + Amounts.time(time)
            + ".");
    terminal.result(
        "The site is in "
            + config.folders().output().toAbsolutePath().normalize()
            + ". Preview it with `serve`.");
  }
}
