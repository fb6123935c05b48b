package org.pithmirror.bibliography;

import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The lines of a list, with a view ahead. Memory does not grow with the list, or with a line. */
final class ListLines {
  /** Room for every arXiv id there is, about three million, each as a URL on a line of its own. */
  static final int MOST_LINES = 5_000_000;

  static final int MOST_CHARACTERS = 250_000_000;

  /** Of one entry. A collaboration's 3,000 authors take a fifth of it. */
  static final int LONGEST_ENTRY = 1_000_000;

  static final String TOO_LONG = "the entry has over a million characters";

  private static final int HEAD_LINES = 1000;
  private static final int LONGEST_WORD = 2000;

  /** A line longer than an entry may be comes in pieces, which share its number. */
  record Line(int number, String text) {
    Line from(int start) {
      return new Line(number, text.substring(start));
    }
  }

  private final Reader reader;
  private final char[] buffer = new char[8192];
  private final List<Line> ahead = new ArrayList<>();
  private int position;
  private int filled;
  private int number = 1;
  private int characters;
  private boolean afterReturn;
  private boolean isCut;

  ListLines(Reader reader) {
    this.reader = reader;
  }

  @Nullable Line peek(int offset) throws IOException {
    while (ahead.size() <= offset) {
      Line line = read();
      if (line == null) {
        return null;
      }
      ahead.add(line);
    }
    return ahead.get(offset);
  }

  @Nullable Line next() throws IOException {
    return ahead.isEmpty() ? read() : ahead.remove(0);
  }

  /** The next line, unless it starts with the pattern, in which case it stays. */
  @Nullable Line nextBefore(Pattern stop) throws IOException {
    Line line = peek(0);
    return line == null || stop.matcher(line.text()).lookingAt() ? null : next();
  }

  void putBack(Line line) {
    ahead.add(0, line);
  }

  /** The first lines, by which the format is told. They stay to be read. */
  List<Line> head() throws IOException {
    List<Line> head = new ArrayList<>();
    int length = 0;
    for (Line line = peek(0);
        line != null && head.size() < HEAD_LINES && length < LONGEST_ENTRY;
        line = peek(head.size())) {
      head.add(line);
      length += line.text().length();
    }
    return head;
  }

  /** The line at which a limit ended the reading. */
  OptionalInt cutAt() {
    return isCut ? OptionalInt.of(number) : OptionalInt.empty();
  }

  private @Nullable Line read() throws IOException {
    StringBuilder text = new StringBuilder();
    while (!isCut && hasCharacter()) {
      char next = buffer[position++];
      boolean isSecondHalf = afterReturn && next == '\n';
      afterReturn = next == '\r';
      if (isSecondHalf) {
        continue;
      }
      if (number > MOST_LINES || ++characters > MOST_CHARACTERS) {
        isCut = true;
      } else if (next == '\n' || next == '\r') {
        return line(number++, text);
      } else if (!isInvisible(next)) {
        text.append(next == '\u00a0' || next == '\f' ? ' ' : next);
        if (text.length() > LONGEST_ENTRY + (" \t,;".indexOf(next) < 0 ? LONGEST_WORD : 0)) {
          return new Line(number, text.toString());
        }
      }
    }
    return isCut || text.isEmpty() ? null : line(number, text);
  }

  /** A list that was copied from a chat or a README may have its code fence. */
  private static Line line(int number, StringBuilder text) {
    String whole = text.toString();
    return new Line(number, whole.startsWith("```") && whole.length() < 20 ? "" : whole);
  }

  /** Web pages and PDFs put these into long words, and joined files have a mark in the middle. */
  private static boolean isInvisible(char c) {
    return c == '\u00ad' || c == '\u200b' || c == '\ufeff';
  }

  private boolean hasCharacter() throws IOException {
    if (position == filled) {
      position = 0;
      filled = reader.read(buffer);
    }
    return position < filled;
  }
}
