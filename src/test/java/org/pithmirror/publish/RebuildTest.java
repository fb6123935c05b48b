package org.pithmirror.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pithmirror.testkit.Documents.EARLY;
import static org.pithmirror.testkit.Documents.HOME;
import static org.pithmirror.testkit.Documents.REGISTRY;
import static org.pithmirror.testkit.Documents.STRANGER;
import static org.pithmirror.testkit.Documents.bundle;
import static org.pithmirror.testkit.Documents.bundlePath;
import static org.pithmirror.testkit.Documents.id;
import static org.pithmirror.testkit.Documents.newer;
import static org.pithmirror.testkit.Documents.number;
import static org.pithmirror.testkit.Documents.paper;
import static org.pithmirror.testkit.Documents.tampered;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pithmirror.io.Paths;
import org.pithmirror.testkit.Workspace;

class RebuildTest {
  private Workspace site;

  @BeforeEach
  void start(@TempDir Path home) throws IOException {
    site = new Workspace(home);
    site.fill(3);
  }

  private void assertRefused(Path output, String cause) throws IOException {
    Map<String, String> before = Workspace.tree(site.home);
    assertThat(site.run("build", "--output", output.toString()).expect(2).err()).contains(cause);
    Map<String, String> after = Workspace.tree(site.home);
    Stream.of(before, after)
        .forEach(tree -> tree.keySet().removeIf(path -> path.startsWith(".pith-cache")));
    assertThat(after).isEqualTo(before);
  }

  @Test
  void theOutputStaysApartFromWhatCannotBeRebuilt() throws IOException {
    assertRefused(site.input, "is the same folder as the input");
    assertRefused(site.input.resolve("new/site"), "lies inside the input");
    assertRefused(site.home, "holds the input");
    assertRefused(
        Files.createSymbolicLink(site.home.resolve("link"), site.input).resolve("site"),
        "lies inside the input");
    assertRefused(
        Files.createSymbolicLink(site.home.resolve("dangling"), site.input.resolve("later")),
        "lies inside the input");
    site.write("site/theme/assets/a.css", "");
    site.configure("templates: site/theme");
    assertRefused(site.home.resolve("site"), "holds the templates");
  }

  @Test
  void theOutputMayNotHoldTheConfigOrWhatALinkInTheInputLeadsTo() throws IOException {
    site.build();
    Path link =
        Files.createSymbolicLink(
            site.input.resolve("published.json"), site.out.resolve(bundlePath(bundle(0))));
    assertRefused(site.out, "holds a link in the input");
    Files.delete(link);
    Files.createSymbolicLink(
        site.config(), Files.move(site.config(), site.out.resolve(".config.yaml")));
    assertRefused(site.out, "holds the config");
  }

  @Test
  void aFolderWithOtherContentIsRefusedButTheUsualCompanionsAreNot() throws IOException {
    List<String> companions =
        List.of(
            "CNAME",
            "README.md",
            "LICENSE",
            ".git/HEAD",
            ".gitattributes",
            ".well-known/security.txt");
    for (String name : companions) {
      site.write("out/" + name, "mine");
    }
    Path thesis = site.write("out/thesis.tex", "mine");
    assertRefused(site.out, "\"thesis.tex\" and is not a mirror");
    Files.delete(thesis);
    assertThat(site.build().err()).contains(".gitattributes is your own file");
    site.build();
    for (String name : companions) {
      assertThat(site.read(name)).isEqualTo("mine");
    }
  }

  @Test
  void filesThatWeDidNotWriteAreNeitherDeletedNorOverwritten() throws IOException {
    site.build();
    Path note = site.write("out/pith/" + id(bundle(0)) + "/note.txt", "mine");
    Files.delete(site.input.resolve("0.json"));
    Paths.deleteTree(site.home.resolve(".pith-cache"));
    site.build();
    assertThat(Paths.list(note.getParent())).containsExactly(note);
    site.write("out/policy/index.html", "mine");
    site.write("templates/pages/policy.md", "# Policy");
    assertRefused(site.out, "did not write the file there");
  }

  @Test
  void nothingIsWrittenOrDeletedThroughALink() throws IOException {
    site.build();
    Path folder = site.out.resolve("pith/" + id(bundle(0)));
    Path elsewhere = Files.move(folder, site.home.resolve("elsewhere"));
    Files.createSymbolicLink(folder, elsewhere);
    Map<String, String> before = Workspace.tree(elsewhere);
    site.put("0.json", newer(bundle(0)));
    assertThat(site.run("build").expect(2).err()).contains("symbolic link");
    Files.delete(site.input.resolve("0.json"));
    assertThat(site.run("build").expect(2).err()).contains("symbolic link");
    assertThat(Workspace.tree(elsewhere)).isEqualTo(before);
  }

  @Test
  void aLedgerCannotPointOutsideTheSite() throws IOException {
    site.build();
    site.write(
        "out/.pith-mirror/files-0.txt",
        site.read(".pith-mirror/files-0.txt").replace("# end", "../bundles/0.json\n# end"));
    site.build();
    assertThat(site.input.resolve("0.json")).exists();
  }

