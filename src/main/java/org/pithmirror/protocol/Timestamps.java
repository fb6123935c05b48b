package org.pithmirror.protocol;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Optional;

/** Reads ISO 8601 times. One without an offset is taken as UTC. */
public final class Timestamps {
  private Timestamps() {}

  public static Optional<Instant> parse(String text) {
    if (text.length() < 10 || text.charAt(4) != '-' || text.charAt(0) == '0') {
      return Optional.empty();
    }
    try {
      if (isWholeSecondsUtc(text)) {
        return Optional.of(
            LocalDateTime.of(
                    field(text, 0, 4),
                    field(text, 5, 7),
                    field(text, 8, 10),
                    field(text, 11, 13),
                    field(text, 14, 16),
                    field(text, 17, 19))
                .toInstant(ZoneOffset.UTC));
      }
      if (text.length() == 10) {
        return Optional.of(LocalDate.parse(text).atStartOfDay().toInstant(ZoneOffset.UTC));
      }
      var time =
          DateTimeFormatter.ISO_DATE_TIME.parseBest(
              text.replace(' ', 'T'), OffsetDateTime::from, LocalDateTime::from);
      return Optional.of(
          time instanceof LocalDateTime local
              ? local.toInstant(ZoneOffset.UTC)
              : Instant.from(time));
    } catch (DateTimeException malformed) {
      return Optional.empty();
    }
  }

  public static LocalDate date(Instant time) {
    return LocalDate.ofEpochDay(Math.floorDiv(time.getEpochSecond(), 86_400));
  }

  /** The registry's usual form, which is worth reading without a general parser. */
  private static boolean isWholeSecondsUtc(String text) {
    String shape = "dddd-dd-ddTdd:dd:ddZ";
    if (text.length() != shape.length()) {
      return false;
    }
    for (int i = 0; i < shape.length(); i++) {
      char found = text.charAt(i);
      if (shape.charAt(i) == 'd' ? found < '0' || found > '9' : found != shape.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  private static int field(String text, int from, int to) {
    return Integer.parseInt(text, from, to, 10);
  }
}
