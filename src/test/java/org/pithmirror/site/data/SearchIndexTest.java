package org.pithmirror.site.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pithmirror.testkit.Documents.bundle;
import static org.pithmirror.testkit.Documents.id;
import static org.pithmirror.testkit.Documents.paper;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pithmirror.format.SearchShape;
import org.pithmirror.json.JsonObject;
import org.pithmirror.testkit.Showcase;
import org.pithmirror.testkit.Vectors;
import org.pithmirror.testkit.Workspace;

/** Version 1 of the index, which other mirrors and copied themes read. */
class SearchIndexTest {
  @TempDir Path home;

  private Workspace siteOf(JsonObject document) throws IOException {
    Workspace site = new Workspace(home);
    site.put("paper.json", document);
    site.build();
    return site;
  }

  private static JsonNode words(Workspace site) throws IOException {
    return new ObjectMapper().readTree(site.read("search/words/0.json")).get("words");
  }

  @Test
  void rowsAndTermsOnlyAddToThoseOfTheFirstRelease() throws IOException {
    JsonObject document =
        bundle(paper("q-bio/0401001", 2, "Non-linear GPT4 $\\alpha$", "J. M\\\"uller"));
    Workspace site = siteOf(document);
    assertThat(site.read("search/papers/0.json"))
        .isEqualTo(
            "{\"rows\":[[\"%s\",\"Non-linear GPT4 $\\\\alpha$\",\"J."
                + " M\u00fcller\",\"arXiv:q-bio/0401001v2\",\"2024-01-15\",\"cs.DC\",\"excerpt\"]]}",
            id(document));
    assertThat(site.read("search/arxiv/0.json"))
        .isEqualTo("{\"rows\":[[\"q-bio/0401001\",2,\"%s\"]]}", id(document));
    assertThat(words(site).fieldNames())
        .toIterable()
        .containsExactlyInAnyOrder(
            "non",
            "linear",
            "gpt4",
            "alpha",
            "j",
            "muller",
            "nonlinear",
            "gpt",
            "4",
            "muller j",
            "#242024",
            "#dccs.dc",
            "#cscs");
  }

  @Test
  void aCollaborationIsFoundByEveryNameAtABoundedCost() throws IOException {
    String authors =
        IntStream.range(0, 3000)
            .mapToObj(
                n ->
                    "A. Z"
                        + (char) ('a' + n / 676)
                        + (char) ('a' + n / 26 % 26)
                        + (char) ('a' + n % 26))
            .collect(Collectors.joining(", "));
    Workspace site = siteOf(bundle(paper("2401.00001", 1, "Jets", authors)));
    assertThat(words(site).fieldNames()).toIterable().contains("zelj").hasSizeBetween(3000, 3110);
    assertThat(site.read("search/papers/0.json")).hasSizeLessThan(400);
  }

  @Test
  void anAbstractHasTheTermsThatTheScriptsLookUp() {
    for (var row : Vectors.rows("abstract-terms")) {
      assertThat(AbstractTerms.hashes(row.written()))
          .as(row.written())
          .isEqualTo(
              Stream.of(row.expected().split(" ")).mapToInt(SearchShape::hash).sorted().toArray());
    }
  }

  @Test
  void unsignedNamesStayOutOfTheCellThatACopiedThemeShowsAsSigned() throws IOException {
    JsonNode row =
        new ObjectMapper()
            .readTree(siteOf(Showcase.RECORD).read("search/papers/0.json"))
            .at("/rows/0");
    assertThat(row.get(2).asText()).isEmpty();
    assertThat(row.get(7).asText()).isEqualTo("Unsigned Zzauthor");
  }
}
