package org.pithmirror.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.Config;
import org.pithmirror.config.ConfigReader;
import org.pithmirror.files.CannotRunException;
import org.pithmirror.input.Cache;
import picocli.CommandLine.Option;

/** What every command has: a terminal and a config. */
abstract class Subcommand implements java.util.concurrent.Callable<Integer> {
  final Terminal terminal;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "The config file (default: site-config.yaml, if there is one).")
  @Nullable Path configFile;

  Subcommand(Terminal terminal) {
    this.terminal = terminal;
  }

  Config config() {
    return ConfigReader.read(configFile);
  }

  Cache cache(Config config) {
    return new Cache(config.folders().cacheOutsideOutput(), terminal::warn);
  }

  static void require(boolean condition, String message) {
    if (!condition) {
      throw new CannotRunException(message);
    }
  }
}
