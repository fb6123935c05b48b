package org.pithmirror.io;

import java.time.Duration;
import java.util.Locale;

/** Numbers as messages and pages word them, whatever the locale. */
public final class Amounts {
  private Amounts() {}

  public static String number(long value) {
    StringBuilder digits = new StringBuilder(Long.toString(value));
    for (int position = digits.length() - 3; position > 0; position -= 3) {
      digits.insert(position, ',');
    }
    return digits.toString();
  }

  /** Such as "1 record" or "1,200 records". */
  public static String count(long value, String noun) {
    return number(value) + " " + noun + (value == 1 ? "" : "s");
  }

  public static String bytes(long value) {
    if (value < 1_000_000) {
      return value < 1000 ? value + " B" : Math.round(value / 1e3) + " kB";
    }
    return value < 1_000_000_000
        ? String.format(Locale.ROOT, "%.1f MB", value / 1e6)
        : String.format(Locale.ROOT, "%.2f GB", value / 1e9);
  }

  public static String time(Duration time) {
    long seconds = time.toSeconds();
    if (seconds < 60) {
      return seconds + "." + time.toMillisPart() / 100 + " s";
    }
    return seconds < 3600
        ? seconds / 60 + " min " + seconds % 60 + " s"
        : seconds / 3600 + " h " + time.toMinutesPart() + " min";
  }
}
