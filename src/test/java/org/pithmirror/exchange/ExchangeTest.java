package org.pithmirror.exchange;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.pithmirror.testkit.Documents.bundle;
import static org.pithmirror.testkit.Documents.id;
import static org.pithmirror.testkit.Documents.newer;
import static org.pithmirror.testkit.Documents.tampered;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.pithmirror.io.Paths;
import org.pithmirror.json.JsonObject;
import org.pithmirror.protocol.ArxivFile;
import org.pithmirror.protocol.PithId;
import org.pithmirror.testkit.Child;
import org.pithmirror.testkit.Documents;
import org.pithmirror.testkit.Programs;
import org.pithmirror.testkit.Workspace;

class ExchangeTest {
  private static final String ABSTRACT = "An abstract.";
  private static final String ORDER = "Zoe Last, Abe First";

  @TempDir Path home;
  private Workspace source;
  private Workspace mine;
  private JsonObject enriched;
  private String privateKey;

  /** A mirror with a file of every kind that a deposit holds, and a record that it excludes. */
  @BeforeEach
  void start() throws Exception {
    source = new Workspace(home.resolve("source"));
    mine = new Workspace(home.resolve("mine"));
    source.configure(
        "site: {operator: A Library, logo: art/logo.svg}\nexclude: [" + id(bundle(2)) + "]");
    source.write("art/logo.svg", "<svg/>");
    source.write("templates/static/.well-known/security.txt", "Contact: x");
    source.write("templates/static/example.json", bundle(9));
    source.fill(3);
    source.put("earlier.json", newer(bundle(0)));
    source.put(
        "0.json",
        Documents.REGISTRY.bundle(Documents.paper(0), "2026-10-01T00:00:00Z", Documents.HOME));
    source.put("record.json", Documents.REGISTRY.record(Documents.paper(7)));
    enriched = bundle(Documents.paper("2501.00001", 1, "Enriched", "Abe First, Zoe Last"));
    source.put("enriched.json", enriched);
    source.put("arxiv.json", arxivFile().bytes());
    privateKey =
        "-----BEGIN PRIVATE KEY-----\n"
            + Base64.getEncoder()
                .encodeToString(
                    KeyPairGenerator.getInstance("Ed25519")
                        .generateKeyPair()
                        .getPrivate()
                        .getEncoded())
            + "\n-----END PRIVATE KEY-----\n";
    source.run(Map.of("PITH_MIRROR_KEY", privateKey), "checkpoint").expect(0);
    source.write("journal/private.pem", privateKey);
  }

  private ArxivFile arxivFile() {
    return new ArxivFile(new PithId(id(enriched)), ABSTRACT, ORDER);
  }

  private Path export(String name) {
    Path deposit = home.resolve(name);
    source.run(Map.of("SOURCE_DATE_EPOCH", "1800000000"), "export", deposit.toString()).expect(0);
    return deposit;
  }

  @ParameterizedTest
  @ValueSource(strings = {"bag", "bag.zip"})
  void aDepositGivesTheSameSite(String name) throws IOException {
    Path data = export("copy").resolve("data");
    mine.write("site-config.yaml", Files.readString(data.resolve("site-config.yaml")));
    PathUtils.copyDirectory(
        data.resolve("templates"), Files.createDirectory(mine.home.resolve("templates")));
    assertThat(mine.run("import", export(name).toString()).expect(0).out())
        .contains("data/site-config.yaml", "up to entry 1");
    source.build();
    mine.build();
    assertThat(Workspace.tree(mine.out)).isEqualTo(Workspace.tree(source.out));
    assertThat(mine.read("pith/" + id(enriched) + "/arxiv.json")).contains(ORDER);
    assertThat(mine.out.resolve("pith/" + id(bundle(0)) + "/history")).isNotEmptyDirectory();
  }

  @Test
  void aDepositIsReproducibleAndHoldsNoSecretAndNoExcludedRecord() throws IOException {
    assertThat(export("a/bag.zip")).hasSameBinaryContentAs(export("b/bag.zip"));
    Path bag = export("bag");
    assertThat(bag.resolve("bag-info.txt"))
        .content()
        .contains("Bagging-Date: 2027-01-15", "Source-Organization: A Library");
    for (String file : Workspace.tree(bag).keySet()) {
      if (Files.isRegularFile(bag.resolve(file))) {
        assertThat(new String(Files.readAllBytes(bag.resolve(file)), UTF_8))
            .as(file)
            .doesNotContain("PRIVATE KEY", "Paper number 2");
      }
    }
    assertThat(source.run("export", bag.toString()).expect(2).err()).contains("already exists");
    assertThat(source.run("export", source.input.resolve("bag").toString()).expect(2).err())
        .contains("lies inside");
    source.write("templates/key.pem", privateKey);
    assertThat(source.run("export", home.resolve("c/bag").toString()).expect(2).err())
        .contains("key.pem holds a private key");
    assertThat(home.resolve("c")).isEmptyDirectory();
  }

