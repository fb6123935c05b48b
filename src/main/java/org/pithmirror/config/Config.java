package org.pithmirror.config;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pithmirror.protocol.SigningKey;

/** All settings, with defaults filled in. */
public record Config(
    SiteSettings site,
    Folders folders,
    List<SigningKey> trustedKeys,
    Selection selection,
    NetworkSettings network) {
  public static final String FILE_NAME = "site-config.yaml";

  /** Flags win over the file. */
  public Config withFlags(@Nullable Path input, @Nullable Path output, @Nullable BaseUrl baseUrl) {
    Folders moved =
        new Folders(
            folders.config(),
            input == null ? folders.input() : input,
            output == null ? folders.output() : output,
            folders.templates(),
            folders.cache());
    return new Config(
        baseUrl == null ? site : site.withBaseUrl(baseUrl), moved, trustedKeys, selection, network);
  }
}
