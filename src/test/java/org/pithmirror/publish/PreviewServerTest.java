package org.pithmirror.publish;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pithmirror.testkit.Workspace;

class PreviewServerTest {
  /** Writes the request by hand, since a client would tidy the path first. */
  private static String request(PreviewServer server, String path) throws IOException {
    try (Socket socket =
        new Socket(InetAddress.getLoopbackAddress(), URI.create(server.url()).getPort())) {
      socket.getOutputStream().write(("GET " + path + " HTTP/1.0\r\n\r\n").getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  @Test
  void servesAsGithubPagesDoesAndNothingOutsideTheOutput(@TempDir Path home) throws IOException {
    Workspace site = new Workspace(home);
    site.build();
    Files.createSymbolicLink(site.out.resolve("link"), home);
    try (PreviewServer server = new PreviewServer(site.out, "/sub", 0)) {
      assertThat(request(server, "/sub/")).contains(" 200 ", "text/html; charset=utf-8");
      assertThat(request(server, "/sub/.well-known/pith/inventory.json"))
          .contains(" 200 ", "application/json", "origin: *");
      assertThat(request(server, "/sub/search?q=a"))
          .contains(" 301 ", "Location: /sub/search/?q=a");
      assertThat(request(server, "/sub")).contains(" 301 ", "Location: /sub/");
      for (String path :
          List.of(
              "/sub/a/b/c",
              "/sub/ABOUT/",
              "/about/",
              "/sub/assets/",
              "/sub/../site-config.yaml",
              "/sub/%2e%2e/site-config.yaml",
              "/sub/link/site-config.yaml",
              "/sub/" + site.config(),
              "/sub/%00")) {
        assertThat(request(server, path)).as(path).contains(" 404 ", "Page not found");
      }
      assertThat(
              site.run("serve", "--port", Integer.toString(URI.create(server.url()).getPort()))
                  .expect(2)
                  .err())
          .contains("Choose another with --port");
    }
  }
}
