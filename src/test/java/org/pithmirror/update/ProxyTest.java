package org.pithmirror.update;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pithmirror.testkit.Documents.bundlePath;
import static org.pithmirror.testkit.Documents.id;
import static org.pithmirror.testkit.MockHost.answer;
import static org.pithmirror.testkit.MockHost.redirect;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.pithmirror.testkit.MockHost;
import org.pithmirror.testkit.RawHost;

class ProxyTest extends FillFixture {
  @Test
  void theUsualProxySettingsApply() throws IOException {
    try (MockHost proxy = new MockHost(source.out)) {
      mine.run(Map.of("HTTP_PROXY", proxy.url()), "fetch", id(hosted(0))).expect(0);
      mine.run(
              Map.of("http_proxy", proxy.url(), "no_proxy", "other.invalid, 127.0.0.1"),
              "fetch",
              id(hosted(1)))
          .expect(0);
      assertThat(proxy.requests).containsExactly(bundlePath(hosted(0)));
      assertThat(host.requests).containsExactly(bundlePath(hosted(1)));
      proxy.on("pith/", redirect(host.url().replace("127.0.0.1", "localhost") + "/unnamed"));
      assertThat(
              mine.run(Map.of("http_proxy", proxy.url()), "fetch", id(hosted(2))).expect(1).out())
          .contains("did not name");
    }
  }

  /** Taken for the host's answer, a 404 would pass for a first deploy and lift the guard. */
  @ParameterizedTest
  @ValueSource(ints = {302, 403, 404, 407, 503})
  void aRefusedTunnelIsNotTheHostsAnswer(int status) throws IOException {
    String site = host.url().replace("http:", "https:");
    try (RawHost proxy =
        new RawHost(
            "HTTP/1.1 " + status + " No\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")) {
      assertThat(
              mine.run(Map.of("https_proxy", proxy.address()), "build", "--live", site)
                  .expect(2)
                  .err())
          .contains("the proxy " + proxy.address(), "HTTP " + status);
    }
    assertThat(mine.out).doesNotExist();
  }

  @Test
  void aProxyThatIsDownOrWantsAPasswordIsNamedWithoutThePassword() throws IOException {
    String address;
    try (MockHost proxy = new MockHost(source.out)) {
      address = proxy.url().replace("http://", "");
      proxy.on("", answer(407, "", "Proxy-Authenticate", "Basic realm=\"x\""));
      assertThat(syncThrough(address))
          .contains("the proxy " + address, "user name and password")
          .doesNotContain("s3cret");
    }
    assertThat(syncThrough(address))
        .contains("the proxy " + address + " cannot be reached")
        .doesNotContain("s3cret");
  }

  private String syncThrough(String address) {
    return mine.run(Map.of("http_proxy", "http://me:s3cret@" + address), "sync", host.url())
        .expect(2)
        .err();
  }
}
