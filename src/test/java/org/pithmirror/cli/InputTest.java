package org.pithmirror.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pithmirror.testkit.Documents.REGISTRY;
import static org.pithmirror.testkit.Documents.bundle;
import static org.pithmirror.testkit.Documents.bundlePath;
import static org.pithmirror.testkit.Documents.id;
import static org.pithmirror.testkit.Documents.newer;
import static org.pithmirror.testkit.Documents.number;
import static org.pithmirror.testkit.Documents.paper;
import static org.pithmirror.testkit.Documents.parse;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.pithmirror.json.JsonObject;
import org.pithmirror.json.JsonWriter;
import org.pithmirror.protocol.Sha256;
import org.pithmirror.testkit.Workspace;

class InputTest {
  private Workspace site;

  @BeforeEach
  void start(@TempDir Path home) throws IOException {
    site = new Workspace(home);
  }

  private Map<String, String> verdicts(String report) {
    Map<String, String> verdicts = new TreeMap<>();
    for (JsonObject result : parse(report).objects("results")) {
      verdicts.put(
          Path.of(result.text("file")).getFileName().toString(),
          result.text("status")
              + result.objects("problems").stream()
                  .map(problem -> " " + problem.text("code"))
                  .collect(Collectors.joining()));
    }
    return verdicts;
  }

  @Test
  void eachFileGetsItsVerdictAndNoneStopsTheOthers() throws IOException {
    site.put(
        "deep/er/notepad.TXT",
        ("\ufeff" + JsonWriter.indented(bundle(1)).replace("\n", "\r\n"))
            .getBytes(StandardCharsets.UTF_16LE));
    site.put("a.json", bundle(2));
    site.put("copy.json", bundle(2));
    site.put("old.json", bundle(3));
    site.put("new.json", newer(bundle(3)));
    site.put("record.json", REGISTRY.record(paper(3)));
    site.put("notes.txt", "[todo] caf\u00e9".getBytes(StandardCharsets.ISO_8859_1));
    site.put("list.txt", "[" + bundle(4) + "]");
    site.put("login.txt", "<html>");
    site.put("empty.json", "");
    site.put("other.json", "[1]");
    site.put("paper.pdf", "%PDF");
    site.put("._a.json", "\0\5");
    Files.createSymbolicLink(site.input.resolve("loop"), site.input);
    Files.createSymbolicLink(site.input.resolve("unmounted"), site.home.resolve("absent"));

    Path report = site.home.resolve("reports/r.json");
    Run build = site.run("build", "--report", report.toString()).expect(1);

    assertThat(verdicts(Files.readString(report)))
        .hasToString(
            "{._a.json=skipped hidden_file, a.json=verified, copy.json=superseded duplicate,"
                + " empty.json=rejected empty_file, list.txt=rejected bundle_array,"
                + " login.txt=rejected html_page, new.json=verified, notepad.TXT=verified,"
                + " notes.txt=skipped prose, old.json=superseded superseded, other.json=skipped"
                + " not_a_document, paper.pdf=skipped other_file, record.json=verified,"
                + " unmounted=rejected unreadable_file}");
    assertThat(build.out())
        .contains(
            "3 records published, 4 rejected, 0 warned, 4 skipped, 2 superseded.",
            site.out.toString());
    assertThat(build.err())
        .contains("empty.json: the file is empty [empty_file]. The download failed");
    assertThat(site.read(bundlePath(bundle(1)))).isEqualTo(bundle(1).toString());
    assertThat(site.read(bundlePath(bundle(3)))).isEqualTo(newer(bundle(3)).toString());
    assertThat(site.read("pith/" + id(bundle(3)) + ".json"))
        .isEqualTo(REGISTRY.record(paper(3)).toString());
    assertThat(site.run("verify", site.input.toString(), "--json").expect(1).out())
        .isEqualTo(Files.readString(report));
  }

