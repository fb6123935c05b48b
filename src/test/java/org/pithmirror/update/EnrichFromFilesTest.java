package org.pithmirror.update;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.pithmirror.testkit.Documents.REGISTRY;
import static org.pithmirror.testkit.Documents.id;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pithmirror.bench.Paper;
import org.pithmirror.cli.Run;
import org.pithmirror.protocol.ArxivFile;
import org.pithmirror.protocol.Verified;
import org.pithmirror.testkit.Documents;

class EnrichFromFilesTest extends ArxivFixture {
  private static final Paper ONE = paper(1, 1);
  private static final Paper OLD_STYLE = paper("hep-th/9901001", 2, "hep-th");

  @Test
  void everyFormOfTheMetadataGivesTheSameFile() throws IOException {
    hold(ONE, OLD_STYLE);
    String text = lines(ONE, paper(9, 1), OLD_STYLE);
    String list =
        oai(
            "<ListRecords>"
                + record(ONE)
                + "<record><header status='deleted'/></record>"
                + record(paper(9, 1))
                + record(OLD_STYLE)
                + "<resumptionToken>7|1001</resumptionToken></ListRecords>");
    for (Object form :
        List.of(
            text.strip(),
            "\ufeff" + text.replace("\n", "\r\n\r\n"),
            text.getBytes(UTF_16),
            gzip(text),
            zip(text.getBytes(UTF_8)),
            zip(gzip(list)),
            list,
            list.getBytes(UTF_16))) {
      assertThat(mine.run("enrich", mine.write("saved.json", form).toString()).expect(0).out())
          .startsWith("Read 3 rows, 1 of them about papers that are not held.")
          .contains("2 updated");
      assertEnriched(IN_ORDER, ONE, OLD_STYLE);
      Files.delete(fileOf(ONE));
      Files.delete(fileOf(OLD_STYLE));
    }
    Run.withInput(text, "--config", mine.config().toString(), "enrich", "-").expect(0);
    mine.write("pages/1.xml", list);
    assertThat(mine.run("enrich", mine.home.resolve("pages").toString()).expect(0).out())
        .contains("2 unchanged");
    mine.build();
    assertThat(mine.read("pith/" + id(signed(ONE)) + "/arxiv.json")).contains(IN_ORDER);
    assertThat(asked).isEmpty();
  }

  @Test
  void anOlderVersionGetsTheAbstractOnlyIfItsOwnDigestMatches() throws IOException {
    Paper latest = paper(1, 3);
    Paper sameAbstract =
        new Paper(
            latest.arxivId(),
            2,
            "Another title",
            latest.authors(),
            latest.excerpt(),
            latest.categories(),
            latest.submittedAt());
    hold(ONE, sameAbstract, latest);
    assertThat(mine.run("enrich", snapshot(latest)).expect(0).out())
        .contains("2401.00001v1): the metadata describes v3", "2 updated, 0 unchanged, 1 skipped");
    assertEnriched(IN_ORDER, sameAbstract, latest);
    assertThat(fileOf(ONE)).doesNotExist();
  }

  @Test
  void aRowThatDoesNotMatchIsNamedAndChangesNothing() throws IOException {
    hold(ONE);
    mine.run("enrich", snapshot(ONE)).expect(0);
    String forged = snapshot(row(ONE).with("abstract", "Other.").with("authors", ONE.authors()));
    assertThat(mine.run("enrich", forged).expect(1).out())
        .contains("2401.00001v1", "snapshot.json, line 1 does not match the signed digest");
    assertThat(mine.run("enrich", "--json", forged).expect(1).out())
        .startsWith("{\"results\"")
        .contains("\"change\":\"failed\"", "arxiv_mismatch", id(signed(ONE)));
    assertEnriched(IN_ORDER, ONE);
  }

