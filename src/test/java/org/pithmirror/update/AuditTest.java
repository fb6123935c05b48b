package org.pithmirror.update;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pithmirror.testkit.Documents.REGISTRY;
import static org.pithmirror.testkit.Documents.bundle;
import static org.pithmirror.testkit.Documents.bundlePath;
import static org.pithmirror.testkit.Documents.id;
import static org.pithmirror.testkit.Documents.newer;
import static org.pithmirror.testkit.Documents.number;
import static org.pithmirror.testkit.Documents.pagePath;
import static org.pithmirror.testkit.Documents.paper;
import static org.pithmirror.testkit.Documents.parse;
import static org.pithmirror.testkit.Documents.tampered;
import static org.pithmirror.testkit.MockHost.answer;
import static org.pithmirror.testkit.MockHost.file;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.pithmirror.format.Layout;
import org.pithmirror.json.JsonObject;
import org.pithmirror.testkit.MockHost;
import org.pithmirror.testkit.Showcase;
import org.pithmirror.testkit.Workspace;

class AuditTest {
  private static final JsonObject BUNDLE = bundle(0);
  private Workspace site;
  private MockHost host;

  @BeforeEach
  void publish(@TempDir Path home) throws IOException {
    site = new Workspace(home);
    site.configure("network: {retries: 0}");
    site.fill(2);
    site.put("later.json", newer(bundle(2)));
    site.put("record.json", REGISTRY.record(paper(1)));
    Showcase.addTo(site);
    site.build();
    host = new MockHost(site.out);
  }

  @AfterEach
  void stop() {
    host.close();
  }

  private List<String> codes(String location, int status) {
    String json = site.run("audit", location, "--json").expect(status).out();
    JsonObject report = parse(json);
    return Stream.of(
            report.objects("results").stream()
                .filter(result -> result.text("status").equals("rejected"))
                .flatMap(result -> result.objects("problems").stream()),
            report.objects("problems").stream(),
            report.objects("warnings").stream())
        .flatMap(problems -> problems)
        .map(problem -> problem.text("code"))
        .distinct()
        .toList();
  }

  @Test
  void aSoundMirrorPassesAsAFolderAndOverHttp() {
    for (String location : List.of(site.out.toString(), host.url() + "/")) {
      assertThat(site.run("audit", location).expect(0).out())
          .contains(
              "Checked 12 of 12 documents", "built on 2026-09-01", "cannot prove that it holds all")
          .doesNotContain("warning:");
    }
    assertThat(site.run("audit", host.url(), "--sample", "2").expect(0).out())
        .contains("Checked 2 of 12", "built on 2026-09-01");
  }

  @Test
  void onlyTheAuditorsKeysCount() throws IOException {
    Files.writeString(site.config(), "");
    assertThat(codes(host.url(), 1))
        .containsExactlyInAnyOrder("untrusted_bundle_signature", "untrusted_receipt");
  }

  static Stream<Arguments> damage() {
    String state = "pith/" + id(BUNDLE) + "/state.json";
    String shard = ".well-known/pith/inventory/" + id(BUNDLE).charAt(0) + ".json";
    return Stream.of(
        damage(bundlePath(BUNDLE), text -> tampered(BUNDLE).toString(), "bundle_digest_mismatch"),
        damage(bundlePath(BUNDLE), text -> bundle(1).toString(), "wrong_document"),
        damage(bundlePath(BUNDLE), text -> newer(BUNDLE).toString(), "inventory_mismatch"),
        damage(bundlePath(BUNDLE), text -> text + "\r\n", "line_endings_rewritten"),
        damage(
            ".well-known/" + bundlePath(BUNDLE), text -> newer(BUNDLE).toString(), "copies_differ"),
        damage(state, text -> text.replace("Author One", "Author Six"), "wrong_state"),
        damage(
            pagePath(BUNDLE),
            text -> text.replace("<h1>Paper", "<h1 hidden>Paper number 0</h1><h1>Forged"),
            "wrong_page"),
        damage(
            pagePath(BUNDLE),
            text ->
                text.replace("citation_title\" content=\"", "citation_title\" content=\"Forged"),
            "wrong_page"),
        damage(
            pagePath(BUNDLE),
            text -> text.replace(number(BUNDLE), number(bundle(1))),
            "wrong_page"),
        damage(shard, text -> "{\"documents\":[]}", "inventory_mismatch"),
        damage(
            Layout.INVENTORY,
            text -> text.replace("\"count\":12", "\"count\":13"),
            "invalid_inventory"),
        damage(
            Layout.INVENTORY,
            text -> text.replace("\"inventory_version\":1", "\"inventory_version\":2"),
            "invalid_inventory"));
  }

