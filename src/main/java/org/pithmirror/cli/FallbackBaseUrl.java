package org.pithmirror.cli;

import org.jspecify.annotations.Nullable;
import org.pithmirror.config.BaseUrl;
import org.pithmirror.config.Config;
import picocli.CommandLine.Option;

/** For a workflow, which knows where its host publishes but must not overrule the operator. */
final class FallbackBaseUrl {
  @Option(
      names = "--fallback-base-url",
      paramLabel = "URL",
      description = "Where the site is published, unless site.base_url says otherwise.")
  @Nullable BaseUrl url;

  Config applyTo(Config config) {
    return config.site().publishedAt().isEmpty() ? config.withFlags(null, null, url) : config;
  }
}
