package org.pithmirror.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pithmirror.testkit.Documents.bundle;
import static org.pithmirror.testkit.Documents.bundlePath;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pithmirror.testkit.Jar;
import org.pithmirror.testkit.LoopbackCertificate;
import org.pithmirror.testkit.MockHost;
import org.pithmirror.testkit.RawHost;
import org.pithmirror.testkit.Workspace;

/** In a process of its own, since a JVM reads its trust store once. */
class HttpsIT {
  private LoopbackCertificate certificate;
  private Workspace source;
  private Workspace mine;
  private MockHost host;
  private Jar jar;

  @BeforeEach
  void start(@TempDir Path home) throws Exception {
    source = new Workspace(home.resolve("source"));
    source.fill(3);
    source.build();
    mine = new Workspace(home.resolve("mine"));
    certificate = new LoopbackCertificate(home);
    host = MockHost.secure(source.out, certificate.serverContext());
    jar = new Jar(mine.home, home.resolve("log"));
  }

  @AfterEach
  void stop() {
    host.close();
  }

  @Test
  void aMirrorIsCopiedAndAudited() throws Exception {
    assertThat(jar.run(0, certificate.trustFlags(), "sync", host.url())).contains("3 added");
    assertThat(jar.run(0, certificate.trustFlags(), "audit", host.url()))
        .contains("Checked 3 of 3");
  }

  @Test
  void aCertificateThatIsNotTrustedOrNamesAnotherHostIsRefused() throws Exception {
    assertThat(jar.run(2, "sync", host.url()))
        .contains("certificate is not from an authority that Java trusts")
        .doesNotContain("Exception");
    assertThat(
            jar.run(
                2, certificate.trustFlags(), "sync", host.url().replace("127.0.0.1", "localhost")))
        .contains("certificate is for another host");
    assertThat(host.requests).isEmpty();
    assertThat(mine.input).isEmptyDirectory();
  }

  @Test
  void aHandshakeThatIsCutIsTriedAgain() throws Exception {
    mine.configure("network: {retries: 1}");
    try (RawHost silent = new RawHost("")) {
      assertThat(jar.run(2, "sync", "https://" + silent.address()))
          .contains("the secure connection failed");
      assertThat(silent.connections).hasValue(2);
    }
  }

  @Test
  void aRedirectDownToHttpIsNotFollowed() throws Exception {
    try (MockHost plain = new MockHost(source.out)) {
      String path = bundlePath(bundle(0));
      host.on(path, MockHost.redirect(plain.url() + "/" + path));
      assertThat(jar.run(1, certificate.trustFlags(), "sync", host.url()))
          .contains("from https down to http", "2 added", "1 failed");
      assertThat(plain.requests).isEmpty();
    }
  }
}
