package org.pithmirror.bibliography;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.OperatorText;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.Paths;
import org.pithmirror.protocol.Identifier;

/**
 * One thing to fetch, as it was written.
 *
 * @param label the text, after its file and line if it has them
 * @param identifier absent if the text is none
 * @param title as the list gives it, or empty
 */
public record Request(String label, @Nullable Identifier identifier, String title) {
  public Request(String label, @Nullable Identifier identifier) {
    this(label, identifier, "");
  }

  /**
   * Gives each identifier in a list, and each entry that cannot be read. One may come twice. A list
   * of nothing but comments gives none.
   */
  public static void forEachIn(String shownName, InputStream list, Consumer<Request> action)
      throws IOException {
    PaperList papers = paperList(shownName, list.readAllBytes());
    if (!papers.isBlank()) {
      requireSome(shownName, papers).forEach(action);
    }
  }

  public static Request of(String text) {
    return new Request(text, Identifier.parse(text).orElse(null));
  }

  /** Each identifier in a text once, and each line of a list that cannot be read. */
  public static List<Request> readList(String shownName, byte[] content) {
    return requireSome(shownName, paperList(shownName, content));
  }

  public static List<Request> readList(Path file) {
    return readList(Paths.shown(file), bytes(file));
  }

  /** The same, but a file of nothing but comments and blank lines is an empty list. */
  public static List<Request> readListOrNone(Path file) {
    PaperList list = paperList(Paths.shown(file), bytes(file));
    return list.isBlank() ? List.of() : requireSome(Paths.shown(file), list);
  }

  private static PaperList paperList(String shownName, byte[] content) {
    return new PaperList(shownName, OperatorText.decode(content, shownName));
  }

  private static List<Request> requireSome(String shownName, PaperList list) {
    List<Request> requests = list.requests();
    if (requests.stream().allMatch(request -> request.identifier() == null)) {
      throw new CannotRunException(
          shownName
              + " holds no Pith Number or arXiv id. Give a list, or any text with ids such as"
              + " arXiv:2506.06472 in it.");
    }
    return requests;
  }

  private static byte[] bytes(Path file) {
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw CannotRunException.io("read", file, e);
    }
  }
}