  @Test
  void aLoginPageOverABundleDoesNotUnpublishItOrRollItBack() throws IOException {
    site.put("newer.json", newer(bundle(1)));
    site.build();
    Map<String, String> published = Workspace.tree(site.out);
    site.put("0.json", "<html>Sign in</html>");
    Files.delete(site.input.resolve("newer.json"));
    for (int again = 0; again < 2; again++) {
      assertThat(site.run("build").expect(1).out())
          .contains("3 records published, 1 rejected", "Kept 2 published documents");
      assertThat(Workspace.tree(site.out)).isEqualTo(published);
      Files.delete(site.out.resolve(bundlePath(bundle(0))));
      Paths.deleteTree(site.home.resolve(".pith-cache"));
    }
    Files.delete(site.input.resolve("0.json"));
    site.build();
    assertThat(Workspace.tree(site.out)).isEqualTo(site.cleanTree());
  }

  @Test
  void aRejectionKeepsNothingThatIsExcludedUntrustedOrAltered() throws IOException {
    site.configure(
        REGISTRY.trustedKeysYaml() + STRANGER.trustedKeysYaml().replace("trusted_keys:\n", ""));
    site.put("stranger.json", STRANGER.bundle(paper(7), EARLY, HOME));
    site.build();
    site.put("0.json", "");
    site.put("1.json", "");
    Files.writeString(site.out.resolve(bundlePath(bundle(1))), tampered(bundle(1)).toString());
    Files.writeString(
        site.out.resolve(".well-known/" + bundlePath(bundle(1))), bundle(2).toString());
    site.configure("exclude: [2401.00000]");
    assertThat(site.run("build").expect(1).out())
        .contains("1 record published")
        .doesNotContain("Kept");
    assertThat(Workspace.tree(site.out)).isEqualTo(site.cleanTree());
  }

  @ParameterizedTest
  @CsvSource({"3,3,2", "3,2,0", "39,20,0", "42,21,0", "41,21,2"})
  void massRemovalNeedsTheFlag(int published, int removed, int status) throws IOException {
    site.fill(published);
    site.build();
    for (int n = 0; n < removed; n++) {
      Files.delete(site.input.resolve(n + ".json"));
    }
    if (status == 2) {
      assertRefused(site.out, "would remove " + removed + " of the " + published + " records");
      site.run("build", "--allow-mass-removal").expect(0);
    } else {
      site.build();
    }
    assertThat(Workspace.tree(site.out)).isEqualTo(site.cleanTree());
  }

  @Test
  void everyDeletedOrTruncatedFileComesBack() throws IOException {
    site.build();
    Map<String, String> whole = Workspace.tree(site.out);
    for (int damage = 0; damage < 2; damage++) {
      int turn = damage;
      for (String path : whole.keySet()) {
        Path file = site.out.resolve(path);
        if (Files.isRegularFile(file) && turn++ % 2 == 0) {
          Files.delete(file);
        } else if (Files.isRegularFile(file)) {
          Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) / 2));
        }
      }
      site.build();
      assertThat(Workspace.tree(site.out)).isEqualTo(whole);
    }
  }

  @Test
  void aTakedownWorksOnACopyThatLostItsHiddenFolders() throws IOException {
    site.build();
    Paths.deleteTree(site.out.resolve(".pith-mirror"));
    Paths.deleteTree(site.out.resolve(".well-known"));
    site.configure("exclude: ['" + number(bundle(1)) + "']");
    site.build();
    assertThat(Workspace.tree(site.out)).isEqualTo(site.cleanTree());
  }

  @Test
  void unchangedFilesKeepTheirTimeEvenWithADamagedCache() throws IOException {
    site.build();
    Map<String, String> before = Workspace.tree(site.out);
    FileTime old = FileTime.fromMillis(1_000_000_000_000L);
    for (String path : before.keySet()) {
      Files.setLastModifiedTime(site.out.resolve(path), old);
    }
    for (Path file : Paths.list(site.home.resolve(".pith-cache"))) {
      Files.writeString(file, "damaged, and long enough to be read");
    }
    site.put("new.json", bundle(9));
    site.build();
    Map<String, String> after = Workspace.tree(site.out);
    before
        .entrySet()
        .removeIf(
            entry ->
                entry.getValue().equals("folder")
                    || !entry.getValue().equals(after.get(entry.getKey())));
    assertThat(before).hasSizeGreaterThan(60);
    for (String path : before.keySet()) {
      assertThat(Files.getLastModifiedTime(site.out.resolve(path))).as(path).isEqualTo(old);
    }
  }

  @Test
  void pagesAndSearchFilesFollowWhenTheirNumberChanges() throws IOException {
    for (int size : List.of(64, 65, 128, 129, 399, 400, 601)) {
      for (int n = Paths.list(site.input).size(); n < size; n++) {
        site.put(
            n + ".json",
            bundle(
                paper(
                    String.format(Locale.ROOT, "2402.%05d", n), 1, n < 60 ? "Old" : "Later", "")));
      }
      site.build();
      assertThat(Workspace.tree(site.out)).as(size + " records").isEqualTo(site.cleanTree());
    }
    for (int n = 350; n < 601; n++) {
      Files.delete(site.input.resolve(n + ".json"));
    }
    site.build();
    assertThat(Workspace.tree(site.out)).isEqualTo(site.cleanTree());
  }

  @Test
  void anUnwritableCacheCostsOnlyTime() throws IOException {
    site.write(".pith-cache", "a file where the folder should be");
    assertThat(site.build().err()).contains("cannot write the cache");
    assertThat(site.read(bundlePath(bundle(0)))).isEqualTo(bundle(0).toString());
  }
}
