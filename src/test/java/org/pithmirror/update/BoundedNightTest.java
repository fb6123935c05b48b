package org.pithmirror.update;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.pithmirror.testkit.MockHost.answer;

import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.pithmirror.api.PithMirror;
import org.pithmirror.bench.Paper;
import org.pithmirror.cli.Main;
import org.pithmirror.cli.Run;
import org.pithmirror.journal.Nights;
import org.pithmirror.testkit.Jar;
import org.pithmirror.testkit.MockHost;

class BoundedNightTest extends FollowFixture {
  /** Only a server that stalls uses it up. */
  private static final String[] SHORT = {"--minutes", "0.08"};

  @Test
  void aNightThatIsCutShortCheckpointsAndTheNextGoesOn() throws IOException {
    Paper[] papers = papers(12);
    world.haveLong(papers);
    world.registryFault = stallingAfter(5);
    assertThat(update(SHORT).expect(0).out()).contains("more night", "Journal entry 1");
    int first = held("bundle").size();
    assertThat(lastNight().outcome()).isEqualTo(Nights.Outcome.UNFINISHED);
    assertThat(first).isLessThanOrEqualTo(5);
    assertThat(lastNight().left()).isLessThanOrEqualTo(papers.length - first);

    nextNight().expect(0);
    assertHeld(papers);
    assertThat(lastNight().outcome()).isEqualTo(Nights.Outcome.OK);
  }

  @Test
  void whatWasCheckedLongestAgoGoesFirstAndSetsTheDate() throws IOException {
    Paper[] papers = papers(12);
    world.haveLong(papers);
    mine.configure(world.yaml().replace("retries: 1", "retries: 0, connections: 1") + FOLLOW);
    update().expect(0);
    String firstDay = world.today().toString();
    Set<String> checked = new HashSet<>();
    for (int night = 1; night <= 3; night++) {
      assertThat(mine.home.resolve("last-checked.txt")).hasContent(firstDay);
      world.nextDay();
      world.registryFault = request -> request > 4 ? answer(503, "") : null;
      update().expect(0);
      checked.addAll(world.registryRequests.subList(0, 4));
    }
    assertThat(checked).hasSize(12);
    assertThat(mine.home.resolve("last-checked.txt"))
        .hasContent(world.today().minusDays(2).toString());
  }

  @Test
  void whatWasCopiedInByHandHoldsBackTheDateUntilItIsChecked() throws IOException {
    world.haveLong(papers(3));
    update().expect(0);
    String firstDay = world.today().toString();
    Paper copied = paper(7, 1, "hep-th");
    world.haveLong(copied);
    mine.put(StandIns.idOf(copied) + ".bundle.json", world.bundleOf(copied));
    mine.configure(world.yaml().replace("retries: 1", "retries: 0, connections: 1") + FOLLOW);
    world.nextDay();
    world.registryFault = request -> request == 1 ? answer(503, "") : null;
    update().expect(0);
    assertThat(world.registryRequests).startsWith(pathOf(copied));
    assertThat(mine.home.resolve("last-checked.txt")).hasContent(firstDay);
  }

  @Test
  void aBacklogDoesNotStarveTheRefresh() throws IOException {
    world.haveLong(paper(9999, 1));
    update().expect(0);
    world.nextDay();
    Stream.of(papers(400))
        .forEach(
            paper -> {
              world.announce(paper);
              world.sign(paper);
            });
    mine.configure(world.yaml().replace("100000", "20") + FOLLOW);
    update("--minutes", "0.15").expect(0);
    assertThat(world.registryRequests).contains(pathOf(paper(9999, 1)));
    assertThat(lastNight().left()).isPositive();
    assertThat(lastNight().nightsLeft()).isGreaterThan(1);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void sigtermEndsTheNightWithACheckpoint() throws Exception {
    Paper[] papers = papers(12);
    world.haveLong(papers);
    CountDownLatch stalled = new CountDownLatch(1);
    world.registryFault =
        request -> {
          if (request > 8) {
            stalled.countDown();
          }
          return stallingAfter(8).apply(request);
        };
    Path log = mine.home.resolve("log");
    Process run =
        new ProcessBuilder(
                Jar.JAVA,
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "update",
                "--config",
                mine.config().toString())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    assertThat(stalled.await(2, TimeUnit.MINUTES)).isTrue();
    run.destroy();
    assertThat(run.waitFor()).as(Files.readString(log)).isZero();
    assertThat(lastNight().outcome()).isEqualTo(Nights.Outcome.UNFINISHED);
    assertThat(held("bundle"))
        .isNotEmpty()
        .allSatisfy(
            id -> assertThat(mine.home.resolve("journal/000001.json")).content().contains(id));
    assertThat(mine.input.resolve(".pith-mirror.lock")).doesNotExist();
  }

  @Test
  void aRegistryThatRefusesConnectionsIsWaitedFor() throws Exception {
    Paper[] papers = papers(12);
    world.haveLong(papers);
    int port;
    try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    mine.configure(world.yaml().replace(world.registry.url(), "http://127.0.0.1:" + port) + FOLLOW);
    HttpServer late = HttpServer.create();
    late.createContext(
        "/",
        exchange -> {
          try (exchange) {
            MockHost.redirect(world.registry.url() + exchange.getRequestURI()).handle(exchange);
          }
        });
    // The run says that it waits after the eighth refusal, which used to close the host.
    OutputStream err =
        new ByteArrayOutputStream() {
          @Override
          public void flush() throws IOException {
            if (toString(UTF_8).contains("Waiting for it")) {
              reset();
              late.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
              late.start();
            }
          }
        };
    try {
      assertThat(
              PithMirror.run(
                  List.of("update", "--minutes", "2", "--config", mine.config().toString()),
                  world.environment(),
                  InputStream.nullInputStream(),
                  OutputStream.nullOutputStream(),
                  err))
          .isZero();
    } finally {
      late.stop(0);
    }
    assertHeld(papers);
  }

  @Test
  void after403ArxivIsAskedNothingOnAnyPath() throws IOException {
    world.haveLong(paper(1, 1, "hep-th"));
    mine.write("papers.txt", "2401.00001\n2401.00008\n2401.00009");
    world.arxivFault = request -> answer(403, "");
    assertThat(update().expect(1).out()).contains("403");
    assertThat(world.arxivQueries).hasSize(1);
    assertHeld(paper(1, 1, "hep-th"));
  }

  @Test
  void a406IsThrottlingAndAnOutageNeedsAPersonOnlyOnceItLasts() throws IOException {
    world.haveLong(paper(1, 1));
    world.arxivFault = request -> request == 1 ? answer(406, "") : null;
    update().expect(0);
    assertHeld(paper(1, 1));
    List<Integer> statuses = new ArrayList<>();
    for (int night = 0; night < 3; night++) {
      world.nextDay();
      world.arxivFault = request -> answer(406, "", "Retry-After", "3600");
      Run run = update("--quiet");
      statuses.add(run.status());
      assertThat((run.out() + run.err()).isEmpty()).isEqualTo(run.status() == 0);
    }
    assertThat(statuses).containsExactly(0, 0, 1);
    nextNight().expect(0);
  }
}
