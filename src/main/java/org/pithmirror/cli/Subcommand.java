package org.pithmirror.cli;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.Config;
import org.pithmirror.config.ConfigReader;
import org.pithmirror.io.CannotRunException;
import picocli.CommandLine.Option;

/** What every command has: a terminal and a config. */
abstract class Subcommand implements Callable<Integer> {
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
    requireReachable(configFile == null ? Path.of(Config.FILE_NAME) : configFile);
    return ConfigReader.read(configFile);
  }

  /** Java decodes the working folder's name by the locale, and may then find nothing under it. */
  static void requireReachable(Path path) {
    require(
        path.isAbsolute() || System.getProperty("user.dir").indexOf('\uFFFD') < 0,
        "The working folder's name cannot be read in this locale, so Java finds no file in it. Run"
            + " under a UTF-8 locale, such as LC_ALL=C.UTF-8.");
  }

  static void require(boolean condition, String message) {
    if (!condition) {
      throw new CannotRunException(message);
    }
  }
}
