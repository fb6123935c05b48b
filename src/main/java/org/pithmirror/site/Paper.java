package org.pithmirror.site;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.pithmirror.io.Fingerprint;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Summary;

/**
 * The little of a published record that listings sort and group by. A build holds one for each
 * record in memory, so anything larger belongs in a {@link PaperTable.Cell}.
 *
 * @param fingerprint changes whenever anything that is held of the record does
 * @param year as in its Pith Number
 * @param arxivId empty for a source that is not on arXiv
 */
public record Paper(
    PithId id,
    long fingerprint,
    boolean isBundle,
    int year,
    String arxivId,
    int version,
    long submittedMillis,
    List<String> categories) {

  public static final Comparator<Paper> OLDEST_FIRST =
      Comparator.comparingLong(Paper::submittedMillis).thenComparing(Paper::id);

  public static Paper of(Summary summary, long fingerprint) {
    return new Paper(
        summary.id(),
        fingerprint,
        summary.kind() == Kind.BUNDLE,
        summary.year(),
        summary.source().arxivId(),
        summary.source().version(),
        summary.submittedAt().toEpochMilli(),
        summary.categories());
  }

  /** Changes when one of the papers does, or when one comes, goes or moves. */
  public static long fingerprintOf(List<Paper> papers) {
    long fingerprint = 0;
    for (Paper paper : papers) {
      fingerprint = Fingerprint.mix(fingerprint, paper.fingerprint);
    }
    return fingerprint;
  }

  public static List<PithId> idsOf(List<Paper> papers) {
    return papers.stream().map(Paper::id).toList();
  }

  public String number() {
    return id.number(year);
  }

  public Instant submittedAt() {
    return Instant.ofEpochMilli(submittedMillis);
  }
}
