package org.pithmirror.source;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.apache.hc.client5.http.utils.DateUtils;

/** Reads a {@code Retry-After} header: seconds, or a date in any of HTTP's three forms. */
final class RetryAfter {
  private static final Duration LONGEST = Duration.ofDays(365);
  private static final DateTimeFormatter[] DATES = {
    DateUtils.FORMATTER_RFC1123,
    inUtc("EEEE, dd-MMM-yy HH:mm:ss 'GMT'"),
    inUtc("EEE MMM d HH:mm:ss yyyy")
  };

  private RetryAfter() {}

  /** Zero if the header cannot be read. */
  static Duration delay(String header, Instant now) {
    if (header.matches("\\d{1,9}")) {
      return Duration.ofSeconds(Long.parseLong(header));
    }
    Instant until = DateUtils.parseDate(header.replaceAll(" +", " "), DATES);
    Duration wait = until == null ? Duration.ZERO : Duration.between(now, until);
    return wait.isNegative() ? Duration.ZERO : Collections.min(List.of(wait, LONGEST));
  }

  private static DateTimeFormatter inUtc(String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.US).withZone(ZoneOffset.UTC);
  }
}
