package org.pithmirror.publish;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pithmirror.testkit.Bundles;
import org.pithmirror.testkit.Workspace;

class LedgerTest {
  @Test
  void aRottenLetterInTheLedgerAndInItsFileStopsNoBuild(@TempDir Path home) throws IOException {
    Workspace site = new Workspace(home);
    site.fill(1);
    site.build();
    Map<String, String> whole = Workspace.tree(site.out);
    Path shard = site.out.resolve(Ledger.path(Ledger.shardOf("assets/site.css")));
    Files.writeString(shard, Files.readString(shard).replace("assets/site.css", "assets/sitd.css"));
    Bundles.rot(site.out.resolve("assets/site.css"));
    site.build();
    assertThat(Workspace.tree(site.out)).isEqualTo(whole);
  }
}
