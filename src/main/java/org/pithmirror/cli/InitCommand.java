package org.pithmirror.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.pithmirror.config.Config;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.Paths;
import org.pithmirror.io.Release;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Start a mirror: a commented config and an input folder.")
final class InitCommand extends Subcommand {
  @Parameters(arity = "0..1", paramLabel = "DIR", description = "Where (default: here).")
  Path folder = Path.of("");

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
    terminal.result(
        "Put bundles there, or get some with `fetch` or `sync`. Then run `build"
            + (config.equals(Path.of(Config.FILE_NAME)) ? "" : " --config " + Paths.shown(config))
            + "`.");
    return Cli.FINE;
  }
}