  @Test
  void theInstructionsPassADepositAndCatchAlterations() throws Exception {
    Stream.of("sha256sum", "python3", "openssl").forEach(Programs::find);
    Path bag = export("bag");
    List<String> steps =
        Pattern.compile("(?ms)^sha256sum .*?$|^python3 .*?^END$")
            .matcher(Files.readString(bag.resolve("README.txt")))
            .results()
            .map(step -> step.group())
            .toList();
    assertThat(shell(bag, steps.get(0), 0)).isEmpty();
    assertThat(shell(bag, steps.get(1), 0)).contains("5 of 5 documents verified");
    assertThat(shell(bag, steps.get(2), 0)).contains("1 entries in one chain, 1 signed");
    Files.writeString(fileOf(bag, bundle(1)), tampered(bundle(1)).toString());
    Files.writeString(bag.resolve("data/journal/000001.json"), " ", StandardOpenOption.APPEND);
    for (String step : steps) {
      assertThat(shell(bag, step, 1)).contains("FAILED");
    }
  }

  @Test
  void damageToADepositIsNamedAndTheRestIsKept() throws IOException {
    Path bag = export("bag");
    Files.delete(fileOf(bag, bundle(1)));
    Files.write(bag.resolve("data/journal/000001.sig"), new byte[64]);
    assertThat(mine.run("import", bag.toString()).expect(1).out())
        .contains(
            id(bundle(1)) + ".bundle.json: the deposit's manifest lists it",
            "000001.sig: it is not as",
            "journal is damaged",
            "3 added",
            "2 failed");
    assertThat(mine.home.resolve("journal")).doesNotExist();
  }

  @Test
  void aDepositsKeysAreNotAdoptedAndAnOwnJournalStays() throws IOException {
    mine.configure("trusted_keys: []");
    mine.write("journal/000001.json", "mine");
    assertThat(mine.run("import", export("bag.zip").toString()).expect(1).out())
        .contains("untrusted", "0 added", "holds a journal already");
    assertThat(mine.home.resolve("journal/000001.json")).hasContent("mine");
  }

  @Test
  void everyShapeIsKeptAndOneBadEntryStopsNothing() throws IOException {
    mine.configure("exclude: [" + id(bundle(5)) + "]");
    Path zip =
        Files.write(
            home.resolve("all.zip"),
            Archives.zip(
                Map.of(
                    "../../escape.json", bundle(0),
                    "0-first.json", arxivFile().bytes(),
                    "array.json",
                        "[" + bundle(1) + "," + tampered(bundle(2)) + "," + enriched + "]",
                    "lines.jsonl.gz",
                        Archives.gzip((bundle(3) + "\n{\"cut\n{}\n" + bundle(5)).getBytes(UTF_8)),
                    "notes.txt", "Dear colleague")));
    JsonObject report =
        Documents.parse(mine.run("import", "--json", zip.toString()).expect(1).out());
    assertThat(report.object("summary").toString())
        .contains("\"added\":4,\"updated\":1", "\"skipped\":1,\"failed\":2");
    assertThat(report.toString())
        .contains("all.zip/array.json, item 2", "all.zip/lines.jsonl.gz, line 2");
    assertThat(Paths.list(mine.input))
        .hasSize(5)
        .allMatch(file -> file.getFileName().toString().matches("[A-Z2-7]{26}\\.\\w+\\.json"));
    assertThat(mine.input.resolve(id(enriched) + ".arxiv.json"))
        .content()
        .contains(ABSTRACT)
        .doesNotContain(ORDER);
  }

  @Test
  void aBuiltSiteCanBeImportedButAPathWithoutDocumentsFails() throws IOException {
    source.build();
    assertThat(mine.run("import", source.out.toString()).expect(0).out()).contains("0 failed");
    assertThat(mine.run("import", source.home.resolve("art").toString()).expect(1).out())
        .contains("no bundle and no record");
    assertThat(mine.run("import", home.resolve("absent").toString()).expect(2).err())
        .contains("no such file");
  }

  private static Path fileOf(Path bag, JsonObject bundle) {
    return bag.resolve(
        "data/bundles/" + id(bundle).substring(0, 2) + "/" + id(bundle) + ".bundle.json");
  }

  private static String shell(Path folder, String script, int status) throws Exception {
    return Child.run(folder, status, List.of("sh", "-c", script));
  }
}
