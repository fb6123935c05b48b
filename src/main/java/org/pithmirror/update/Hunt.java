package org.pithmirror.update;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pithmirror.format.DocumentRef;
import org.pithmirror.format.Item;
import org.pithmirror.protocol.Identifier;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Verified;
import org.pithmirror.source.Mirror;
import org.pithmirror.source.Response;
import org.pithmirror.source.TransferException;
import org.pithmirror.store.Intake;
import org.pithmirror.store.Result;

/** Asks one source after another for one paper, and remembers what those that failed had to say. */
final class Hunt {
  private final String label;
  private final Identifier wanted;
  private final PithId id;
  private final Intake intake;
  private final Sources sources;
  private final SourceLog log;
  private final List<Item> held;
  private final Set<String> causes = new LinkedHashSet<>();
  private boolean onlyNotFound = true;
  private @Nullable Result older;

  Hunt(String label, Identifier wanted, PithId id, Intake intake, Sources sources, SourceLog log) {
    this.label = label;
    this.wanted = wanted;
    this.id = id;
    this.intake = intake;
    this.sources = sources;
    this.log = log;
    this.held = intake.store().holdings().items(id);
  }

  Result run() throws TransferException {
    DocumentRef bundle = new DocumentRef(id, Kind.BUNDLE);
    Optional<Result> result =
        tryEach(sources.named(bundle), bundle)
            .or(
                () ->
                    holds(Item.Role.BUNDLE)
                        ? tryEach(sources.hinted(intake.bundleOf(id)), bundle)
                        : onlyNotFound ? settleForRecord() : Optional.empty());
    return result
        .or(() -> Optional.ofNullable(older))
        .orElseThrow(() -> new TransferException(String.join("; ", causes)));
  }

  /** Whether every source that was asked said that it has no such file. */
  boolean onlyNotFound() {
    return onlyNotFound;
  }

  private Optional<Result> settleForRecord() {
    Optional<Summary> record = intake.store().holdings().findAny(id);
    Optional<Result> unchanged =
        record.map(paper -> Result.of(label, Result.Status.UNCHANGED).about(paper.number()));
    if (record.isPresent() && !record.get().canBeImproved() && !intake.isDamaged(id)) {
      return unchanged;
    }
    DocumentRef ref = new DocumentRef(id, Kind.RECORD);
    return tryEach(sources.named(ref), ref)
        .map(
            transfer ->
                transfer.status() == Result.Status.ADDED
                    ? transfer.with(
                        Result.Note.remark(
                            "record_only",
                            "no source has its bundle, so its record was kept; all but its"
                                + " canonical record and title is unsigned"))
                    : transfer)
        .or(() -> unchanged);
  }

  private Optional<Result> tryEach(List<Sources.Attempt> attempts, DocumentRef ref) {
    for (Sources.Attempt attempt : attempts) {
      boolean notFound = false;
      try {
        Response response = attempt.reading().read();
        notFound = response.isMissing();
        Result transfer =
            keep(
                (Verified)
                    Download.checked(
                        response, id, Item.Role.of(ref.kind()), intake.store().trust()));
        // Another source may have a newer one.
        if (transfer.changedSomething() || !transfer.notes().contains(Result.OLDER)) {
          return Optional.of(transfer);
        }
        older = transfer;
      } catch (TransferException e) {
        causes.add(attempt.place() + ": " + e.reason());
        blame(attempt.mirror(), notFound, e.reason());
      }
      onlyNotFound &= notFound;
    }
    return Optional.empty();
  }

  /** A peer need not have every paper, but the first source should still have what is held. */
  private void blame(@Nullable Mirror source, boolean notFound, String cause) {
    if (source != null && !notFound) {
      log.failed(source.location(), label, cause);
    } else if (sources.first().equals(source) && holds(Item.Role.BUNDLE)) {
      log.problem(
          sources.first().location(),
          "no_longer_served",
          label
              + " is held, but not served there. If the registry has dropped it, list it under"
              + " `withdrawn`");
    }
  }

  /**
   * A paper asked for by name is kept even outside {@code select}, which limits what is published
   * and synced.
   */
  private Result keep(Verified document) throws TransferException {
    Summary summary = document.summary();
    if (!wanted.matches(summary.id(), summary.source())) {
      throw new TransferException(
          "it leads to " + summary.source().label() + ", which was not asked for");
    }
    return intake.offer(label, document);
  }

  private boolean holds(Item.Role role) {
    return held.stream().anyMatch(item -> item.role() == role);
  }
}
