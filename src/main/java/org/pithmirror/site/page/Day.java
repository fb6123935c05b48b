package org.pithmirror.site.page;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.pithmirror.protocol.Timestamps;

/** A UTC date, for machines and for people. */
record Day(String iso, String text) {
  private static final List<String> MONTHS =
      List.of(
          "January",
          "February",
          "March",
          "April",
          "May",
          "June",
          "July",
          "August",
          "September",
          "October",
          "November",
          "December");

  static Day of(Instant time) {
    LocalDate date = Timestamps.date(time);
    return new Day(
        date.toString(),
        date.getDayOfMonth() + " " + monthName(date.getMonthValue()) + " " + date.getYear());
  }

  static String monthName(int month) {
    return MONTHS.get(month - 1);
  }
}