  @Test
  void tiesGoToTheGreaterDigestWhateverTheNames() throws IOException {
    List<JsonObject> tied =
        Stream.of("x", "y")
            .map(value -> REGISTRY.sign(bundle(1).with("extra", value)))
            .sorted(Comparator.comparing(json -> Sha256.of(JsonWriter.compact(json)).hex()))
            .toList();
    for (int first = 0; first < 2; first++) {
      site.put("a.json", tied.get(first));
      site.put("b.json", tied.get(1 - first));
      site.build();
      assertThat(site.read(bundlePath(bundle(1)))).isEqualTo(tied.get(1).toString());
    }
  }

  @Test
  void anotherMirrorsTreeWorksAsInput() throws IOException {
    site.put("a.json", bundle(paper("2401.00001", 1, "error detail", "Author One")));
    site.put("b.json", REGISTRY.record(paper(2)));
    site.build();
    Path copy = site.home.resolve("copy");
    site.run("build", "--input", site.out.toString(), "--output", copy.toString()).expect(0);
    assertThat(Workspace.tree(copy)).isEqualTo(Workspace.tree(site.out));

    Path imported = Files.createDirectory(site.home.resolve("imported"));
    site.run("import", "--input", imported.toString(), site.out.toString()).expect(0);
    assertThat(imported.toFile().list()).hasSize(2);
  }

  @Test
  void strictnessChangesNothing() throws IOException {
    site.fill(1);
    Path warned = site.put("w.json", REGISTRY.sign(bundle(5).with("merge_version", "v9")));
    assertThat(site.run("build", "--strict").expect(1).out()).contains("Nothing was changed");
    assertThat(site.out).doesNotExist();
    site.run("verify", warned.toString()).expect(0);
    site.run("verify", warned.toString(), "--strict").expect(1);
    assertThat(site.build().out()).contains("2 records published, 0 rejected, 1 warned");
  }

  @Test
  void verifyWritesNothingAndSaysWhenItCheckedNothing() throws IOException {
    Path odd = site.put("download", bundle(1));
    Path other = site.put("other.json", "{}");
    Map<String, String> before = Workspace.tree(site.home);
    assertThat(site.run("verify", odd.toString()).expect(0).out())
        .contains(number(bundle(1)), "Paper number 1");
    assertThat(site.run("verify", other.toString(), "--strict").expect(1).err())
        .contains("nothing was checked");
    assertThat(Workspace.tree(site.home)).isEqualTo(before);
  }

  @Test
  void aDocumentCannotControlTheTerminal() throws IOException {
    Path file = site.put("a.json", "{\"\\u001b[2J\":1,\"\\u001b[2J\":2}");
    assertThat(site.run("verify", file.toString()).expect(1).out())
        .contains("duplicate_key")
        .doesNotContain("\u001b");
  }

  @Test
  void whatCannotRunGivesStatus2AndANextStep() {
    assertThat(site.run("build", "--input", site.home.resolve("absent").toString()).expect(2).err())
        .contains("absent: the input folder does not exist", "init");
    assertThat(site.out).doesNotExist();
    assertThat(Run.of("--config", "absent.yaml").expect(2).err())
        .contains("absent.yaml: there is no such config file");
    assertThat(Run.of("biuld").expect(2).err()).contains("build");
    assertThat(site.run("build", "--base-url", "ftp://x").expect(2).err())
        .contains("not an http or https URL");
    assertThat(site.run("verify", "absent.json").expect(2).err()).contains("no such file");
    assertThat(Run.of("init", site.home.toString()).expect(2).err()).contains("already exists");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "build",
        "verify",
        "init",
        "serve",
        "hints",
        "audit",
        "fetch",
        "sync",
        "benchmark"
      })
  void everyCommandHasHelp(String command) {
    assertThat(Run.of(command, "--help").expect(0).out())
        .contains("pith-mirror " + command, "--config");
    assertThat(Run.of("--help").expect(0).out()).contains(command);
  }
}
