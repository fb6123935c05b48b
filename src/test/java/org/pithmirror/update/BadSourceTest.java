package org.pithmirror.update;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pithmirror.testkit.Documents.LATE;
import static org.pithmirror.testkit.Documents.REGISTRY;
import static org.pithmirror.testkit.Documents.STRANGER;
import static org.pithmirror.testkit.Documents.bundlePath;
import static org.pithmirror.testkit.Documents.id;
import static org.pithmirror.testkit.Documents.newer;
import static org.pithmirror.testkit.Documents.paper;
import static org.pithmirror.testkit.Documents.tampered;
import static org.pithmirror.testkit.MockHost.answer;
import static org.pithmirror.testkit.MockHost.cutConnection;
import static org.pithmirror.testkit.MockHost.redirect;
import static org.pithmirror.testkit.MockHost.stream;

import com.sun.net.httpserver.HttpHandler;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.pithmirror.json.JsonWriter;

class BadSourceTest extends FillFixture {
  private HttpHandler fault(String name) throws IOException {
    return switch (name) {
      case "tampered" -> answer(200, tampered(hosted(0)));
      case "forged" -> answer(200, STRANGER.bundle(paper(0), LATE, host.url()));
      case "another record's" -> answer(200, hosted(9));
      case "a record for a bundle" -> answer(200, REGISTRY.record(paper(0)));
      case "login page" -> answer(200, "<html>Sign in</html>");
      case "cut connection" -> cutConnection();
      case "endless body" -> stream(1 << 20, 0);
      case "gzip bomb" -> answer(200, gzip(new byte[40 << 20]), "Content-Encoding", "gzip");
      case "stall" -> stream(1, 60_000);
      case "redirect loop" -> redirect("/" + bundlePath(hosted(0)));
      case "redirect to a file" -> redirect("file:///etc/passwd");
      case "redirect to an unnamed host" ->
          redirect(host.url().replace("127.0.0.1", "localhost") + "/unnamed");
      default -> answer(429, "<html>", "Retry-After", "0");
    };
  }

  private static byte[] gzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    }
    return packed.toByteArray();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          tampered | bundle_digest_mismatch
          forged | untrusted_bundle_signature
          another record's | not asked for
          a record for a bundle | not asked for
          login page | html_page
          cut connection | connection was cut
          endless body | over 4 MiB
          gzip bomb | over 4 MiB
          stall | timed out
          redirect loop | in a loop
          redirect to a file | not a plain http(s) address
          redirect to an unnamed host | did not name
          always busy | HTTP 429
          """)
  void nothingBadReachesTheInputAndTheRestArrives(String name, String cause) throws IOException {
    if (name.equals("stall")) {
      // Only here, as a short timeout could fail a good request on a busy machine.
      mine.configure("registry: " + host.url() + "\nnetwork: {retries: 1, timeout: 2}");
    }
    host.on(bundlePath(hosted(0)), fault(name));
    assertThat(mine.run("fetch", id(hosted(0)), id(hosted(1))).expect(1).out())
        .contains("failed: " + id(hosted(0)), cause, "1 added", "1 failed");
    assertHeld(hosted(1));
    assertThat(mine.run("sync", host.url()).expect(1).out())
        .contains("failed: " + bundlePath(hosted(0)), cause);
    assertHeld(hosted(1), hosted(2), hosted(3));
    assertThat(host.requests).doesNotContain("unnamed");

    host.behave();
    mine.run("sync", host.url()).expect(0);
    assertThat(host.documentRequests()).containsExactly(bundlePath(hosted(0)));
  }

  @Test
  void aTrickleMeetsTheLimitOnTheWholeRequest() throws IOException {
    mine.configure("registry: " + host.url() + "\nnetwork: {retries: 0, timeout: 0.3}");
    host.on("pith/", stream(1, 50));
    assertThat(mine.run("fetch", id(hosted(0))).expect(1).out()).contains("timed out");
    assertHeld();
  }

  @ParameterizedTest
  @ValueSource(ints = {429, 503})
  void aBusyHostIsLeftAloneForAsLongAsItAsks(int status) throws IOException {
    List<Long> times = new CopyOnWriteArrayList<>();
    host.on(
        "pith/",
        exchange -> {
          times.add(System.nanoTime());
          assertThat(exchange.getRequestHeaders().getFirst("User-Agent"))
              .startsWith("pith-mirror/");
          assertThat(exchange.getRequestHeaders().getFirst("Accept-Encoding")).contains("gzip");
          (times.size() == 1
                  ? answer(status, "<html>", "Retry-After", "1")
                  : answer(200, gzip(JsonWriter.compact(hosted(0))), "Content-Encoding", "gzip"))
              .handle(exchange);
        });
    mine.run("fetch", id(hosted(0))).expect(0);
    assertHeld(hosted(0));
    assertThat(Duration.ofNanos(times.get(1) - times.get(0)))
        .isGreaterThanOrEqualTo(Duration.ofSeconds(1));
  }

  @Test
  void aHostThatAsksForADayIsNotAskedAgain() throws IOException {
    mine.configure("registry: " + host.url() + "\nnetwork: {connections: 1}");
    host.on(
        "pith/",
        answer(
            429,
            "",
            "Retry-After",
            DateTimeFormatter.RFC_1123_DATE_TIME.format(
                Instant.parse("2099-01-15T00:00:00Z").atOffset(ZoneOffset.UTC))));
    assertThat(mine.run("fetch", id(hosted(0)), id(hosted(1))).expect(1).out())
        .contains("left alone", "2 failed");
    assertThat(host.requests).hasSize(1);
  }

  @Test
  void anOlderBundleNeverReplacesANewerOneWhereverItLies() throws IOException {
    mine.put("old.json", hosted(0));
    mine.put("deep/saved.txt", newer(hosted(0)));
    assertThat(mine.run("fetch", "--refresh").expect(0).out()).contains("older bundle");

    source.put("0.json", REGISTRY.sign(hosted(0).with("built_at", "2027-01-01T00:00:00Z")));
    source.build();
    host.on(bundlePath(hosted(0)), answer(200, hosted(0)));
    assertThat(mine.run("sync", host.url()).expect(1).out()).contains("lists a newer bundle than");
    assertHeld(hosted(0), newer(hosted(0)), hosted(1), hosted(2), hosted(3));
  }
}
