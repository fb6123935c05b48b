package org.pithmirror.bibliography;

import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.pithmirror.bibliography.EntryFields.Role;
import org.pithmirror.bibliography.ListLines.Line;

/** Reads RIS, as EndNote, Zotero and publishers write it. */
final class RisRecords {
  static final Pattern START = Pattern.compile("\\s*TY {1,2}[-\u2013] ");

  private static final Pattern TAG = Pattern.compile("\\s*([A-Z][A-Z0-9]) {1,2}[-\u2013](?: |$)");

  private RisRecords() {}

  static ListEntry read(Line first, ListLines lines) throws IOException {
    EntryFields fields = new EntryFields();
    String key = "";
    String tag = "";
    StringBuilder value = new StringBuilder();
    long length = 0;
    for (Line line = lines.nextBefore(START); line != null; line = lines.nextBefore(START)) {
      Matcher next = TAG.matcher(line.text());
      boolean isTagged = next.lookingAt();
      if (isTagged && next.group(1).equals("ER")) {
        break;
      }
      length += line.text().length() + 1;
      if (length > ListLines.LONGEST_ENTRY) {
        continue;
      }
      if (isTagged) {
        fields.add(roleOf(tag), value.toString());
        tag = next.group(1);
        value = new StringBuilder(line.text().substring(next.end()));
        key = tag.equals("ID") ? value.toString() : key;
      } else {
        value.append('\n').append(line.text());
      }
    }
    fields.add(roleOf(tag), value.toString());
    return length > ListLines.LONGEST_ENTRY
        ? ListEntry.unreadable(first.number(), key, ListLines.TOO_LONG)
        : fields.toEntry(first.number(), key);
  }

  private static Role roleOf(String tag) {
    return switch (tag) {
      case "TI", "T1" -> Role.TITLE;
      case "UR", "DO", "JO", "JF", "JA", "J2", "T2", "PB", "DB", "DP", "LK", "L2" -> Role.PLACE;
      case "VL", "IS", "SP", "M1", "AN", "C7", "SN" -> Role.NUMBER;
      case "N1", "M3" -> Role.NOTE;
      default -> Role.OTHER;
    };
  }
}
