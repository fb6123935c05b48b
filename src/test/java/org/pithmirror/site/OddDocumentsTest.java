package org.pithmirror.site;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pithmirror.testkit.Documents.REGISTRY;
import static org.pithmirror.testkit.Documents.bundle;
import static org.pithmirror.testkit.Documents.paper;
import static org.pithmirror.testkit.Documents.set;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pithmirror.bench.Paper;
import org.pithmirror.json.Json;
import org.pithmirror.json.JsonObject;
import org.pithmirror.json.JsonString;
import org.pithmirror.testkit.Documents;
import org.pithmirror.testkit.Showcase;
import org.pithmirror.testkit.Workspace;
import org.pithmirror.testkit.WrittenForms;

/** Whatever verifies must also render: one odd document may not stop a build. */
class OddDocumentsTest {
  private final Random random = new Random(11);
  private final List<Json> oddValues =
      Documents.object(
              "{'all':[null,true,-1,1.5,99999999999999,'',' ',[],[null,1,'x',{}],{},{'a':{}}]}")
          .array("all");

  private Json odd() {
    return random.nextBoolean()
        ? new JsonString(tex())
        : oddValues.get(random.nextInt(oddValues.size()));
  }

  private String tex() {
    return WrittenForms.randomTex(random);
  }

  private JsonObject withOddValue(JsonObject owner) {
    List<String> paths = Documents.pathsIn(owner);
    return set(owner, paths.get(random.nextInt(paths.size())), odd());
  }

  @Test
  void everyOneIsPublishedAndPassesAnAudit(@TempDir Path home) throws IOException {
    Workspace site = new Workspace(home);
    JsonObject richSnapshot = Showcase.RICH.objects("events").get(1).object("payload");
    int count = 300;
    for (int n = 0; n < count; n++) {
      JsonObject bundle =
          bundle(
              new Paper(
                  n + tex(),
                  random.nextInt(3),
                  tex(),
                  tex() + tex(),
                  tex(),
                  List.of(tex(), tex()),
                  "2024-12-31T10:00:00.5+02:00"));
      site.put(
          n + "-text.json",
          REGISTRY.sign(
              bundle.with(
                  "mirror_hints",
                  withOddValue(bundle.without("events", "state")).getOrNull("mirror_hints"))));
      site.put(
          n + "-graph.json",
          Documents.editEvent(bundle(n), 1, "payload", withOddValue(withOddValue(richSnapshot))));
      site.put(
          n + "-record.json",
          set(
              REGISTRY.record(paper(count + n)),
              "paper/" + (n % 2 == 0 ? "authors_text" : "abstract_excerpt"),
              odd()));
    }
    site.put(
        "padded.json",
        set(REGISTRY.record(paper(2 * count)), "paper/authors_text", "\\(a".repeat(100_000)));

    assertThat(site.build().out()).contains(3 * count + 1 + " records published, 0 rejected");
    site.run("audit", site.out.toString()).expect(0);
    assertThat(Files.size(site.out.resolve(Documents.pagePath(bundle(2 * count)))))
        .isLessThan(2_000_000);
  }
}
