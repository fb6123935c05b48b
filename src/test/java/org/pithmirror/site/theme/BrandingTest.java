package org.pithmirror.site.theme;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pithmirror.config.BaseUrl;
import org.pithmirror.io.Paths;
import org.pithmirror.testkit.Workspace;

class BrandingTest {
  private Workspace site;

  @BeforeEach
  void start(@TempDir Path home) throws IOException {
    site = new Workspace(home);
    site.fill(3);
  }

  @Test
  void brandingComesAndGoesInARebuild() throws IOException {
    site.build();
    Map<String, String> plain = Workspace.tree(site.out);
    site.write("templates/assets/custom.css", "a {}");
    site.write("templates/static/CNAME", "m.invalid");
    site.write("templates/static/robots.txt", "mine");
    site.write("templates/static/.well-known/security.txt", "Contact: x");
    site.write("templates/static/.DS_Store", "junk");
    site.build();
    assertThat(site.page("search/index.html").select("link[rel=stylesheet]").eachAttr("href"))
        .endsWith("../assets/custom.css");
    assertThat(site.read("CNAME") + site.read("robots.txt") + site.read(".well-known/security.txt"))
        .isEqualTo("m.invalidmineContact: x");
    assertThat(site.out.resolve(".DS_Store")).doesNotExist();
    assertThat(Workspace.tree(site.out)).isEqualTo(site.cleanTree());
    Paths.deleteTree(site.home.resolve("templates"));
    site.build();
    assertThat(Workspace.tree(site.out)).isEqualTo(plain);
  }

  @ParameterizedTest
  @CsvSource({
    "art/our #1.svg, art/our #1.svg, assets/logo/our%20%231.svg",
    "templates/assets/l.png, templates/assets/l.png, assets/l.png",
    "assets/l.png, templates/assets/l.png, assets/l.png",
    "l.png, templates/assets/l.png, assets/l.png",
    "/l.png, templates/static/l.png, l.png"
  })
  void theLogoIsFoundWhereOperatorsPutIt(String setting, String file, String url)
      throws IOException {
    site.configure("site: {logo: '" + setting + "'}");
    assertThat(site.run("build").expect(2).err()).contains("site.logo: there is no file");
    site.write(file, "picture");
    site.build();
    assertThat(site.page("about/index.html").select("header img").attr("src"))
        .isEqualTo("../" + url);
    assertThat(site.read(URI.create(url).getPath())).isEqualTo("picture");
  }

  @Test
  void theAboutAndStatusPagesSayWhoRunsTheMirror() throws IOException {
    site.configure("site: {operator: '<Our> Library', contact: keeper@m.invalid}");
    site.build();
    for (String page : List.of("about/index.html", "status/index.html")) {
      assertThat(site.page(page).select("main").text())
          .contains("<Our> Library", "keeper@m.invalid");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ---~title: "Rules: ours"~tags: [a]~---~Text | Rules: ours Text | Rules: ours
          ---~# note~title: Other~---~# Rules~Text | Rules Text | Rules
          +++~title = "Rules"~+++~Text | Rules Text | Rules
          ---~---~Text | Text | policy
          ---~Text~~---~More | Text More | policy
          """)
  void frontMatterIsNotShown(String source, String text, String title) throws IOException {
    site.write("templates/pages/policy.md", source.replace("~", "\r\n"));
    site.build();
    assertThat(site.page("policy/index.html").select("main").text()).isEqualTo(text);
    assertThat(site.page("index.html").select("a[href=./policy/]").text()).isEqualTo(title);
  }

  @Test
  void anOperatorsPageKeepsTheAddressOfTheDataPage() throws IOException {
    site.write("templates/pages/data.md", "# Our data");
    site.build();
    assertThat(site.page("data/index.html").select("h1").text()).isEqualTo("Our data");
  }

  @Test
  void withLinksToFilesEveryLinkWithinTheMirrorNamesAFile() throws IOException {
    site.configure("site: {links: files, canonical: mirror, base_url: 'https://m.invalid/sub'}");
    site.write("templates/pages/help.md", "[status](/status/#keys)");
    site.build();
    List<String> targets = new ArrayList<>();
    for (String path : Workspace.tree(site.out).keySet()) {
      if (path.endsWith(".html")) {
        Document page = Jsoup.parse(site.read(path), "https://m.invalid/sub/" + path);
        assertThat(page.select("html").attr("data-links")).isEqualTo("files");
        page.select("[href], [action]")
            .forEach(link -> targets.add(link.absUrl(link.hasAttr("href") ? "href" : "action")));
      }
    }
    assertThat(targets)
        .filteredOn(url -> url.startsWith("https://m.invalid/"))
        .hasSizeGreaterThan(100)
        .allSatisfy(
            url ->
                assertThat(site.out.resolve(URI.create(url).getPath().substring("/sub/".length())))
                    .isRegularFile());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          <A class=x HREF='../a/@?q=/#b/'>
          <a href=a/@>
          <meta http-equiv="refresh" content="0;url=../../pith/A/@">
          <meta name="description" content="0;url=a/">
          <a title="see href='a/'" href="https://peer.invalid/">
          <a href="/elsewhere/"><a href="/sub/@">
          &lt;a href="a/"&gt; $1 \\
          """)
  void onlyLinksToTheMirrorsFoldersAreRewritten(String html) {
    assertThat(
            new FileLinks(Optional.of(BaseUrl.parse("https://m.invalid/sub")))
                .apply(html.replace("@", "")))
        .isEqualTo(html.replace("@", "index.html"));
  }
}
