package org.pithmirror;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pithmirror.testkit.Programs;
import org.pithmirror.testkit.Workspace;

/** The server block in docs/hosts.md, on a real nginx. */
class NginxIT {
  @Test
  void theDocumentedConfigPassesAnAudit(@TempDir Path home) throws Exception {
    Path nginx = Programs.find("nginx");
    Workspace site = new Workspace(home);
    site.fill(3);
    site.build();
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    String block =
        Files.readString(Path.of("docs/hosts.md"))
            .replaceFirst("(?s).*?```nginx\n(.*?)```.*", "$1")
            .replace("listen 80;", "listen 127.0.0.1:" + port + ";")
            .replace("/srv/mirror/out", site.out.toString());
    String scratch =
        Stream.of("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
            .map(name -> name + "_temp_path " + home.resolve(name) + ";")
            .collect(Collectors.joining());
    Path config =
        site.write(
            "nginx.conf",
            "daemon off; master_process off; pid "
                + home.resolve("pid")
                + "; error_log stderr; events {} http { access_log off; "
                + scratch
                + " types { text/html html; application/json json; } "
                + block
                + "}");
    Process server =
        new ProcessBuilder(nginx.toString(), "-c", config.toString())
            .redirectErrorStream(true)
            .redirectOutput(home.resolve("log").toFile())
            .start();
    try {
      while (server.isAlive() && !Files.exists(home.resolve("pid"))) {
        Thread.sleep(10);
      }
      assertThat(server.isAlive()).as(Files.readString(home.resolve("log"))).isTrue();
      String url = "http://127.0.0.1:" + port;
      assertThat(site.run("audit", url).expect(0).out())
          .contains("Checked 3 of 3")
          .doesNotContain("warning");
      for (String path : List.of("/no/such/page", "/.pith-mirror/files-0.txt", "/assets/")) {
        var response = Jsoup.connect(url + path).ignoreHttpErrors(true).execute();
        assertThat(response.statusCode()).isEqualTo(404);
        assertThat(response.body()).contains("Page not found");
      }
    } finally {
      server.destroy();
      server.waitFor();
    }
  }
}
