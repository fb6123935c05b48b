package org.pithmirror.site.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipInputStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.pithmirror.io.Amounts;
import org.pithmirror.json.JsonObject;
import org.pithmirror.protocol.ArxivFile;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Sha256;
import org.pithmirror.testkit.Documents;
import org.pithmirror.testkit.Workspace;

class BulkDataTest {
  private Workspace site;

  @BeforeEach
  void start(@TempDir Path home) throws IOException {
    site = new Workspace(home);
  }

  @ParameterizedTest
  @ValueSource(strings = {"=SUM(A1), \"x\"", "+1", "-1", "@home"})
  void aFormulaStaysTextInCsvAndIsUnchangedInJson(String title) throws IOException {
    site.put(
        "a.json", Documents.bundle(Documents.paper("2501.00010", 2, title, "Abe First, Zoe Last")));
    site.build();
    CSVRecord row =
        CSVParser.parse(
                site.read("data/records-all.csv"), CSVFormat.RFC4180.builder().setHeader().get())
            .getRecords()
            .get(0);
    assertThat(row.isConsistent()).isTrue();
    assertThat(row.get("title")).isEqualTo("'" + title);
    assertThat(row.get("authors")).isEqualTo("Abe First; Zoe Last");
    assertThat(row.get("source")).isEqualTo("arXiv:2501.00010v2");
    JsonObject line = Documents.parse(site.read("data/records-all.jsonl"));
    assertThat(line.text("title")).isEqualTo(title);
    assertThat(line.text("sha256"))
        .isEqualTo(
            Sha256.of(Files.readAllBytes(site.out.resolve(Documents.bundlePath(line)))).hex());
    assertThat(BulkRow.COLUMNS)
        .allMatch(line::has)
        .isEqualTo(site.page("data/index.html").selectFirst("dl").select("dt code").eachText());
    assertThat(site.read("data/records-all.bib")).contains("eprint = {2501.00010v2}");
  }

  @Test
  void aNewPaperRewritesOnePartAndATakedownLeavesNoRow() throws IOException {
    site.fill(200);
    site.build();
    site.put("200.json", Documents.bundle(200));
    site.build();
    assertThat(site.out.resolve("data/records-all.csv")).doesNotExist();
    assertThat(site.read("data/files.txt").lines())
        .hasSize(96)
        .allMatch(url -> Files.exists(site.out.resolve("data").resolve(url)));
    Map<String, String> before = Workspace.tree(site.out.resolve("data"));
    String id = Documents.id(Documents.bundle(201));
    site.put("201.json", Documents.bundle(201));
    site.build();
    assertThat(Workspace.tree(site.out.resolve("data")).entrySet())
        .filteredOn(
            file -> file.getKey().startsWith("records-") && !before.entrySet().contains(file))
        .hasSize(3)
        .allMatch(file -> file.getKey().startsWith("records-" + id.charAt(0)));
    site.configure("exclude: [" + id + "]");
    site.build();
    assertThat(Workspace.tree(site.out.resolve("data"))).isEqualTo(before);
  }

  @Test
  void theCatalogueIsOneFileThatASpreadsheetReads() throws IOException {
    site.fill(200);
    JsonObject paper =
        Documents.bundle(Documents.paper("2501.00010", 1, "In$_2$VO$_5$", "J. M\\\"uller"));
    site.put("a.json", paper);
    site.put(
        "a.arxiv.json", new ArxivFile(new PithId(Documents.id(paper)), "An ABSTRACT.", "").bytes());
    site.run(Map.of("SOURCE_DATE_EPOCH", "1800000000"), "checkpoint").expect(0);
    site.build();

    String csv = site.read("data/catalogue.csv");
    assertThat(csv).startsWith("\ufeff");
    try (ZipInputStream zip =
        new ZipInputStream(Files.newInputStream(site.out.resolve("data/catalogue.zip")))) {
      assertThat(zip.getNextEntry().getName()).isEqualTo("catalogue.csv");
      assertThat(new String(zip.readAllBytes(), UTF_8)).isEqualTo(csv);
    }
    List<CSVRecord> rows =
        CSVParser.parse(csv.substring(1), CSVFormat.RFC4180.builder().setHeader().get())
            .getRecords();
    assertThat(rows)
        .hasSize(201)
        .allMatch(CSVRecord::isConsistent)
        .filteredOn(row -> row.get("abstract_extent").equals("whole"))
        .singleElement()
        .satisfies(
            row ->
                assertThat(row.toMap())
                    .containsAllEntriesOf(
                        Map.of(
                            "title",
                            "In\u2082VO\u2085",
                            "authors",
                            "J. M\u00fcller",
                            "abstract",
                            "An ABSTRACT.",
                            "doi",
                            "10.48550/arXiv.2501.00010",
                            "last_changed",
                            "2027-01-15")));
    assertThat(site.page("data/index.html").select(".actions a").eachText())
        .contains(
            "CSV (" + Amounts.bytes(Files.size(site.out.resolve("data/catalogue.csv"))) + ")");
  }
}
