package org.pithmirror;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.pithmirror.testkit.Documents.EARLY;
import static org.pithmirror.testkit.Documents.REGISTRY;
import static org.pithmirror.testkit.Documents.bundlePath;
import static org.pithmirror.testkit.Documents.id;
import static org.pithmirror.testkit.Documents.newer;
import static org.pithmirror.testkit.Documents.number;
import static org.pithmirror.testkit.Documents.paper;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pithmirror.format.Layout;
import org.pithmirror.json.JsonObject;
import org.pithmirror.testkit.Bundles;
import org.pithmirror.testkit.MockHost;
import org.pithmirror.testkit.OperatorKeys;
import org.pithmirror.testkit.Programs;
import org.pithmirror.testkit.Workspace;

/**
 * The Pages workflow's shell steps, each time in a fresh clone of a local bare remote, with a host
 * on loopback for Pages.
 */
class WorkflowIT {
  private static final String SCRIPT = Path.of(".github/mirror.sh").toAbsolutePath().toString();

  @TempDir Path home;
  private final OperatorKeys keys = OperatorKeys.generate();
  private Workspace operator;
  private MockHost pages;
  private MockHost registry;

  @BeforeEach
  void fork() throws Exception {
    pages = new MockHost(home.resolve("deployed"));
    registry = new MockHost(home.resolve("nothing"));
    shell(home, "git init -q --bare -b main remote.git && git clone -q remote.git operator", 0);
    operator = new Workspace(home.resolve("operator"));
    configure("");
    for (int n = 0; n < 3; n++) {
      operator.put(id(hosted(n)) + ".bundle.json", hosted(n));
      registry.on(bundlePath(hosted(n)), MockHost.answer(200, newer(hosted(n))));
    }
    for (String name : List.of(".gitignore", ".gitattributes")) {
      Files.copy(Path.of(name), operator.home.resolve(name));
    }
    shell(
        operator.home,
        "git checkout -q -B main && git add -A && git commit -qm Start && git push -qu origin main",
        0);
  }

  @AfterEach
  void stop() {
    pages.close();
    registry.close();
  }

  private JsonObject hosted(int n) {
    return REGISTRY.bundle(paper(n), EARLY, registry.url());
  }

  private void configure(String yaml) throws IOException {
    operator.configure(
        "registry: " + registry.url() + "\nnetwork: {retries: 0, rate: 1000}\n" + yaml);
  }

  private String shell(Path folder, String script, int status) throws Exception {
    Programs.find("git");
    ProcessBuilder builder =
        new ProcessBuilder("bash", "-ec", script)
            .directory(folder.toFile())
            .redirectErrorStream(true);
    builder
        .environment()
        .keySet()
        .removeIf(name -> name.toLowerCase(Locale.ROOT).endsWith("_proxy"));
    builder.environment().putAll(keys.environment());
    builder
        .environment()
        .putAll(
            Map.of(
                "PITH_JAR",
                Path.of("target/pith-mirror.jar").toAbsolutePath().toString(),
                "PAGES_URL",
                pages.url(),
                "GITHUB_OUTPUT",
                home.resolve("outputs").toString(),
                "AUDIT_WAITS",
                "0",
                "GIT_CONFIG_GLOBAL",
                "/dev/null",
                "GIT_AUTHOR_NAME",
                "test",
                "GIT_AUTHOR_EMAIL",
                "test@example.org",
                "GIT_COMMITTER_NAME",
                "test",
                "GIT_COMMITTER_EMAIL",
                "test@example.org"));
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isEqualTo(status);
    return output;
  }

  /** Returns whether the run would be failed after its deploy. */
  private boolean runWorkflow(boolean refresh) throws Exception {
    shell(
        home,
        "rm -rf runner; : > outputs; git clone -q remote.git runner; cd runner; REFRESH="
            + refresh
            + " bash "
            + SCRIPT
            + " record; bash "
            + SCRIPT
            + " build; rm -rf ../deployed; mv out ../deployed",
        0);
    return Files.readString(home.resolve("outputs")).contains("trouble=true");
  }

  private void push() throws Exception {
    shell(operator.home, "git commit -qam Change && git pull -q --rebase && git push -q", 0);
  }

  @Test
  void aTakedownDeploysPastARottenFileAndTheNextNightRepairsIt() throws Exception {
    assertThat(runWorkflow(false)).isFalse();
    assertThat(home.resolve("deployed/robots.txt")).content().contains(pages.url());

    Bundles.rot(operator.input.resolve(id(hosted(0)) + ".bundle.json"));
    configure("exclude: [2401.00001]");
    push();
    assertThat(runWorkflow(false)).isTrue();
    assertThat(home.resolve("deployed/" + bundlePath(hosted(0)))).hasContent(hosted(0).toString());
    assertThat(home.resolve("deployed/" + bundlePath(hosted(1)))).doesNotExist();
    shell(home, "cd runner; bash " + SCRIPT + " audit", 0);

    assertThat(runWorkflow(true)).isFalse();
    assertThat(shell(home, "git -C remote.git log -1 --format=%B", 0))
        .startsWith("Update the mirror")
        .contains(
            "repaired: " + number(hosted(0)),
            "updated: " + number(hosted(2)),
            "Journal entry 3, signed");
    operator
        .run(
            "audit",
            pages.url(),
            "--max-age",
            "1",
            "--key",
            Files.writeString(home.resolve("key.pem"), keys.publicPem()).toString())
        .expect(0);
  }

  @Test
  void aCheckpointThatCannotBeStoredIsNotDeployedAndTheConfiguredAddressWins() throws Exception {
    configure("site: {base_url: 'https://mirror.invalid'}");
    push();
    shell(
        home,
        "printf '#!/bin/sh\\n"
            + "exit 1\\n"
            + "' > remote.git/hooks/pre-receive; chmod +x remote.git/hooks/pre-receive",
        0);
    assertThat(runWorkflow(false)).isTrue();
    assertThat(home.resolve("deployed/" + Layout.JOURNAL)).doesNotExist();
    assertThat(home.resolve("deployed/robots.txt")).content().contains("https://mirror.invalid/");

    shell(home, "cd runner; rm bundles/*; bash " + SCRIPT + " build", 2);
  }
}
