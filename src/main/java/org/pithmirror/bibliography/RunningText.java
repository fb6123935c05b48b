package org.pithmirror.bibliography;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.pithmirror.bibliography.ListLines.Line;
import org.pithmirror.protocol.Identifier;

/**
 * Reads text that has no fields, such as a reference list pasted from a PDF. Every id in it counts.
 * Its lines are gathered into references, so that one without an id can be named.
 */
final class RunningText {
  /** "[12]", "[Lee19]", "12." or a bullet. A year at the start of a line is none. */
  private static final Pattern MARKER =
      Pattern.compile(
          "\\s*(?:\\[(\\d{1,4}|[A-Z][A-Za-z+]{0,8}\\d\\d[a-z]?)\\](?!\\()|(\\d{1,3})[.)]"
              + " |[-*\u2022] )");

  /** "Lee, A.", "Lee AB,", "A. Lee" or "Ann Lee" before a comma, a full stop or "and". */
  private static final Pattern AUTHOR =
      Pattern.compile(
          "(?!In |URL )(?:[a-z]{2,3} ){0,2}\\p{Lu}(?:[\\p{L}'\u2019-]+,? \\p{Lu}{1,2}[., ]|\\.["
              + " -]?\\p{Lu}|[\\p{L}-]+(?: \\p{Lu}[\\p{L}.-]*){1,2}(?:, \\p{Lu}|\\. | and | et"
              + " al))");

  private static final Pattern YEAR = Pattern.compile("(?<![\\d.])(?:19|20)\\d\\d(?!\\d)");
  private static final Pattern CLOSING = Pattern.compile("[.\\d)\\]/]");
  private static final Pattern COMMENT = Pattern.compile("\\s*#\\s*(?=[^#\\s])");
  private static final Pattern CUT_ID =
      Pattern.compile("(?i)arxiv(?::|\\.org/abs/) ?\\d[\\d.]*|^\\d{3,4}\\.\\d{3,6}$");
  private static final int MOST_LINES = 200;
  private static final int FEWEST_WORDS = 5;

  private final Consumer<ListEntry> action;
  private final boolean isBetweenEntries;
  private final boolean isMarked;
  private final List<Line> reference = new ArrayList<>();
  private int length;
  private boolean isDated;

  /**
   * @param isBetweenEntries whether the text stands among entries of BibTeX or the like, where it
   *     is a remark and no reference
   */
  RunningText(List<Line> head, boolean isBetweenEntries, Consumer<ListEntry> action) {
    this.action = action;
    this.isBetweenEntries = isBetweenEntries;
    long marked = head.stream().filter(line -> MARKER.matcher(line.text()).lookingAt()).count();
    this.isMarked = marked > 0 && marked * 12 >= head.size();
  }

  void add(Line line) {
    String text = line.text().strip();
    if (text.isEmpty() || isCommentedOut(text) || (isBetweenEntries && text.startsWith("%"))) {
      end();
      return;
    }
    if (isBetweenEntries
        || reference.size() == MOST_LINES
        || length > ListLines.LONGEST_ENTRY
        || startsReference(text)) {
      end();
    }
    reference.add(new Line(line.number(), text));
    length += text.length();
    isDated = isDated || YEAR.matcher(text).find() || WrittenIds.holdsId(text);
  }

  void end() {
    if (!reference.isEmpty()) {
      report(reference.stream().map(Line::text).collect(Collectors.joining(" ")));
    }
    reference.clear();
    length = 0;
    isDated = false;
  }

  private boolean startsReference(String text) {
    if (isMarked || reference.isEmpty()) {
      return MARKER.matcher(text).lookingAt();
    }
    String last = reference.get(reference.size() - 1).text();
    boolean isAfterHeading = reference.size() == 1 && !isDated && !last.contains(" ");
    boolean isClosed = isDated && CLOSING.matcher(last.substring(last.length() - 1)).matches();
    return isAfterHeading || (isClosed && AUTHOR.matcher(text).lookingAt());
  }

  private void report(String text) {
    int first = reference.get(0).number();
    Matcher marker = MARKER.matcher(text);
    boolean hasMarker = marker.lookingAt();
    String key = hasMarker ? keyOf(marker) : "";
    Map<Identifier, Integer> lineOf = new LinkedHashMap<>();
    for (Line line : reference) {
      ListedLine alone = ListedLine.of(line);
      boolean isAlone = alone.words().size() == 1 && alone.isSurelyListed();
      (isAlone ? alone.listed() : WrittenIds.among(line.text()))
          .forEach(identifier -> lineOf.putIfAbsent(identifier, line.number()));
    }
    List<Identifier> found = WrittenIds.withVersions(List.copyOf(lineOf.keySet()));
    for (Identifier identifier : found) {
      int line = found.size() == 1 ? first : lineOf.getOrDefault(identifier, first);
      action.accept(ListEntry.of(line, key, identifier, ""));
    }
    if (!found.isEmpty()) {
      return;
    }
    Matcher cut = CUT_ID.matcher(text);
    if (cut.find()) {
      action.accept(ListEntry.unreadable(first, key, WrittenIds.damage(cut.group())));
    } else if (!isBetweenEntries
        && (hasMarker
            || isDated
            || text.contains("/")
            || text.split(" ", -1).length >= FEWEST_WORDS)) {
      String words = hasMarker ? text.substring(marker.end()) : text;
      action.accept(ListEntry.lacking(first, key, ListEntry.Kind.WITHOUT_ID, words));
    }
  }

  private static String keyOf(Matcher marker) {
    return Objects.requireNonNullElse(marker.group(marker.group(1) != null ? 1 : 2), "");
  }

  /** In Markdown a "#" starts a heading, so it is a comment only directly before an id. */
  private static boolean isCommentedOut(String text) {
    Matcher comment = COMMENT.matcher(text);
    return comment.lookingAt()
        && ListedLine.of(new Line(0, ListedLine.GAP.split(text.substring(comment.end()), 2)[0]))
            .isSurelyListed();
  }
}
