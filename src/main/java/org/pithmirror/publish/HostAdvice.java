package org.pithmirror.publish;

import java.util.ArrayList;
import java.util.List;
import org.pithmirror.config.BaseUrl;
import org.pithmirror.config.Host;
import org.pithmirror.config.SiteSettings;
import org.pithmirror.config.UpdateSettings;
import org.pithmirror.io.Amounts;

/**
 * Warnings about where the site is going. None of them is about a document, so none fails a strict
 * build.
 */
public final class HostAdvice {
  private static final double WARN_FROM = 0.8;
  private static final long GITHUB_BYTES = 1_000_000_000;
  private static final long CLOUDFLARE_FREE_FILES = 20_000;

  private static final long CLOUDFLARE_FILE_BYTES = 25 << 20;

  private HostAdvice() {}

  public static List<String> onBaseUrl(SiteSettings site) {
    return site.publishedAt()
        .map(HostAdvice::onBaseUrl)
        .orElse(
            List.of(
                "The mirror has no address yet, so its links are relative, it has no sitemap, and"
                    + " its manifest and hints leave it out. Set site.base_url or --base-url"
                    + " before you publish."));
  }

  private static List<String> onBaseUrl(BaseUrl base) {
    return base.path().isEmpty()
        ? List.of()
        : List.of(
            "Under the sub-path "
                + base.path()
                + ", programs will not find .well-known and robots.txt at the root of the host. The"
                + " mirror works; a custom domain or a user site mends this.");
  }

  /** A limit that the operator has set stands in for the host's. */
  static List<String> onSize(SiteSettings site, UpdateSettings limits, SiteSize size) {
    List<String> warnings = new ArrayList<>();
    String remedies =
        " To shrink it, "
            + (site.files() == SiteSettings.FileSet.FULL
                ? "set `files: core`, or "
                : "keep `files: core` and ")
            + "choose categories and years with `select`.";
    long ownBytes = Math.round(limits.maxMegabytes() * 1e6);
    long mostBytes =
        ownBytes > 0 ? ownBytes : site.host() == Host.GITHUB_PAGES ? GITHUB_BYTES : Long.MAX_VALUE;
    if (size.bytes() >= WARN_FROM * mostBytes) {
      warnings.add(
          "The site is "
              + Amounts.bytes(size.bytes())
              + ", "
              + percent(size.bytes(), mostBytes)
              + (ownBytes > 0
                  ? " of `update.max_megabytes`."
                  : " of the 1 GB that GitHub Pages allows.")
              + remedies);
    }
    long mostFiles =
        limits.maxFiles() > 0
            ? limits.maxFiles()
            : site.host() == Host.CLOUDFLARE ? CLOUDFLARE_FREE_FILES : Long.MAX_VALUE;
    if (size.files() >= WARN_FROM * mostFiles) {
      warnings.add(
          "The site has "
              + Amounts.count(size.files(), "file")
              + ", "
              + percent(size.files(), mostFiles)
              + (limits.maxFiles() > 0
                  ? " of `update.max_files`."
                  : " of the 20,000 that Cloudflare Pages allows free. On a paid plan, set"
                      + " `update.max_files: 100000` and PAGES_WRANGLER_MAJOR_VERSION=4. Upload"
                      + " it with Wrangler: the dashboard takes only 1,000.")
              + remedies);
    }
    if (site.host() == Host.CLOUDFLARE && size.largestFile() >= WARN_FROM * CLOUDFLARE_FILE_BYTES) {
      warnings.add(
          "The largest file is "
              + Amounts.bytes(size.largestFile())
              + ", "
              + percent(size.largestFile(), CLOUDFLARE_FILE_BYTES)
              + " of the 25 MiB that Cloudflare Pages allows. Look for it among your assets.");
    }
    return warnings;
  }

  private static String percent(long used, long limit) {
    return 100 * used / limit + "%";
  }
}
