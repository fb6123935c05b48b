package org.pithmirror.publish;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.pithmirror.config.BaseUrl;
import org.pithmirror.config.Host;
import org.pithmirror.config.SiteSettings;
import org.pithmirror.config.UpdateSettings;

class HostAdviceTest {
  private static SiteSettings settings(Host host, String... address) {
    return new SiteSettings(
        "",
        Stream.of(address).findFirst().map(BaseUrl::parse),
        "",
        "",
        "",
        SiteSettings.Links.FOLDERS,
        SiteSettings.Canonical.REGISTRY,
        SiteSettings.FileSet.FULL,
        host,
        BaseUrl.REGISTRY,
        List.of());
  }

  private static List<String> advice(Host host, long files, long bytes, long largest) {
    return HostAdvice.onSize(
        settings(host), new UpdateSettings(240, 0, 0), new SiteSize(files, bytes, largest));
  }

  @Test
  void limitsWarnFromFourFifths() {
    assertThat(advice(Host.GITHUB_PAGES, 99_999, 799_999_999, 0)).isEmpty();
    assertThat(advice(Host.GITHUB_PAGES, 1, 800_000_000, 0))
        .singleElement()
        .asString()
        .contains("80% of the 1 GB", "files: core", "select");
    assertThat(advice(Host.CLOUDFLARE, 15_999, 5_000_000_000L, 0)).isEmpty();
    assertThat(advice(Host.CLOUDFLARE, 16_000, 0, 0))
        .singleElement()
        .asString()
        .contains("80% of the 20,000");
    assertThat(advice(Host.CLOUDFLARE, 1, 0, 20 << 20))
        .singleElement()
        .asString()
        .contains("25 MiB");
    assertThat(advice(Host.GENERIC, 1 << 30, 1L << 40, 1 << 30)).isEmpty();
  }

  @Test
  void onlyAPublicRootUrlNeedsNoWarning() {
    assertThat(HostAdvice.onBaseUrl(settings(Host.GENERIC, "https://m.invalid/"))).isEmpty();
    assertThat(HostAdvice.onBaseUrl(settings(Host.GENERIC, "https://m.invalid/sub")))
        .singleElement()
        .asString()
        .contains(".well-known");
    assertThat(HostAdvice.onBaseUrl(settings(Host.GENERIC)))
        .singleElement()
        .asString()
        .contains("site.base_url");
  }

  @Test
  void theOperatorsOwnLimitsStandInForTheHosts() {
    UpdateSettings paid = new UpdateSettings(240, 2000, 100_000);
    assertThat(
            HostAdvice.onSize(
                settings(Host.CLOUDFLARE), paid, new SiteSize(79_999, 1_599_999_999, 0)))
        .isEmpty();
    assertThat(
            HostAdvice.onSize(settings(Host.GENERIC), paid, new SiteSize(80_000, 1_600_000_000, 0)))
        .hasSize(2)
        .allMatch(warning -> warning.contains("80% of `update.max_"));
  }
}
