package org.pithmirror.store;

import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.pithmirror.journal.News;
import org.pithmirror.protocol.PithId;

/** What arXiv has said of withdrawals that the journal has not yet. It need not change any file. */
final class WithdrawalNews {
  private WithdrawalNews() {}

  /** By the latest published version of each paper. A lost file of withdrawals undoes none. */
  static SortedMap<PithId, News> untold(Store store) {
    Map<String, News> lastTold = new HashMap<>();
    store.index().stream(
            "SELECT arxiv, kind FROM news CROSS JOIN holding USING (id) WHERE kind IN ('WITHDRAWN',"
                + " 'REINSTATED') AND wanted ORDER BY sequence",
            row -> Map.entry(row.text(1), News.valueOf(row.text(2))))
        .forEach(told -> lastTold.put(told.getKey(), told.getValue()));
    SortedMap<PithId, News> untold = new TreeMap<>();
    for (String paper : store.withdrawals().papers()) {
      store.holdings().publishedVersionsOf(paper).stream()
          .reduce((earlier, later) -> later)
          .ifPresent(
              latest -> {
                News now =
                    store.withdrawals().of(latest).withdrawnOnArxiv()
                        ? News.WITHDRAWN
                        : News.REINSTATED;
                if (now != lastTold.getOrDefault(paper, News.REINSTATED)) {
                  untold.put(latest.id(), now);
                }
              });
    }
    return untold;
  }
}
