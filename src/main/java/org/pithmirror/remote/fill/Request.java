package org.pithmirror.remote.fill;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.OperatorText;
import org.pithmirror.files.CannotRunException;
import org.pithmirror.files.Paths;
import org.pithmirror.protocol.Identifier;

/**
 * One thing to fetch, as it was written.
 *
 * @param label the text, after its file and line if it has them
 * @param identifier absent if the text is none
 */
public record Request(String label, @Nullable Identifier identifier) {
  public static Request of(String text) {
    return new Request(text, Identifier.parse(text).orElse(null));
  }

  /** Reads a list file: identifiers apart by line, space or comma, and comments from a '#'. */
  public static List<Request> readList(Path file) {
    List<String> lines;
    try {
      lines = OperatorText.decode(Files.readAllBytes(file), Paths.shown(file)).lines().toList();
    } catch (IOException e) {
      throw CannotRunException.io("read", file, e);
    }
    List<Request> requests = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).replace('\u00a0', ' ').replaceFirst("(^|\\s)#.*", "").strip();
      List<Request> words =
          Pattern.compile("[\\s,;\"]+")
              .splitAsStream(line)
              .filter(word -> !word.isEmpty())
              .map(Request::of)
              .toList();
      for (Request request :
          words.stream().allMatch(word -> word.identifier() != null) ? words : List.of(of(line))) {
        requests.add(
            new Request(
                Paths.shown(file) + ":" + (i + 1) + ": " + request.label(), request.identifier()));
      }
    }
    return requests;
  }
}
