package org.pithmirror.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Files of expected results, which Java and the site's scripts must both give. */
public final class Vectors {
  private Vectors() {}

  /** The cells of each line that is no comment. */
  public static List<List<String>> cells(String name) {
    try {
      return Files.readAllLines(Path.of("src/test/resources/vectors/" + name + ".txt")).stream()
          .filter(line -> !line.startsWith("# "))
          .map(line -> List.of(line.split(" [|]( |$)", -1)))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static List<WrittenForms.Row> rows(String name) {
    return cells(name).stream().map(row -> new WrittenForms.Row(row.get(0), row.get(1))).toList();
  }
}
