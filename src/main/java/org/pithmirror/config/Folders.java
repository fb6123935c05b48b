package org.pithmirror.config;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.pithmirror.io.Paths;

/**
 * Where things are on this machine.
 *
 * @param config the config file, or where it would be if there is none
 * @param papers the list that {@code update} follows; it may not exist
 */
public record Folders(
    Path config,
    Path input,
    Path output,
    Path templates,
    Path cache,
    Path papers,
    Path journal,
    Path quarantine) {
  public static final String KEY = "mirror.key";

  Folders moved(@Nullable Path newInput, @Nullable Path newOutput) {
    return new Folders(
        config,
        newInput == null ? input : newInput,
        newOutput == null ? output : newOutput,
        templates,
        cache,
        papers,
        journal,
        quarantine);
  }

  /** A cache inside the output would be published, so there a command goes without one. */
  public @Nullable Path cacheOutsideOutput() {
    return Paths.real(cache).startsWith(Paths.real(output)) ? null : cache;
  }

  /** The private key that signs the journal, unless the environment gives one. */
  public Path key() {
    return config.resolveSibling(KEY);
  }

  /** Holds the date on which a scheduled refresh last ran. */
  public Path lastChecked() {
    return config.resolveSibling("last-checked.txt");
  }
}
