package org.pithmirror.bibliography;

import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.pithmirror.bibliography.ListLines.Line;
import org.pithmirror.protocol.Identifier;

/** Mends an id or a DOI that a PDF has broken at the end of a line. */
final class WrappedIds {
  private static final int REACH = 60;
  private static final Pattern OPEN_END =
      Pattern.compile(
          "(?i)(?:(?:arxiv[:.]?"
              + " ?|abs/|pdf/)[\\d.]{0,10}|pith[:/][\\w:]{0,30}|[a-z]-|[a-z]/\\d{0,6})$");
  private static final Pattern DOI_PREFIX = Pattern.compile("10\\.\\d{4,9}/(?:\\S*/)?$");
  private static final Pattern SERIAL = Pattern.compile("\\d\\.\\d{4,5}$");
  private static final Pattern FIRST_WORD = Pattern.compile("\\s*(\\S{1,60})");

  private WrappedIds() {}

  /** The line, with the first word of the next if the two belong together. */
  static Line mend(Line line, ListLines lines) throws IOException {
    String text = line.text().stripTrailing();
    String end = text.substring(Math.max(0, text.length() - REACH));
    boolean isInDoi = end.endsWith("/") && DOI_PREFIX.matcher(end).find();
    Line next = isInDoi || OPEN_END.matcher(end).find() ? lines.peek(0) : null;
    if (next == null) {
      return line;
    }
    Matcher word = FIRST_WORD.matcher(next.text());
    if (!word.lookingAt() || !(isInDoi || completesId(end, word.group(1)))) {
      return line;
    }
    lines.next();
    if (word.end() < next.text().length()) {
      lines.putBack(next.from(word.end()));
    }
    return new Line(line.number(), text + word.group(1));
  }

  private static boolean completesId(String end, String word) {
    // Only digits or a version go on from there, which spares a list of URLs two scans a line.
    if ("0123456789vV".indexOf(word.charAt(0)) < 0 && SERIAL.matcher(end).find()) {
      return false;
    }
    List<Identifier> apart = Identifier.findAll(end + " \n" + word);
    return Identifier.findAll(end + word).stream()
        .anyMatch(found -> !apart.contains(found) && WrittenIds.hasItsLength(found));
  }
}
