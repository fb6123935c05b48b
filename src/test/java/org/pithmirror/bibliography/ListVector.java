package org.pithmirror.bibliography;

import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.util.List;

/** A list and its entries, as the command and the page must both read it. */
public record ListVector(String about, String name, List<String> lines, List<Read> entries) {
  /** What is found is the identifier, or the kind of an entry that has none. */
  public record Read(int line, String key, String found, String title) {}

  public static List<ListVector> all() throws IOException {
    return List.of(
        new JsonMapper()
            .readValue(
                ListVector.class.getResourceAsStream("/vectors/references.json"),
                ListVector[].class));
  }

  @Override
  public String toString() {
    return about;
  }
}
