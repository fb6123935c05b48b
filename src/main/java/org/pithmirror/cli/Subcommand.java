package org.pithmirror.cli;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.Config;
import org.pithmirror.config.ConfigReader;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.source.Location;
import org.pithmirror.source.Sources;
import picocli.CommandLine.Option;

/** What every command has: a terminal and a config. */
abstract class Subcommand implements Callable<Integer> {
  Terminal terminal;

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

  /** SOURCE_DATE_EPOCH if it is set, and otherwise the clock, in whole seconds. */
  Instant now() {
    String epoch = terminal.environment().getOrDefault("SOURCE_DATE_EPOCH", "").strip();
    require(
        epoch.matches("\\d{0,11}"),
        "SOURCE_DATE_EPOCH is not a number of seconds since 1970. Correct it, or unset it.");
    return Instant.ofEpochSecond(
        epoch.isEmpty() ? Instant.now().getEpochSecond() : Long.parseLong(epoch));
  }

  /** The registry, the peers and our own site, and the other places that the command names. */
  Sources sources(Config config, Location... named) {
    return new Sources(config, null, List.of(named), terminal.environment());
  }

  static void require(boolean condition, String message) {
    if (!condition) {
      throw new CannotRunException(message);
    }
  }
}
