package org.pithmirror.update;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pithmirror.testkit.Documents.REGISTRY;
import static org.pithmirror.testkit.Documents.bundlePath;
import static org.pithmirror.testkit.Documents.id;
import static org.pithmirror.testkit.Documents.newer;
import static org.pithmirror.testkit.Documents.number;
import static org.pithmirror.testkit.Documents.paper;
import static org.pithmirror.testkit.Documents.set;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.pithmirror.json.JsonObject;
import org.pithmirror.testkit.Showcase;
import org.pithmirror.testkit.Workspace;

class SyncTest extends FillFixture {
  @Test
  void aChainOfMirrorsHoldsIdenticalDocuments() throws IOException {
    Showcase.addTo(source);
    source.build();
    mine.run("sync", host.url()).expect(0);
    mine.build();
    Workspace third = new Workspace(mine.home.resolveSibling("third"));
    third.run("sync", mine.out.toString()).expect(0);
    third.build();
    assertThat(Workspace.tree(third.out.resolve(".well-known")))
        .hasSizeGreaterThan(20)
        .isEqualTo(Workspace.tree(mine.out.resolve(".well-known")))
        .isEqualTo(Workspace.tree(source.out.resolve(".well-known")));
    host.behave();
    assertThat(mine.run("sync", host.url()).expect(0).out()).contains("12 unchanged");
    assertThat(host.documentRequests()).isEmpty();
  }

  @Test
  void selectAndExcludeApplyBeforeDownloading() throws IOException {
    configure("select: {categories: [math.co, hep-th], years: [2020-2021]}\nexclude: [2401.00003]");
    assertThat(mine.run("sync", host.url()).expect(0).out()).contains("1 added", "3 skipped");
    assertThat(host.documentRequests()).containsExactly(bundlePath(hosted(1)));
  }

  @Test
  void aHeldRecordStaysAndWhatTheSourceLacksIsReported() throws IOException {
    JsonObject record = REGISTRY.record(paper(8));
    source.put("record.json", set(record, "paper/authors_text", "Someone Else"));
    source.put("0.json", newer(hosted(0)));
    source.build();
    mine.put("record.json", record);
    mine.put("0.json", hosted(0));
    mine.put("only-mine.json", hosted(9));
    Map<String, String> before = Workspace.tree(mine.home);

    assertThat(mine.run("sync", host.url(), "--dry-run").expect(0).out())
        .contains("would update: " + bundlePath(hosted(0)), "would add: " + bundlePath(hosted(1)));
    assertThat(Workspace.tree(mine.home)).isEqualTo(before);
    assertThat(host.documentRequests()).isEmpty();

    assertThat(mine.run("sync", host.url()).expect(0).out())
        .contains("not listed by the source, and kept: " + number(hosted(9)), "3 added, 1 updated");
    assertHeld(record, newer(hosted(0)), hosted(1), hosted(2), hosted(3), hosted(9));
  }

  @Test
  void aBrokenShardCostsOnlyItsOwnDocuments() throws IOException {
    source.write("out/.well-known/pith/inventory/" + id(hosted(0)).charAt(0) + ".json", "{}");
    mine.put("only-mine.json", hosted(9));
    assertThat(mine.run("sync", host.url()).expect(1).out())
        .contains("does not match the digest")
        .doesNotContain("not listed");
    assertThat(held()).hasSizeGreaterThan(1).doesNotContain(hosted(0).toString());
    assertThat(mine.run("sync", host.url() + "/nothing").expect(2).err())
        .contains("neither an inventory");
  }
}
