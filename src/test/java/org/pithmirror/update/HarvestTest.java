package org.pithmirror.update;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pithmirror.testkit.Documents.id;
import static org.pithmirror.testkit.MockHost.answer;

import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.pithmirror.bench.Paper;
import org.pithmirror.cli.Run;
import org.pithmirror.protocol.Sha256;

class HarvestTest extends ArxivFixture {
  private static final Paper ONE = paper(1, 1);

  @Test
  void eachPaperIsAskedAboutOnceWhateverTheAnswer() throws IOException {
    Paper oldStyle = paper("hep-th/9901001", 1, "hep-th");
    hold(ONE, paper(1, 2), paper(2, 1), paper(3, 1), oldStyle);
    describe(paper(1, 2), paper(2, 4), oldStyle);
    assertThat(mine.run("enrich").expect(0).out())
        .contains(
            "describes v4", "arXiv has no metadata for it", "2 updated, 0 unchanged, 3 skipped");
    assertEnriched(IN_ORDER, paper(1, 2), oldStyle);
    assertThat(asked).hasSize(4).doesNotHaveDuplicates();
    asked.clear();
    assertThat(mine.run("enrich").expect(0).err()).contains("Not asking again about 3 versions");
    assertThat(asked).isEmpty();
    Files.delete(fileOf(oldStyle));
    mine.run("enrich").expect(0);
    assertThat(asked).containsExactly("hep-th/9901001");
  }

  @Test
  void aFileWithoutAuthorsIsCompletedAndAWholeOneCostsNoRequest() throws IOException {
    hold(ONE, paper(2, 1));
    mine.run("enrich", snapshot(row(ONE).without("authors"), paper(2, 1))).expect(0);
    describe(ONE);
    mine.run("enrich").expect(0);
    assertThat(asked).containsExactly(ONE.arxivId());
    assertEnriched(IN_ORDER, ONE);
  }

  @Test
  void anOverloadedServerIsAskedAgainOrLeftAloneAsItSays() throws IOException {
    hold(ONE);
    arxiv.on("oai", answer(503, "", "Retry-After", "3600"));
    assertThat(mine.run("enrich").expect(1).out()).contains("left alone for 1 h");
    assertThat(arxiv.requests).hasSize(1);
    arxiv.on(
        "oai",
        exchange -> {
          describe(ONE);
          answer(503, "", "Retry-After", "1").handle(exchange);
        });
    mine.run("enrich").expect(0);
    assertEnriched(IN_ORDER, ONE);
  }

  @Test
  void aRunStopsWhileArxivFailsAndResumesWithThoseNotYetTried() throws IOException {
    Paper[] papers = IntStream.range(0, 7).mapToObj(n -> paper(n, 1)).toArray(Paper[]::new);
    hold(papers);
    arxiv.on("oai", answer(200, oai("<error code='badArgument'>No</error>")));
    Run run = mine.run("enrich").expect(1);
    assertThat(run.out()).contains("badArgument", "5 failed");
    assertThat(run.err()).contains("2 papers to go");
    describe(papers);
    mine.run("enrich").expect(0);
    assertThat(asked).startsWith("2401.00005", "2401.00006");
    assertEnriched(IN_ORDER, papers);
  }

  @Test
  void updateEnrichesUnlessTurnedOffAndBeforeItsCheckpoint() throws IOException {
    hold(ONE);
    serve(ONE);
    configure("enrich: false");
    mine.run("update").expect(0);
    assertThat(arxiv.requests).isEmpty();
    configure("");
    arxiv.on("oai", answer(200, "<html></html>"));
    assertThat(mine.run("update").expect(1).out())
        .contains("source " + arxiv.url() + "/oai: 2401.00001", "0 failed");
    describe(ONE);
    assertThat(mine.run("update").expect(0).out()).contains(id(signed(ONE)), "whole abstract");
    assertThat(mine.home.resolve("journal/000003.json"))
        .content()
        .contains(Sha256.of(Files.readAllBytes(fileOf(ONE))).hex());
  }
}
