package org.pithmirror.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pithmirror.testkit.Documents.bundle;
import static org.pithmirror.testkit.Documents.id;
import static org.pithmirror.testkit.Documents.newer;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pithmirror.json.JsonObject;
import org.pithmirror.testkit.Bundles;
import org.pithmirror.testkit.Workspace;

class LargeInputTest {
  @TempDir Path home;

  @Test
  void afterAThousandFilesNewOnesGoInSubfoldersAndNothingMoves() throws IOException {
    Workspace mirror = new Workspace(home);
    for (int n = 0; n < 998; n++) {
      mirror.put(n + ".md", "");
    }
    for (int n = 0; n < 3; n++) {
      add(mirror, bundle(n));
    }
    Path first = mirror.input.resolve(name(0));
    Path last = mirror.input.resolve(name(1));
    Path nested = mirror.input.resolve(name(2).substring(0, 2)).resolve(name(2));

    Bundles.rot(last);
    add(mirror, newer(bundle(0)));
    add(mirror, bundle(1));
    assertThat(first).hasContent(newer(bundle(0)).toString());
    assertThat(last).hasContent(bundle(1).toString());
    assertThat(nested).hasContent(bundle(2).toString());
    assertThat(mirror.build().out())
        .contains("3 records published, 0 rejected")
        .doesNotContain("superseded");
  }

  private static String name(int n) {
    return id(bundle(n)) + ".bundle.json";
  }

  private static void add(Workspace mirror, JsonObject bundle) throws IOException {
    mirror.run("import", mirror.write("new.json", bundle).toString()).expect(0);
  }
}