  private static Arguments damage(String path, UnaryOperator<String> change, String code) {
    return Arguments.of(code, path, change);
  }

  @ParameterizedTest(name = "{0} at {1}")
  @MethodSource("damage")
  void damageIsNamed(String code, String path, UnaryOperator<String> change) throws IOException {
    site.write("out/" + path, change.apply(site.read(path)));
    assertThat(codes(host.url(), 1)).contains(code);
    assertThat(codes(site.out.toString(), 1)).contains(code);
  }

  @Test
  void hostFaultsAreNamed() throws IOException {
    Files.delete(site.out.resolve(pagePath(BUNDLE)));
    assertThat(codes(host.url(), 1)).containsExactly("missing_file");
    assertThat(codes(host.url() + "/elsewhere", 1)).containsExactly("not_a_mirror");
    host.on(".well-known", answer(404, ""));
    assertThat(codes(host.url(), 1)).containsExactly("well_known_dropped");
    host.on(".well-known", answer(403, ""));
    assertThat(codes(host.url(), 1)).containsExactly("well_known_forbidden");
    host.behave();
    host.onMissing(file(site.out.resolve("index.html")));
    assertThat(codes(host.url(), 1)).containsExactly("home_page_for_missing_file");
  }

  @Test
  void headersAndAPagesLineEndingsOnlyWarn() throws IOException {
    host.on(bundlePath(BUNDLE), answer(200, BUNDLE, "Content-Type", "text/plain"));
    site.write("out/" + pagePath(BUNDLE), site.read(pagePath(BUNDLE)).replace("\n", "\r\n"));
    assertThat(codes(host.url(), 0))
        .containsExactly("line_endings_rewritten", "missing_cors", "wrong_content_type");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "../secret.json",
        "/secret.json",
        "a/%2e%2e/%2e%2e/secret.json",
        "a\\\\..\\\\secret.json",
        "http://127.0.0.1/secret.json",
        "a?secret"
      })
  void anInventoryCannotLeadOutsideTheMirror(String path) throws IOException {
    site.write(
        "out/" + Layout.INVENTORY,
        site.read(Layout.INVENTORY)
            .replaceFirst(
                "\"path\":\"[^\"]+\"", Matcher.quoteReplacement("\"path\":\"" + path + "\"")));
    for (String location : List.of(host.url(), site.out.toString())) {
      assertThat(site.run("audit", location).expect(1).out())
          .contains("could lead out of the mirror");
    }
    assertThat(host.requests).noneMatch(request -> request.contains("secret"));
  }

  @Test
  void theLiveSiteGuardsABuildFromAnEmptyFolder() throws IOException {
    String[] build = {
      "build",
      "--input",
      Files.createDirectory(site.home.resolve("empty")).toString(),
      "--output",
      site.home.resolve("fresh").toString(),
      "--live",
      host.url()
    };
    assertThat(site.run(build).expect(2).err())
        .contains("11 of the 11 records of the deployed site");
    host.on(".well-known", answer(500, ""));
    assertThat(site.run(build).expect(2).err())
        .contains("HTTP 500", "cannot tell what it would remove");
    assertThat(site.home.resolve("fresh")).doesNotExist();
    host.on(".well-known", answer(404, "<html>"));
    assertThat(site.run(build).expect(0).err()).contains("first deploy");
    host.behave();
    site.run("build", "--output", site.home.resolve("second").toString(), "--live", host.url())
        .expect(0);
  }
}
