package org.pithmirror.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.pithmirror.json.JsonObject;
import org.pithmirror.protocol.SigningKey;
import org.pithmirror.publish.PreviewServer;
import org.pithmirror.testkit.Documents;
import org.pithmirror.testkit.Showcase;
import org.pithmirror.testkit.Workspace;

/** A built site under a sub-path, and a browser that must log no error but a page's own 404. */
@org.junit.jupiter.api.TestInstance(org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS)
abstract class ServedSite {
  Workspace site;
  Browser browser;
  String base;
  private PreviewServer server;

  abstract void fill() throws IOException;

  @BeforeAll
  void start(@TempDir Path home) throws IOException {
    browser = new Browser();
    site = new Workspace(home);
    site.configure(
        "site: {base_url: 'https://mirror.invalid/sub/path', contact: a@mirror.invalid}\n"
            + "peers: [{name: Peer, base_url: 'https://peer.invalid'}]\n"
            + Documents.REGISTRY.trustedKeysYaml()
            + "  - public_key_b64: "
            + SigningKey.registry().base64());
    Showcase.addTo(site);
    fill();
    site.build();
    server = new PreviewServer(site.out, "/sub/path", 0);
    base = server.url();
  }

  @AfterEach
  void theConsoleIsClean() {
    assertThat(browser.errors())
        .allMatch(
            error ->
                error.contains("status of 404")
                    && !error.matches(".*(/assets/|/search/|favicon).*"));
  }

  @AfterAll
  void stop() {
    if (browser != null) {
      browser.close();
    }
    if (server != null) {
      server.close();
    }
  }

  void open(String path) {
    browser.driver.get(base + path);
  }

  String urlOf(JsonObject document) {
    return base + "pith/" + Documents.id(document) + "/";
  }
}
