package org.pithmirror.site.page;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.pithmirror.io.Fingerprint;
import org.pithmirror.journal.Nights;
import org.pithmirror.journal.YearOfWork;
import org.pithmirror.site.Part;
import org.pithmirror.site.Section;
import org.pithmirror.store.Holdings;
import org.pithmirror.store.Store;

/** Holdings, keys, warnings and age. */
public final class StatusPage {
  private static final int WARNINGS_SHOWN = 200;

  /**
   * What {@code status.ftlh} sees.
   *
   * @param alarmCount records whose latest bundle has lost an event; they come first in {@code
   *     warned}
   */
  private record View(
      int records,
      int bundles,
      @Nullable Day newestBundle,
      @Nullable Day lastChecked,
      List<VerdictView.KeyView> keys,
      List<String> retiredKeys,
      int warnedCount,
      int alarmCount,
      List<Warned> warned,
      List<Holdings.YearCount> years,
      ChangePages.@Nullable Stamp journal,
      boolean journalIsBehind,
      @Nullable LastUpdate lastUpdate,
      List<YearOfWork> work) {}

  /** The outcome is as in {@code status.json}. */
  private record LastUpdate(Day day, String outcome) {}

  private record Warned(Entry entry, List<String> warnings) {}

  private StatusPage() {}

  public static Part part(
      Pages pages,
      Store store,
      Holdings.Totals totals,
      long revision,
      @Nullable Instant lastChecked,
      List<Nights.Night> nights) {
    return pages.part(
        Section.Stage.ENTRANCES,
        "status/index.html",
        "status.ftlh",
        Fingerprint.mix(revision, lastChecked + " " + nights),
        () -> view(store, totals, lastChecked, nights));
  }

  private static View view(
      Store store,
      Holdings.Totals totals,
      @Nullable Instant lastChecked,
      List<Nights.Night> nights) {
    Holdings holdings = store.holdings();
    return new View(
        totals.records(),
        totals.bundles(),
        totals.newestBundle() == null ? null : Day.of(totals.newestBundle()),
        lastChecked == null ? null : Day.of(lastChecked),
        store.config().trustedKeys().stream().map(VerdictView.KeyView::of).toList(),
        store.config().retiredKeys().stream().map(retired -> retired.key().fingerprint()).toList(),
        holdings.warnedCount(),
        holdings.alarmCount(),
        holdings.warned(WARNINGS_SHOWN).stream()
            .map(paper -> new Warned(Entry.of(paper), VerdictView.warningsOf(paper)))
            .toList(),
        evenYears(totals.years()),
        store.journal().latest().map(ChangePages.Stamp::of).orElse(null),
        store.journalIsBehind(),
        nights.stream()
            .reduce((earlier, later) -> later)
            .map(
                night ->
                    new LastUpdate(
                        Day.of(night.at()), night.outcome().name().toLowerCase(Locale.ROOT)))
            .orElse(null),
        YearOfWork.of(store.journal(), nights));
  }

  /**
   * Empty years keep the chart's axis even, unless a stray date would stretch it over centuries.
   */
  private static List<Holdings.YearCount> evenYears(List<Holdings.YearCount> years) {
    TreeMap<Integer, Holdings.YearCount> byYear = new TreeMap<>();
    years.forEach(year -> byYear.put(year.year(), year));
    if (!byYear.isEmpty() && byYear.lastKey() - byYear.firstKey() < 80) {
      IntStream.range(byYear.firstKey(), byYear.lastKey())
          .forEach(year -> byYear.putIfAbsent(year, new Holdings.YearCount(year, 0)));
    }
    return List.copyOf(byYear.values());
  }
}
