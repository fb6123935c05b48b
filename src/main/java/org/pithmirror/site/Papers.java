package org.pithmirror.site;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.pithmirror.format.IdPrefixes;
import org.pithmirror.io.Parallel;
import org.pithmirror.protocol.PithId;

/** Every published record in order of ID, which is what each listing is a function of. */
public final class Papers {
  private static final Comparator<Paper> BY_VERSION =
      Comparator.comparing(Paper::arxivId)
          .thenComparingInt(Paper::version)
          .thenComparing(Paper.OLDEST_FIRST);

  private static final int CELLS_AT_ONCE = 64;

  private final PaperTable table;
  private final List<Paper> all;
  private final Map<PithId, List<Paper>> laterVersions = new HashMap<>();
  private final long fingerprint;

  /** The papers are those of all the table's rows. */
  public Papers(PaperTable table, List<Paper> papers) {
    this.table = table;
    this.all = papers.stream().sorted(Comparator.comparing(Paper::id)).toList();
    this.fingerprint = Paper.fingerprintOf(all);
    List<Paper> versions =
        papers.stream().filter(paper -> !paper.arxivId().isEmpty()).sorted(BY_VERSION).toList();
    for (int i = versions.size() - 2, end = versions.size(); i >= 0; i--) {
      if (versions.get(i).arxivId().equals(versions.get(i + 1).arxivId())) {
        laterVersions.put(versions.get(i).id(), versions.subList(i + 1, end));
      } else {
        end = i + 1;
      }
    }
  }

  public List<Paper> all() {
    return all;
  }

  /** Changes whenever any record does. */
  public long fingerprint() {
    return fingerprint;
  }

  public Optional<Paper> find(PithId id) {
    int position = countBefore(id.text());
    return position < all.size() && all.get(position).id().equals(id)
        ? Optional.of(all.get(position))
        : Optional.empty();
  }

  public List<Paper> startingWith(String idPrefix) {
    return all.subList(countBefore(idPrefix), countBefore(idPrefix + "~"));
  }

  /** The papers whose IDs have these {@link PithId#leadingBits}. */
  public List<Paper> withLeadingBits(long bits, int count) {
    int lowBits = 40 - count;
    return all.subList(
        countBefore(IdPrefixes.of(bits << lowBits, 8)),
        countBefore(IdPrefixes.of(((bits + 1) << lowBits) - 1, 8) + "~"));
  }

  /** The published versions of the same paper that come after this one. */
  public List<Paper> laterVersions(Paper paper) {
    return laterVersions.getOrDefault(paper.id(), List.of());
  }

  /** One cell of each paper, in the order given. Only a few are in memory at a time. */
  public void forEach(List<Paper> papers, PaperTable.Cell cell, BiConsumer<Paper, byte[]> action) {
    for (List<Paper> batch : Parallel.batches(papers, CELLS_AT_ONCE)) {
      Iterator<byte[]> cells = table.cells(batch, cell).iterator();
      batch.forEach(paper -> action.accept(paper, cells.next()));
    }
  }

  private int countBefore(String id) {
    int low = 0;
    for (int high = all.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (all.get(middle).id().text().compareTo(id) < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
