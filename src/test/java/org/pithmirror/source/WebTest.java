package org.pithmirror.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.pithmirror.cli.Main;
import org.pithmirror.config.ConfigReader;
import org.pithmirror.protocol.Verifier;
import org.pithmirror.testkit.Child;
import org.pithmirror.testkit.Documents;
import org.pithmirror.testkit.Jar;
import org.pithmirror.testkit.MockHost;
import org.pithmirror.testkit.Workspace;

class WebTest {
  @TempDir Path home;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          120 | 120
          Sun, 06 Nov 2033 08:49:37 GMT | 37
          Sunday, 06-Nov-33 08:49:37 GMT | 37
          Sun Nov  6 08:49:37 2033 | 37
          Wed Nov 16 08:49:00 2033 | 864000
          Sat Nov  5 08:49:37 2033 | 0
          soon | 0
          '' | 0
          """)
  void retryAfterIsReadInEveryForm(String header, long seconds) {
    assertThat(RetryAfter.delay(header, Instant.parse("2033-11-06T08:49:00Z"))).hasSeconds(seconds);
  }

  @ParameterizedTest
  @CsvSource({
    "127.0.0.0/8, 127.9.0.1, true",
    "127.0.0.0/25, 127.0.0.127, true",
    "127.0.0.0/25, 127.0.0.128, false",
    "0.0.0.0/0, 127.0.0.1, true",
    "127.0.0.1/33, 127.0.0.1, false",
    "::/64, [::1], true",
    "::2/127, [::1], false",
    "::/0, 127.0.0.1, false",
    "127.0.0.0/8, localhost, false",
    "localhost/8, 127.0.0.1, false"
  })
  void noProxyTakesRanges(String range, String host, boolean direct) {
    Proxies proxies =
        new Proxies(Map.of("http_proxy", "127.0.0.1:1", "no_proxy", "a.invalid," + range));
    assertThat(proxies.proxyFor(URI.create("http://" + host + "/")).isEmpty()).isEqualTo(direct);
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 256 * 1024, 256 * 1024 + 1, 1_000_000})
  void aBodyIsKeptWholeUpToItsLimit(int limit) throws IOException {
    byte[] bytes = new byte[limit + 1];
    new Random(1).nextBytes(bytes);
    assertThat(AnswerBodies.read(new ByteArrayInputStream(bytes), limit)).isEmpty();
    assertThat(AnswerBodies.read(new ByteArrayInputStream(bytes, 0, limit), limit))
        .contains(Arrays.copyOf(bytes, limit));
  }

  @Test
  void theConfigNamesArxivAndTheSiteButNotTheDefaultAddress() throws Exception {
    try (MockHost host = new MockHost(home)) {
      URI address = URI.create(host.url().replace("127.0.0.1", "localhost") + "/oai");
      for (String yaml : List.of("arxiv: " + address, "site: {base_url: '" + address + "'}")) {
        try (Web web = webFor(yaml)) {
          assertThat(web.get(address, 100).status()).isEqualTo(404);
        }
      }
      try (Web web = webFor("")) {
        assertThatThrownBy(() -> web.get(address, 100)).hasMessageContaining("did not name");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {Verifier.MAX_BYTES, 18_000_000})
  void manySmallAnswersThatUnpackToMuchDoNotEndARunInASmallHeap(int size) throws Exception {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(("[" + "[0],".repeat(size / 4 - 1) + "0]").getBytes(UTF_8));
    }
    try (MockHost host = new MockHost(home)) {
      host.on("pith/", MockHost.answer(200, packed.toByteArray(), "Content-Encoding", "gzip"));
      new Workspace(home)
          .configure("registry: " + host.url() + "\nnetwork: {connections: 16, rate: 1000}");
      List<String> command =
          new ArrayList<>(
              List.of(
                  Jar.JAVA,
                  "-Xmx96m",
                  "-cp",
                  System.getProperty("java.class.path"),
                  Main.class.getName(),
                  "fetch"));
      IntStream.range(0, 32).forEach(n -> command.add(Documents.id(Documents.bundle(n))));
      assertThat(Child.run(home, 1, command)).contains("32 failed");
    }
  }

  private Web webFor(String yaml) throws IOException {
    return new Web(
        ConfigReader.read(Files.writeString(home.resolve("c.yaml"), yaml)),
        List.of(),
        Map.of(),
        new Deadline());
  }
}
