package org.pithmirror.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pithmirror.testkit.Documents.bundle;
import static org.pithmirror.testkit.Documents.id;
import static org.pithmirror.testkit.Documents.newer;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pithmirror.testkit.Bundles;
import org.pithmirror.testkit.Workspace;

class PruneTest {
  @TempDir Path home;

  @Test
  void everyFileOfATakedownGoesAndNoOtherDoes() throws IOException {
    Workspace mirror = new Workspace(home);
    mirror.fill(4);
    mirror.run("checkpoint").expect(0);
    mirror.put("deep/later.json", newer(bundle(0)));
    mirror.put("abstract.json", Bundles.arxivFile(bundle(0), "An abstract.", "Author One"));
    mirror.put("notes.txt", "Ours");
    Bundles.rot(mirror.put(id(bundle(0)) + ".bundle.json", bundle(0)));
    Bundles.rot(mirror.input.resolve("2.json"));
    mirror.configure("exclude: [2401.00000, 2401.00002]\nselect: {years: [2020]}");

    assertThat(mirror.run("prune").expect(0).out().lines()).hasSize(5);
    assertThat(Workspace.tree(mirror.input))
        .containsOnlyKeys("", "deep", "1.json", "3.json", "notes.txt");
    assertThat(mirror.run("prune").expect(0).out()).isEmpty();
    assertThat(mirror.run("checkpoint").expect(0).out()).contains("Took down 2 papers");
  }
}
