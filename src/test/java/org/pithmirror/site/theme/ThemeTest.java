package org.pithmirror.site.theme;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pithmirror.config.Config;
import org.pithmirror.config.ConfigReader;
import org.pithmirror.testkit.Documents;
import org.pithmirror.testkit.Workspace;

class ThemeTest {
  private Workspace site;

  @BeforeEach
  void start(@TempDir Path home) throws IOException {
    site = new Workspace(home);
    site.fill(1);
  }

  @Test
  void theJarShipsEveryTemplateAndScript() throws IOException {
    assertThat(Theme.BUILT_IN)
        .containsAll(
            Workspace.tree(Path.of("templates")).keySet().stream()
                .filter(path -> path.matches(".*\\.(ftl.|js)"))
                .toList());
  }

  @Test
  void overridesApplyFileByFileAndAreEscaped() throws IOException {
    site.configure("site: {name: '<b>'}");
    site.write(
        "templates/home.ftlh", "${site.name} ${2025 + page.records} ${page.newest[0].title.text}");
    site.build();
    assertThat(site.read("index.html")).isEqualTo("&lt;b&gt; 2026 Paper number 0");
    assertThat(site.page("about/index.html").select("h1").text()).isEqualTo("About");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          record.ftlh | ${page.nothing} | record.ftlh:2: template error
          layout.ftlh | <#if> | layout.ftlh:2: template error
          home.ftlh | ${"freemarker.template.utility.Execute"?new()("id")} | home.ftlh:2: template error
          home.ftlh | ${page.class} | home.ftlh:2: template error
          home.ftlh | <#include "absent.ftlh"> | home.ftlh:2: template error
          home.ftlh | <#macro m><@m/></#macro><@m/> | calls itself without end
          pages/search.md | # Search | the site itself uses this name
          static/Index.html | x | the site itself uses this name
          static/pith/a.txt | x | the site itself uses this name
          static/.well-known/pith/inventory.json | x | the site itself uses this name
          static/about | x | the site itself uses this name
          static/assets/site.css | x | would be the same file
          pages/a b.md | # Spaces | Rename it
          """)
  void aBrokenThemeIsNamedAndChangesNothing(String file, String content, String message)
      throws IOException {
    site.build();
    Map<String, String> before = Workspace.tree(site.out);
    site.put("new.json", Documents.bundle(5));
    site.write("templates/" + file, "\n" + content);
    assertThat(site.run("build").expect(2).err()).contains(file, message).hasLineCount(1);
    assertThat(Workspace.tree(site.out)).isEqualTo(before);
  }

  record NoVariables() {}

  /**
   * Freemarker wraps a failure to load once more for whoever asks next, such as a second thread.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          <#if> | part.ftlh:2: template error
          caf\u00e9 | Save it again as UTF-8
          """)
  void aTemplateThatCannotBeLoadedIsNamedHoweverOftenItIsReached(String content, String message)
      throws IOException {
    Path part = site.write("templates/part.ftlh", "");
    Files.writeString(part, "\n" + content, ISO_8859_1);
    site.write("templates/imports.ftlh", "<#import 'part.ftlh' as part>");
    site.write("templates/includes.ftlh", "<#include 'part.ftlh'>");
    List<String> names = List.of("imports.ftlh", "includes.ftlh", "part.ftlh");
    for (String first : names) {
      Config config = ConfigReader.read(site.config());
      Templates templates = new Templates(new Theme(config), config.site());
      for (String name : Stream.concat(Stream.of(first), names.stream()).toList()) {
        assertThatThrownBy(() -> templates.render(name, new NoVariables()))
            .as(name + " after " + first)
            .hasMessageStartingWith(part.toString())
            .hasMessageContaining(message);
      }
    }
  }

  @Test
  void markdownCannotRunOrLoadAnything() throws IOException {
    site.write(
        "templates/pages/help/policy.md",
        "# Our policy\n\n"
            + "<script>alert(1)</script>\n\n"
            + "[a](JaVaScRiPt:alert(1)) [b](/status/) ![c](https://x.invalid/i.png)"
            + " [d](//x.invalid) [e](java&#9;script:x)\n\n"
            + "|h|\n"
            + "|-|\n"
            + "|v|\n");
    site.build();
    var main = site.page("help/policy/index.html").select("main");
    assertThat(main.select("script, img")).isEmpty();
    assertThat(main.select("a").eachAttr("href"))
        .containsExactly("../../status/", "https://x.invalid/i.png");
    assertThat(main.select("td").text()).isEqualTo("v");
    assertThat(site.page("index.html").select("nav").text()).contains("Our policy");
    site.write("templates/pages/deep.md", ">".repeat(20_000) + " x");
    assertThat(site.run("build").expect(2).err()).contains("deep.md", "nested too deeply");
  }
}
