package org.pithmirror.site.page;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.pithmirror.files.Fingerprint;
import org.pithmirror.input.Holding;
import org.pithmirror.protocol.SigningKey;
import org.pithmirror.protocol.Summary;
import org.pithmirror.site.Holdings;
import org.pithmirror.site.Part;

/** Holdings, keys, warnings and age. */
public final class StatusPage {
  private static final int WARNINGS_SHOWN = 200;

  private record View(
      int records,
      int bundles,
      @Nullable Day newestBundle,
      @Nullable Day lastChecked,
      List<VerdictView.KeyView> keys,
      int warnedCount,
      List<Warned> warned,
      List<Year> years) {}

  private record Warned(Entry entry, List<String> warnings) {}

  private record Year(int year, int count) {}

  private StatusPage() {}

  public static Part part(
      Pages pages, Holdings holdings, List<SigningKey> keys, @Nullable Instant lastChecked) {
    return pages.part(
        Part.Stage.ENTRANCES,
        "status/index.html",
        "status.ftlh",
        Fingerprint.mix(Holdings.fingerprint(holdings.byId()), String.valueOf(lastChecked)),
        () -> view(holdings, keys, lastChecked));
  }

  private static View view(
      Holdings holdings, List<SigningKey> keys, @Nullable Instant lastChecked) {
    int bundles = 0;
    List<Summary> warned = new ArrayList<>();
    TreeMap<Integer, Integer> perYear = new TreeMap<>();
    for (Holding holding : holdings.byId()) {
      bundles += holding.bundle() == null ? 0 : 1;
      if (!holding.summary().warnings().isEmpty()) {
        warned.add(holding.summary());
      }
      perYear.merge(holding.summary().year(), 1, Integer::sum);
    }
    // Empty years keep the chart's axis even, unless a stray date would stretch it over centuries.
    if (!perYear.isEmpty() && perYear.lastKey() - perYear.firstKey() < 80) {
      IntStream.range(perYear.firstKey(), perYear.lastKey())
          .forEach(year -> perYear.putIfAbsent(year, 0));
    }
    return new View(
        holdings.byId().size(),
        bundles,
        holdings.newestBundle().map(Day::of).orElse(null),
        lastChecked == null ? null : Day.of(lastChecked),
        keys.stream().map(VerdictView.KeyView::of).toList(),
        warned.size(),
        warned.stream()
            .limit(WARNINGS_SHOWN)
            .map(paper -> new Warned(Entry.of(paper), VerdictView.warningsOf(paper)))
            .toList(),
        perYear.entrySet().stream().map(year -> new Year(year.getKey(), year.getValue())).toList());
  }
}
