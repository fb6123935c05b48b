package org.pithmirror.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.pithmirror.config.OperatorText;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.Paths;
import org.pithmirror.protocol.PithId;

/**
 * The takedowns of entries that the journal had lost. A config from the same backup lacks them, so
 * they count as excluded.
 */
public record TakenDown(JournalFolder journal) {
  private static final String FILE = "taken-down.txt";
  private static final String HEADER =
"""
# The published journal took these records down, and the config did not list them.
# They count as excluded. To publish one again, delete its line.
""";

  public Path file() {
    return journal.root().resolve(FILE);
  }

  public List<PithId> ids() {
    if (!Files.exists(file())) {
      return List.of();
    }
    try {
      return OperatorText.decode(Files.readAllBytes(file()), Paths.shown(file()))
          .lines()
          .map(String::strip)
          .filter(PithId::isValid)
          .map(PithId::new)
          .toList();
    } catch (IOException e) {
      throw CannotRunException.io("read", file(), e);
    }
  }

  /** Returns how many were not listed yet. */
  int add(List<PithId> more) {
    SortedSet<PithId> all = new TreeSet<>(ids());
    int before = all.size();
    if (all.addAll(more)) {
      journal.write(
          FILE,
          all.stream()
              .map(id -> id + "\n")
              .collect(Collectors.joining("", HEADER, ""))
              .getBytes(UTF_8));
    }
    return all.size() - before;
  }
}
