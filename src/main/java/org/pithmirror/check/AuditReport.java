package org.pithmirror.check;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pithmirror.journal.JournalHead;
import org.pithmirror.protocol.Sha256;
import org.pithmirror.protocol.Summary;
import org.pithmirror.source.Finding;

/**
 * What an audit found, apart from each document's result.
 *
 * @param faults about the mirror as a whole
 * @param newestBundle among those that verified
 * @param inventory the digest of the inventory's index, where there is one
 * @param notCompared what the pages show without marking it
 */
public record AuditReport(
    List<Finding> faults,
    List<Finding> warnings,
    int checked,
    int failed,
    int total,
    @Nullable Instant newestBundle,
    @Nullable Sha256 inventory,
    @Nullable JournalState journal,
    List<Sighting> witnesses,
    List<String> notCompared) {
  public static final String LIMIT =
      "A mirror's own inventory cannot prove that it holds all that the registry has.";

  /** The summary is absent unless the document at that path verified. */
  public record Document(
      String path, @Nullable Summary summary, List<Finding> faults, List<String> notCompared) {}

  /** The last entry of a chain that holds. */
  public record JournalState(
      JournalHead head, Instant date, boolean signedByGivenKey, boolean keyWasHandedOver) {}

  /**
   * A witness's signed word that this entry of the chain, and so all before it, existed by then.
   */
  public record Sighting(String witness, int sequence, Instant seen) {}

  public boolean passed() {
    return faults.isEmpty() && failed == 0;
  }
}
