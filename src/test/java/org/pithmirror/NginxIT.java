package org.pithmirror;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jsoup.Connection;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pithmirror.cli.Run;
import org.pithmirror.testkit.Documents;
import org.pithmirror.testkit.Manual;
import org.pithmirror.testkit.MockHost;
import org.pithmirror.testkit.Programs;
import org.pithmirror.testkit.RunningMirror;
import org.pithmirror.testkit.Shell;

/**
 * The server recipe of {@code docs/publish.md}, on a real nginx. Only its folder and its host's
 * address are replaced.
 */
class NginxIT {
  @TempDir Path home;
  private Manual recipe;
  private RunningMirror mirror;
  private Shell shell;
  private Process nginx;
  private String host;

  @BeforeEach
  void followTheRecipe() throws Exception {
    recipe = Manual.page("publish");
    mirror = new RunningMirror(home, 3);
    shell = new Shell(home);
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      host = "127.0.0.1:" + free.getLocalPort();
    }
    configure("");
    mirror.home.write("night.sh", here(recipe.section("Every night").example("sh")));
    Files.copy(Path.of("target/pith-mirror.jar"), mirror.home.home.resolve("pith-mirror.jar"));
  }

  @AfterEach
  void stop() throws InterruptedException {
    mirror.close();
    if (nginx != null) {
      nginx.destroy();
      nginx.waitFor();
    }
  }

  @Test
  void goodNightsAreSilentAndTheSiteIsServedUnderItsSubPath() throws Exception {
    // The script must set a locale for this folder, whose name is not ASCII.
    shell.run("n=$(printf 'biblioth\\303\\250que') && mv mirror $n && ln -s $n mirror").expect(0);
    startNginx(here(recipe.section("nginx").example("nginx")));

    assertThat(cron().expect(0).out()).isEmpty();
    mirror.offer(1, Documents.newer(mirror.bundle(1)));
    assertThat(cron().expect(0).out()).isEmpty();

    assertServed("/mirror");
    assertThat(get("/mirror").url()).hasPath("/mirror/");
    assertThat(get("/mirror/status.json").body()).contains("\"outcome\":\"ok\"");
    assertThat(get("/mirror/" + Documents.bundlePath(mirror.bundle(1))).body())
        .contains("timestamp_anchor");
  }

  @Test
  void theSameLinesServeAMirrorAtTheRoot() throws Exception {
    String lines = recipe.section("nginx").example("nginx");
    startNginx(here(lines.substring(lines.indexOf('\n')).replace(" /mirror/", " /")));
    mirror.run("update").expect(0);
    mirror.run("build", "--base-url", "http://" + host).expect(0);
    assertServed("");
  }

  @Test
  void aBadNightSpeaksAndFailsAndStillBuildsTheSite() throws Exception {
    startNginx(here(recipe.section("nginx").example("nginx")));
    firstNight();
    mirror.registryHost.on("", MockHost.answer(500, "Down"));
    configure("exclude: [" + Documents.id(mirror.bundle(0)) + "]");

    assertThat(cron().expect(1).out()).contains("HTTP 500");

    assertThat(get("/mirror/status.json").body()).contains("\"outcome\":\"failed\"");
    assertThat(get("/mirror/" + Documents.bundlePath(mirror.bundle(0))).statusCode())
        .isEqualTo(404);
    assertThat(get("/mirror/" + Documents.bundlePath(mirror.bundle(1))).statusCode())
        .isEqualTo(200);
  }

  @Test
  void theBackupRestoresTheMirrorAndTheJarCanBeReplaced() throws Exception {
    startNginx(here(recipe.section("nginx").example("nginx")));
    mirror.home.write("templates/pages/policy.md", "# Our policy");
    firstNight();
    byte[] firstEntry = Files.readAllBytes(mirror.entry(1));
    List<String> backup = recipe.section("Back it up").examples("sh");
    shell.run(here(backup.get(0))).expect(0);

    shell.run("cp mirror/pith-mirror.jar . && rm -r mirror && mkdir mirror").expect(0);
    assertThat(shell.run("set -e\n" + here(backup.get(1))).expect(0).out()).isEmpty();
    assertThat(
            shell
                .run("set -e\n" + here(recipe.section("Replace the jar").example("sh")))
                .expect(0)
                .out())
        .isEmpty();

    assertServed("/mirror");
    assertThat(get("/mirror/policy/").body()).contains("Our policy");
    assertThat(mirror.entry(1)).hasBinaryContent(firstEntry);
    assertThat(mirror.entry(3)).exists();
  }

  private void assertServed(String subPath) throws IOException {
    String key = mirror.publicKey().toString();
    assertThat(
            mirror.registry.run("audit", "http://" + host + subPath, "--key", key).expect(0).out())
        .contains("Checked 3 of 3")
        .doesNotContain("warning");
    for (String path :
        List.of(
            "/no/such/page",
            "/none.json",
            "/.pith-mirror/files-0.txt",
            "/assets/",
            "/mirror.key")) {
      Connection.Response response = get(subPath + path);
      assertThat(response.statusCode()).as(path).isEqualTo(404);
      assertThat(response.body()).as(path).contains("Page not found");
    }
  }

  /** In this process, which is quicker. */
  private void firstNight() {
    mirror.home.run("update").expect(0);
    mirror.home.build();
  }

  /** What follows the five fields of the time. */
  private Run cron() throws Exception {
    List<String> table = recipe.section("Every night").example("crontab").lines().toList();
    return shell.run(here(table.get(table.size() - 1).split(" ", 6)[5]));
  }

  private void configure(String more) throws IOException {
    mirror.home.configure(
        here(recipe.section("On your own server").example("yaml"))
            + "registry: %s\nnetwork: {retries: 0, rate: 1000}\n%s"
                .formatted(mirror.registryHost.url(), more));
  }

  private String here(String text) {
    return text.replace("/srv/mirror", mirror.home.home.toString())
        .replace("https://library.example.org", "http://" + host);
  }

  private Connection.Response get(String path) throws IOException {
    return Jsoup.connect("http://" + host + path)
        .ignoreHttpErrors(true)
        .ignoreContentType(true)
        .execute();
  }

  /** In a server that has the common rule against every path with a dot. */
  private void startNginx(String lines) throws Exception {
    String scratch =
        Stream.of("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
            .map(name -> name + "_temp_path " + home.resolve(name) + ";")
            .collect(Collectors.joining());
    Path pid = home.resolve("pid");
    Path log = home.resolve("nginx.log");
    Path config =
        Files.writeString(
            home.resolve("nginx.conf"),
            """
            daemon off; master_process off; pid %s; error_log stderr; events {}
            http {
              access_log off; %s
              types { text/html html; application/json json; }
              server { listen %s; location ~ /\\. { deny all; } %s }
            }
            """
                .formatted(pid, scratch, host, lines));
    nginx =
        new ProcessBuilder(Programs.find("nginx").toString(), "-c", config.toString())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    while (nginx.isAlive() && !Files.exists(pid)) {
      Thread.sleep(10);
    }
    assertThat(nginx.isAlive()).as(Files.readString(log)).isTrue();
  }
}
