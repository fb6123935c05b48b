package org.pithmirror.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;
import org.pithmirror.bibliography.Request;
import org.pithmirror.config.Config;
import org.pithmirror.config.Folders;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.DurableFiles;
import org.pithmirror.io.Paths;
import org.pithmirror.io.Release;
import org.pithmirror.journal.KeyStore;
import org.pithmirror.update.RequestList;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Start a mirror: a commented config, an input folder and a journal key.")
final class InitCommand extends Subcommand {
  @Parameters(arity = "0..1", paramLabel = "DIR", description = "Where (default: here).")
  Path folder = Path.of("");

  @Option(
      names = "--papers",
      paramLabel = "FILE",
      description =
          "A list or a bibliography. Its identifiers, and nothing private, go to papers.txt.")
  @Nullable Path papers;

  private int unreadable;

  InitCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    Path config = folder.resolve(configFile == null ? Path.of(Config.FILE_NAME) : configFile);
    requireReachable(config);
    Path input = config.resolveSibling("bundles");
    require(
        !Files.exists(config, LinkOption.NOFOLLOW_LINKS),
        Paths.shown(config)
            + " already exists, and was left as it is. Edit it, or name another folder.");
    Path list = config.resolveSibling("papers.txt");
    require(
        papers == null || !Files.exists(list, LinkOption.NOFOLLOW_LINKS),
        Paths.shown(list)
            + " already exists, and was left as it is. Move it away, or name another folder.");
    byte[] identifiers = papers == null ? null : identifiersIn(papers);
    try {
      if (!Files.isDirectory(input)) {
        Files.createDirectories(input);
      }
      Files.write(
          config,
          Release.resource("org/pithmirror/site-config.yaml"),
          StandardOpenOption.CREATE_NEW);
    } catch (IOException e) {
      throw CannotRunException.io("create", config, e);
    }
    terminal.result("Created " + Paths.shown(config) + " and " + Paths.shown(input) + "/.");
    KeyStore keys = new KeyStore(config.resolveSibling(Folders.KEY), terminal.environment());
    if (!Files.exists(keys.file(), LinkOption.NOFOLLOW_LINKS)) {
      keys.renew();
      terminal.result(
          "Created "
              + Paths.shown(keys.file())
              + ", which signs the journal. Back it up, and keep it secret.");
    }
    String withConfig =
        config.equals(Path.of(Config.FILE_NAME)) ? "" : " --config " + Paths.shown(config);
    if (identifiers != null) {
      DurableFiles.write(list, identifiers);
      terminal.result(
          "Created "
              + Paths.shown(list)
              + ". Now run `update"
              + withConfig
              + "`, and then `build"
              + withConfig
              + "`.");
    } else {
      terminal.result(
          "Put bundles in "
              + Paths.shown(input)
              + "/, or get some with `fetch` or `sync`. Then run `build"
              + withConfig
              + "`.");
    }
    return unreadable > 0 ? Cli.FAILED_CHECK : Cli.FINE;
  }

  private byte[] identifiersIn(Path file) {
    try (RequestList list = new RequestList()) {
      list.read(file).forEach(terminal::message);
      require(list.identifiers() > 0, Paths.shown(file) + " holds no Pith Number or arXiv id.");
      for (Request request : list.all()) {
        if (request.identifier() == null) {
          unreadable++;
          terminal.warn(request.label() + ". It was left out.");
        }
      }
      return list.text(true);
    }
  }
}
