package org.pithmirror.remote.audit;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pithmirror.layout.DocumentRef;
import org.pithmirror.protocol.Summary;
import org.pithmirror.remote.Finding;

/**
 * What an audit found.
 *
 * @param faults about the mirror as a whole
 * @param newestBundle among those that verified
 */
public record AuditReport(
    List<Finding> faults,
    List<Finding> warnings,
    List<Document> documents,
    int total,
    @Nullable Instant newestBundle) {
  public static final String LIMIT =
      "A mirror's own inventory cannot prove that it holds all that the registry has.";

  /** The summary is absent unless the document at that path verified. */
  public record Document(DocumentRef ref, @Nullable Summary summary, List<Finding> faults) {}

  public long failed() {
    return documents.stream().filter(document -> !document.faults().isEmpty()).count();
  }

  public boolean passed() {
    return faults.isEmpty() && failed() == 0;
  }
}
