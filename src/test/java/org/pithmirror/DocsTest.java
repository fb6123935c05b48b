package org.pithmirror;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.pithmirror.bibliography.Remark;
import org.pithmirror.cli.Run;
import org.pithmirror.config.ConfigReader;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.Paths;
import org.pithmirror.journal.News;
import org.pithmirror.journal.Nights;
import org.pithmirror.protocol.Check;
import org.pithmirror.protocol.Code;
import org.pithmirror.testkit.Manual;

/** The manual has every name that programs rely on, and names nothing that does not exist. */
class DocsTest {
  private static final String FLAG = "(?<![\\w-])(--[a-z][a-z-]*)";
  private static final List<String> SHARED_FLAGS = List.of("--config", "--help", "--version");

  @TempDir Path home;

  static List<Path> pages() throws IOException {
    return Stream.concat(
            Stream.of(Path.of("README.md"), Path.of("CHANGELOG.md")),
            Paths.list(Path.of("docs")).stream().filter(file -> file.toString().endsWith(".md")))
        .toList();
  }

  static List<String> commands() {
    return all("(?m)^  ([a-z]+) ", Run.of("--help").expect(0).out());
  }

  @Test
  void theCodesAreThoseOfTheProduct() throws IOException {
    String codes = Manual.page("codes").text();
    List<String> known = names(Code.values(), Remark.Cause.values(), Remark.Status.values());
    assertThat(all("`(\\w+)`", codes)).containsAll(known);
    assertThat(all("(?m)^\\| (`[^|]*)", codes.replace("| `status` |", "")))
        .flatMap(cell -> all("`(\\w+)`", cell))
        .isSubsetOf(known);
    assertThat(all("`(\\w+)`", Manual.page("formats").text()))
        .containsAll(names(Check.values(), News.values(), Nights.Outcome.values()));
  }

  @ParameterizedTest
  @MethodSource("commands")
  void aCommandsSectionHasEachOfItsFlags(String command) throws IOException {
    Manual page = Manual.page("commands");
    List<String> documented = new ArrayList<>(all(FLAG, page.section(command).text()));
    documented.addAll(SHARED_FLAGS);
    assertThat(documented).containsAll(flagsOf(command));
    assertThat(page.text()).contains(SHARED_FLAGS);
    assertThat(all("(?m)^\\| `" + FLAG, page.section(command).text())).isSubsetOf(flagsOf(command));
  }

  @Test
  void theKeysAreThoseOfTheProduct() throws IOException {
    List<String> keys = new ArrayList<>();
    for (String key : keysAt("%s")) {
      List<String> inner = keysAt(key + ": %s");
      String separator = List.of("peers", "trusted_keys").contains(key) ? "[]." : ".";
      keys.addAll(
          inner.isEmpty()
              ? List.of(key)
              : inner.stream().map(name -> key + separator + name).toList());
    }
    String page = Manual.page("configuration").text();
    assertThat(all("(?m)^\\| (`[^|]*)", page.substring(0, page.indexOf("## Environment"))))
        .flatMap(cell -> all("`(.*?)`", cell))
        .filteredOn(key -> !key.equals("trusted_keys"))
        .containsExactlyInAnyOrderElementsOf(keys);
  }

  @ParameterizedTest
  @MethodSource("pages")
  void examplesUseRealCommandsFlagsAndSettings(Path file) throws IOException {
    Manual page = new Manual(Files.readString(file));
    List<String> commands = commands();
    List<String> calls =
        new ArrayList<>(
            all("pith-mirror(?:\\.jar)? ([a-z][^;|#\n]*)", String.join("", page.examples("sh"))));
    all("`([a-z]+ [^`]*--[^`]*)`", page.text().replaceAll("(?s)```.*?```", "")).stream()
        .filter(call -> commands.contains(call.split(" ", 2)[0]))
        .forEach(calls::add);
    for (String call : calls) {
      assertThat(all(FLAG, call)).as(call).isSubsetOf(flagsOf(call.split(" ", 2)[0]));
    }
    for (String yaml : page.examples("yaml")) {
      assertThat(objectionTo(yaml)).as(yaml).isEmpty();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void linksLeadToAFileAndItsHeading(Path file) throws IOException {
    for (String link : all("]\\((?!https://)([^)]+)\\)", Files.readString(file))) {
      String[] parts = link.split("#", 2);
      Path target = parts[0].isEmpty() ? file : file.resolveSibling(parts[0]);
      assertThat(target).as(link).exists();
      if (parts.length > 1) {
        assertThat(all("(?m)^#+ (.*)", Files.readString(target)))
            .as(link)
            .map(heading -> heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", ""))
            .map(heading -> heading.replace(' ', '-'))
            .contains(parts[1]);
      }
    }
  }

  @Test
  void theReadmeLeadsToEveryPage() throws IOException {
    assertThat(all("]\\(([\\w/]+\\.md)\\)", Files.readString(Path.of("README.md"))))
        .map(Path::of)
        .containsAll(pages().subList(1, pages().size()));
  }

  private static List<String> flagsOf(String command) {
    return all("(?m)^ {2,6}(?:-\\w, )?" + FLAG, Run.of(command, "--help").expect(0).out());
  }

  /** The reader lists the keys of a mapping when it is given a word in its place. */
  private List<String> keysAt(String place) throws IOException {
    return all("with the keys (.*)", objectionTo(place.formatted("word"))).stream()
        .flatMap(keys -> all("(\\w+)", keys).stream())
        .toList();
  }

  private String objectionTo(String yaml) throws IOException {
    try {
      ConfigReader.read(Files.writeString(home.resolve("site-config.yaml"), yaml));
      return "";
    } catch (CannotRunException e) {
      return e.getMessage();
    }
  }

  private static List<String> names(Enum<?>[]... kinds) {
    return Stream.of(kinds)
        .flatMap(Stream::of)
        .map(value -> value.name().toLowerCase(Locale.ROOT))
        .toList();
  }

  /** The first group of each match. */
  private static List<String> all(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1)).toList();
  }
}
