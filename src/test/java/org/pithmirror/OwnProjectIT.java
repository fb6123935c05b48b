package org.pithmirror;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pithmirror.io.Paths;
import org.pithmirror.testkit.Child;
import org.pithmirror.testkit.Documents;
import org.pithmirror.testkit.Jar;
import org.pithmirror.testkit.Manual;
import org.pithmirror.testkit.Programs;

/** The pom and the Java example of {@code docs/customise.md}, as they are written there. */
class OwnProjectIT {
  private static final String SAMPLE = "67UAAU7HI4HMLUKW5T4GOS4MIX";

  @TempDir Path home;

  @Test
  void aProjectThatDependsOnTheInstalledArtifactBuildsItsSite() throws Exception {
    // A name of its own leaves whatever the developer has installed alone.
    String artifact = "pith-mirror-" + home.getFileName();
    UnaryOperator<String> renamed =
        pom -> pom.replace("<artifactId>pith-mirror<", "<artifactId>" + artifact + "<");
    Path checkout = home.resolve("checkout");
    for (String folder : List.of("src/main", "templates")) {
      PathUtils.copyDirectory(Path.of(folder), Files.createDirectories(checkout.resolve(folder)));
    }
    Files.writeString(
        checkout.resolve("pom.xml"), renamed.apply(Files.readString(Path.of("pom.xml"))));
    Path project = projectWithSamples();
    Files.writeString(project.resolve("pom.xml"), renamed.apply(example("xml")));
    Path repository = Path.of(System.getProperty("localRepository"));
    try {
      maven(checkout, repository, "install", "-Dmaven.test.skip");
      assertThat(maven(project, repository, "exec:java")).contains("5 records published");
    } finally {
      Paths.deleteTree(repository.resolve("org/pithmirror").resolve(artifact));
    }
    assertThat(project.resolve("out/pith/" + SAMPLE + "/index.html"))
        .content()
        .contains("Our own mirror");
  }

  @Test
  void theJavaExampleRuns() throws Exception {
    Path project = projectWithSamples();
    Files.writeString(project.resolve("Check.java"), example("java"));
    assertThat(
            Child.run(
                project,
                0,
                List.of(
                    Jar.JAVA,
                    "-cp",
                    System.getProperty("java.class.path"),
                    "Check.java",
                    "bundles/" + SAMPLE + ".bundle.json")))
        .contains(":" + SAMPLE + " ", "5 records published", "ended with status 0");
  }

  private Path projectWithSamples() throws IOException {
    Path project = home.resolve("project");
    PathUtils.copyDirectory(Documents.SAMPLES, Files.createDirectories(project.resolve("bundles")));
    Files.writeString(project.resolve("site-config.yaml"), "site: {name: Our own mirror}");
    return project;
  }

  private static String example(String language) throws IOException {
    return Manual.page("customise").example(language);
  }

  private static String maven(Path folder, Path repository, String... goals) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                Programs.find("mvn", "mvn.cmd").toString(),
                "-B",
                "-q",
                "-Dmaven.repo.local=" + repository));
    if ("offline=true".equals(System.getProperty("pith.maven"))) {
      command.add("-o");
    }
    command.addAll(List.of(goals));
    return Child.run(folder, 0, command);
  }
}
