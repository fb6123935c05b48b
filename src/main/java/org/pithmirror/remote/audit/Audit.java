package org.pithmirror.remote.audit;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.pithmirror.config.Config;
import org.pithmirror.layout.DocumentRef;
import org.pithmirror.layout.InventoryEntry;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Verifier;
import org.pithmirror.remote.Mirror;
import org.pithmirror.remote.RemoteInventory;
import org.pithmirror.run.Parallel;
import org.pithmirror.run.Progress;

/** Checks a mirror's inventory, and then all or a sample of its documents. */
public final class Audit {
  private Audit() {}

  public static AuditReport run(Mirror mirror, Config config, int sampleSize, Progress progress) {
    int threads = config.network().connections();
    HostWarnings warnings = new HostWarnings();
    RemoteInventory inventory = RemoteInventory.readOrStop(mirror, threads);
    Set<PithId> withBundle =
        inventory.entries().stream()
            .map(InventoryEntry::ref)
            .filter(ref -> ref.kind() == Kind.BUNDLE)
            .map(DocumentRef::id)
            .collect(Collectors.toSet());
    Verifier verifier = new Verifier(config.trustedKeys());
    List<InventoryEntry> chosen = sample(inventory.entries(), sampleSize);
    AuditReport.Document[] documents = new AuditReport.Document[chosen.size()];
    try (Progress.Task task = progress.start("Auditing", chosen.size())) {
      Parallel.indices(
          chosen.size(),
          threads,
          index -> {
            InventoryEntry entry = chosen.get(index);
            boolean makesThePage =
                entry.ref().kind() == Kind.BUNDLE || !withBundle.contains(entry.ref().id());
            documents[index] =
                new DocumentAudit(mirror, entry, warnings).run(verifier, makesThePage);
            task.step();
          });
    }
    if (inventory.state() == RemoteInventory.State.READ) {
      warnings.probeMissingFile(mirror);
    }
    Instant newest =
        Arrays.stream(documents)
            .map(AuditReport.Document::summary)
            .filter(Objects::nonNull)
            .filter(summary -> summary.kind() == Kind.BUNDLE)
            .map(Summary::builtAt)
            .max(Comparator.naturalOrder())
            .orElse(null);
    return new AuditReport(
        inventory.faults(),
        warnings.list(),
        List.of(documents),
        Math.max(inventory.total(), inventory.entries().size()),
        newest);
  }

  /**
   * Random, so that a mirror cannot foresee it, but always with the newest bundle, so that the date
   * reported is a checked one.
   */
  private static List<InventoryEntry> sample(List<InventoryEntry> entries, int size) {
    if (size >= entries.size()) {
      return entries;
    }
    List<InventoryEntry> shuffled = new ArrayList<>(entries);
    Collections.shuffle(shuffled, new java.security.SecureRandom());
    Collections.swap(
        shuffled,
        0,
        shuffled.indexOf(Collections.max(shuffled, Comparator.comparing(InventoryEntry::builtAt))));
    return shuffled.stream()
        .limit(size)
        .sorted(Comparator.comparing(entry -> entry.ref().path()))
        .toList();
  }
}
