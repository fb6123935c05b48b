package org.pithmirror.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A page of the manual, or a part of one, for tests that follow it as it is written. */
public record Manual(String text) {
  public static Manual page(String name) throws IOException {
    return new Manual(Files.readString(Path.of("docs", name + ".md")));
  }

  /** From that heading to the next one of any level. */
  public Manual section(String heading) {
    Matcher section =
        Pattern.compile("(?ms)^##+ " + Pattern.quote(heading) + "$(.*?)(?=^##|\\z)").matcher(text);
    assertThat(section.find()).as("a section named %s", heading).isTrue();
    return new Manual(section.group(1));
  }

  public List<String> examples(String language) {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(text)
        .results()
        .map(example -> example.group(1))
        .toList();
  }

  public String example(String language) {
    return examples(language).get(0);
  }
}