  @Test
  void authorsThatNothingSignsAreNotUsedAndThatIsSaid() throws IOException {
    hold(ONE);
    mine.put("record.json", REGISTRY.record(OLD_STYLE));
    String file = snapshot(row(ONE).with("authors", IN_ORDER + ", Eve Extra"), OLD_STYLE);
    assertThat(mine.run("enrich", file).expect(0).out())
        .contains("they are not the signed ones", "only a record is held", "not used: 2.");
    assertEnriched("", ONE, OLD_STYLE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Bo Ng and Ann Lee                   | Ann Lee, Bo Ng                        | true
          Bo Ng and Ann Lee                   | Bo Ng and Ann Lee                     | true
          Cy Ho, Bo Ng, and Ann Lee           | and Ann Lee, Bo Ng, Cy Ho             | true
          Bo Ng (ETH, USA), Ann Lee (MIT, USA) | Ann Lee (MIT, Bo Ng (ETH, USA)       | true
          Al Brand, Bo Ng                     | Al Br, Bo Ng                          | false
          Bo Lee and Ann Ng                   | Ann Lee, Bo Ng                        | false
          Ann Lee                             | Ann Lee, Bo Ng                        | false
          """)
  void theSamePeopleAreKnownHoweverTheRegistryCutThem(String arxivs, String signed, boolean same) {
    Paper paper = Documents.paper("2401.00001", 1, "A title", signed);
    Verified bundle = Documents.verified(Documents.bundle(paper));
    ArxivFile file = new ArxivFile(bundle.summary().id(), paper.excerpt(), arxivs);
    assertThat(file.confirmedBy(bundle).orElseThrow().authors()).isEqualTo(same ? arxivs : "");
  }

  @Test
  void badLinesAreNamedAndDoNotStopTheRest() throws IOException {
    hold(ONE, OLD_STYLE);
    String file =
        snapshot(
            "not JSON",
            "{\"id\":\"2401.00009\",\"abstract\":\"cut",
            row(paper(8, 1)).with("abstract", "x".repeat(3 << 20)),
            "{\"id\":2401.00001}",
            row(ONE).without("abstract"),
            "[]\n".repeat(30) + row(OLD_STYLE).without("versions", "title"),
            ONE);
    assertThat(mine.run("enrich", file).expect(1).out())
        .contains(
            "line 1: ",
            "line 2: ",
            "line 3: the line is over 2 MiB",
            "line 4: it has no arXiv id",
            "line 5: 2401.00001 has no abstract",
            "could not be used: 35.",
            "15 more")
        .doesNotContain("line 21:");
    assertEnriched(IN_ORDER, ONE, OLD_STYLE);
  }

  @Test
  void aFileOfAnotherKindIsToldApart() throws IOException {
    hold(ONE);
    byte[] packed = gzip(lines(ONE));
    Path outside = mine.write("outside.txt", ONE.excerpt().replace("<", "&lt;"));
    String withEntity =
        oai("<GetRecord>" + record(ONE) + "</GetRecord>")
            .replaceFirst("(?s)<abstract>.*</abstract>", "<abstract>&e;</abstract>")
            .replace("?>", "?><!DOCTYPE OAI-PMH [<!ENTITY e SYSTEM '" + outside.toUri() + "'>]>");
    assertRefused("", "no row of arXiv's metadata");
    assertRefused("id,abstract\n".repeat(5000), "could not be used: 1,001.");
    assertRefused(UNKNOWN, "idDoesNotExist");
    assertRefused("<feed/>", "Atom feed");
    assertRefused("<html></html>", "not an OAI-PMH answer");
    assertRefused(oai("<Identify/>"), "neither GetRecord nor ListRecords");
    assertRefused(oai("<GetRecord><metadata><dc/></metadata></GetRecord>"), "not in arXivRaw");
    assertRefused(oai("<!--" + "x".repeat(3 << 20) + "-->"), "over 2 MiB");
    assertRefused(withEntity, "not well-formed");
    assertRefused(Arrays.copyOf(packed, packed.length / 2), "cut short");
    assertThat(mine.run("enrich", mine.home.resolve("absent").toString()).expect(2).err())
        .contains("no such file");
  }

  private void assertRefused(Object content, String cause) throws IOException {
    assertThat(mine.run("enrich", mine.write("other", content).toString()).expect(1).out())
        .contains(cause);
    assertThat(fileOf(ONE)).doesNotExist();
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  private static byte[] zip(byte[] content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(bytes)) {
      out.putNextEntry(new ZipEntry("README"));
      out.write("About this data".getBytes(UTF_8));
      out.putNextEntry(new ZipEntry("__MACOSX/._data"));
      out.write('{');
      out.putNextEntry(new ZipEntry("data"));
      out.write(content);
    }
    return bytes.toByteArray();
  }
}
