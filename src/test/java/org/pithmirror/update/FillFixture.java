package org.pithmirror.update;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pithmirror.testkit.Documents.EARLY;
import static org.pithmirror.testkit.Documents.REGISTRY;
import static org.pithmirror.testkit.Documents.paper;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.pithmirror.json.JsonObject;
import org.pithmirror.testkit.MockHost;
import org.pithmirror.testkit.Workspace;

/**
 * A source mirror on loopback, and an empty one to fill from it. Every address that they know is
 * that server's.
 */
abstract class FillFixture {
  Workspace source;
  Workspace mine;
  MockHost host;

  @BeforeEach
  void start(@TempDir Path home) throws IOException {
    source = new Workspace(home.resolve("source"));
    mine = new Workspace(home.resolve("mine"));
    host = new MockHost(source.out);
    for (int n = 0; n < 4; n++) {
      source.put(n + ".json", hosted(n));
    }
    source.build();
    configure("");
  }

  @AfterEach
  void stop() {
    host.close();
  }

  void configure(String yaml) throws IOException {
    mine.configure("registry: " + host.url() + "\nnetwork: {retries: 1, rate: 1000}\n" + yaml);
  }

  JsonObject hosted(int n) {
    return REGISTRY.bundle(paper(n), EARLY, host.url());
  }

  /** The content of every file in the input, hidden ones too. */
  List<String> held() throws IOException {
    List<String> contents = new ArrayList<>();
    try (Stream<Path> files = Files.walk(mine.input)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        contents.add(Files.readString(file));
      }
    }
    return contents;
  }

  void assertHeld(JsonObject... documents) throws IOException {
    assertThat(held())
        .containsExactlyInAnyOrderElementsOf(Stream.of(documents).map(Object::toString).toList());
  }
}
