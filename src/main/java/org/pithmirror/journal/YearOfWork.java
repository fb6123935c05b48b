package org.pithmirror.journal;

import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * What a mirror did in one year, counted in records and in nights.
 *
 * @param withdrawn on arXiv
 * @param takenDown by the operator
 */
public record YearOfWork(
    int year,
    long added,
    long corrected,
    long withdrawn,
    long takenDown,
    long repaired,
    long failedNights) {
  /** The latest first. */
  public static List<YearOfWork> of(Journal journal, List<Nights.Night> nights) {
    List<Journal.Link> links = journal.links();
    return Stream.concat(
            links.stream().map(Journal.Link::date), nights.stream().map(Nights.Night::at))
        .map(YearOfWork::yearOf)
        .distinct()
        .sorted(Comparator.reverseOrder())
        .map(
            year -> {
              IntSummaryStatistics entries =
                  links.stream()
                      .filter(link -> yearOf(link.date()) == year)
                      .mapToInt(Journal.Link::sequence)
                      .summaryStatistics();
              ToLongFunction<News> count =
                  kind -> journal.replay().count(kind, entries.getMin(), entries.getMax());
              List<Nights.Night> own =
                  nights.stream().filter(night -> yearOf(night.at()) == year).toList();
              return new YearOfWork(
                  year,
                  count.applyAsLong(News.NEW),
                  count.applyAsLong(News.CORRECTED),
                  count.applyAsLong(News.WITHDRAWN),
                  count.applyAsLong(News.TAKEN_DOWN),
                  own.stream().mapToLong(Nights.Night::repaired).sum(),
                  own.stream().filter(night -> night.outcome() == Nights.Outcome.FAILED).count());
            })
        .toList();
  }

  private static int yearOf(Instant date) {
    return date.atZone(ZoneOffset.UTC).getYear();
  }
}
