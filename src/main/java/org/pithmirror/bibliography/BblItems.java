package org.pithmirror.bibliography;

import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.pithmirror.bibliography.ListLines.Line;

/** Reads a .bbl file: LaTeX's bibitems, and the entries that Biber writes for biblatex. */
final class BblItems {
  static final Pattern START = Pattern.compile("\\s*\\\\(?:bibitem(?![A-Za-z])|entry\\{)");

  private static final Pattern END =
      Pattern.compile(START.pattern() + "|\\s*\\\\end(?:entry|\\{thebibliography)");
  private static final Pattern COMMENT = Pattern.compile("(?<!\\\\)%(?![0-9A-F]{2}).*");

  /** Biber copies a title's "%" as it stands. */
  private static final Pattern BIBER_COMMENT = Pattern.compile("(?<!\\\\)%$");

  private static final Pattern KEY =
      Pattern.compile("(?s)\\s*\\\\[a-z]+\\s*(?:\\[.{0,5000}?\\]\\s*)?\\{([^{}]*)\\}");
  private static final Pattern FIELD = Pattern.compile("\\\\field\\{(\\w+)\\}\\{");
  private static final Pattern VERBATIM =
      Pattern.compile("\\\\verb\\{(\\w+)\\}\\s*\\\\verb (\\S+)");

  /** A style may put anything after a newblock, so only these say that a title follows. */
  private static final Pattern TITLE =
      Pattern.compile("\\\\(?:bibinfo\\s*\\{title\\}|showarticletitle|bibtitle)\\s*\\{");

  private static final Pattern PAGES = Pattern.compile("\\{pages\\}\\s*\\{\\d[^{}]{0,40}\\}");
  private static final Pattern TYPESETTING = Pattern.compile("\\\\allowbreak ?|\\\\-");

  private BblItems() {}

  static ListEntry read(Line first, ListLines lines) throws IOException {
    boolean isBiber = first.text().strip().startsWith("\\entry");
    Pattern comment = isBiber ? BIBER_COMMENT : COMMENT;
    StringBuilder item = new StringBuilder();
    for (Line line = first; line != null; line = lines.nextBefore(END)) {
      if (item.length() <= ListLines.LONGEST_ENTRY) {
        item.append(comment.matcher(line.text()).replaceFirst("").strip()).append(' ');
      }
    }
    String text = item.toString();
    Matcher key = KEY.matcher(text);
    if (!key.lookingAt()) {
      return ListEntry.unreadable(first.number(), "", "the item has no key");
    }
    if (text.length() > ListLines.LONGEST_ENTRY) {
      return ListEntry.unreadable(first.number(), key.group(1), ListLines.TOO_LONG);
    }
    String body = text.substring(key.end());
    return (isBiber ? biberFields(body) : itemFields(body)).toEntry(first.number(), key.group(1));
  }

  private static EntryFields biberFields(String body) {
    EntryFields fields = new EntryFields();
    Matcher field = FIELD.matcher(body);
    for (int from = 0; field.find(from); ) {
      String value = group(body, field.end());
      fields.add(EntryFields.Role.of(field.group(1)), value);
      from = field.end() + value.length();
    }
    VERBATIM
        .matcher(body)
        .results()
        .forEach(verbatim -> fields.add(EntryFields.Role.of(verbatim.group(1)), verbatim.group(2)));
    return fields;
  }

  private static EntryFields itemFields(String body) {
    EntryFields fields = new EntryFields();
    Matcher marker = TITLE.matcher(body);
    String title = marker.find() ? group(body, marker.end()) : "";
    fields.add(EntryFields.Role.TITLE, title);
    String rest = PAGES.matcher(body.replace(title, "")).replaceAll("");
    fields.addFound(WrittenIds.among(TYPESETTING.matcher(rest).replaceAll("")));
    return fields;
  }

  /** The text from there to the brace that closes it. */
  private static String group(String text, int start) {
    int end = start;
    for (int depth = 1; end < text.length(); end++) {
      depth += text.charAt(end) == '{' ? 1 : text.charAt(end) == '}' ? -1 : 0;
      if (depth == 0) {
        break;
      }
    }
    return text.substring(start, end);
  }
}
