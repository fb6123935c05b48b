package org.pithmirror.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pithmirror.testkit.Documents.bundlePath;
import static org.pithmirror.testkit.Documents.id;
import static org.pithmirror.testkit.Documents.number;
import static org.pithmirror.testkit.Documents.paper;
import static org.pithmirror.testkit.Documents.parse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.pithmirror.cli.Run;
import org.pithmirror.format.Layout;
import org.pithmirror.json.JsonObject;
import org.pithmirror.testkit.AfterTheFirstNight;
import org.pithmirror.testkit.Bundles;
import org.pithmirror.testkit.MockHost;
import org.pithmirror.testkit.RunningMirror;

/** What the journal lists stays held and published until the operator means otherwise. */
class LossesTest extends AfterTheFirstNight {

  private List<String> changesOf(int entry) throws IOException {
    return parse(Files.readString(mirror.entry(entry))).objects("changes").stream()
        .map(change -> change.text("change"))
        .toList();
  }

  @Test
  void aMissingFileStaysPublishedUntilUpdateRestoresIt() throws IOException {
    Files.delete(mirror.fileOf(0));
    Files.delete(mirror.fileOf(1));
    mirror.publish().expect(1);
    assertThat(mirror.publishes(0)).isTrue();
    mirror.run("checkpoint").expect(1);
    assertThat(changesOf(2)).isEmpty();

    mirror.registryHost.on("", MockHost.answer(404, ""));
    mirror.night();
    assertThat(mirror.fileOf(0)).hasContent(mirror.bundle(0).toString());
    assertThat(changesOf(3)).isEmpty();
    mirror.publish().expect(0);
  }

  @Test
  void anEmptyInputSignsNoRemovalAndComesBackFromTheRegistry() throws IOException {
    for (Path folder :
        List.of(
            mirror.home.input,
            mirror.home.out,
            mirror.deployed,
            mirror.home.home.resolve(".pith-cache"))) {
      FileUtils.cleanDirectory(folder.toFile());
    }
    mirror.list(IntStream.empty());
    mirror.run("checkpoint").expect(1);
    mirror.night().expect(0);
    assertThat(changesOf(2)).isEmpty();
    assertThat(changesOf(3)).isEmpty();
    assertThat(mirror.publishes(3)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"update", "checkpoint"})
  void anOperatorCanMeanARemoval(String command) throws IOException {
    mirror.list(IntStream.range(1, 4));
    Files.delete(mirror.fileOf(0));
    mirror.run(command, "--allow-removal").expect(0);
    assertThat(changesOf(2)).containsExactly("removed");
    mirror.night().expect(0);
    assertThat(mirror.publishes(0)).isFalse();
  }

  @Test
  void aBundleOlderThanTheJournalSaysIsALossAndFailsAnAudit() throws IOException {
    Path before = mirror.backUp(mirror.deployed);
    JsonObject corrected =
        Bundles.corrected(Bundles.dated(mirror.bundle(0), "2026-09-01"), "Table 2 is wrong.");
    mirror.offer(0, corrected);
    mirror.night().expect(0);
    Files.writeString(mirror.fileOf(0), mirror.bundle(0).toString());
    mirror.publish().expect(1);
    assertThat(mirror.deployed.resolve(bundlePath(corrected))).hasContent(corrected.toString());

    RunningMirror.replace(before.resolve(Layout.JOURNAL), mirror.deployed.resolve(Layout.JOURNAL));
    RunningMirror.replace(mirror.deployed, before);
    assertThat(mirror.audit(mirror.publicKey()).expect(1).out()).contains("[older_document]");
  }

  @Test
  void aListedPaperOutsideTheSelectionIsSkippedWithItsCause() throws IOException {
    mirror.offer(5, mirror.bundle(5));
    mirror.list(IntStream.of(0, 2, 5));
    mirror.configure("select: {categories: [cs.DC]}");
    assertThat(mirror.run("update").expect(0).out()).contains("select", "0 added", "1 skipped");
    assertThat(mirror.fileOf(5)).doesNotExist();
  }

  @Test
  void correctingTheListKeepsThePapersAndNamesThem() throws IOException {
    mirror.list(IntStream.range(0, 3));
    Run night = mirror.night().expect(0);
    assertThat(night.out() + night.err()).contains(paper(3).arxivId(), "`exclude`");
    assertThat(mirror.publishes(3)).isTrue();
  }

  @Test
  void aPaperThatIsWithdrawnByItsNumberIsNotResolvedByItsArxivId() throws IOException {
    mirror.home.write("papers.txt", paper(0).arxivId());
    mirror.configure("withdrawn: [" + number(mirror.bundle(0)) + "]");
    mirror.registryHost.behave();
    mirror.clock = mirror.clock.plus(Duration.ofDays(400));
    mirror.night().expect(0);
    assertThat(mirror.registryHost.requests)
        .isNotEmpty()
        .noneMatch(
            path ->
                path.contains(id(mirror.bundle(0)))
                    || path.contains(paper(0).arxivId())
                    || path.contains("resolve")
                    || path.startsWith("search/"));
  }
}
