package org.pithmirror.remote.fill;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.pithmirror.config.Selection;
import org.pithmirror.input.InputFile;
import org.pithmirror.input.InputFolder;
import org.pithmirror.layout.DocumentRef;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Identifier;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Problem;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Verified;
import org.pithmirror.protocol.Verifier;
import org.pithmirror.remote.Response;
import org.pithmirror.remote.TransferException;

/** Asks one source after another for one paper, and remembers what those that failed had to say. */
final class Hunt {
  private final String label;
  private final Identifier wanted;
  private final InputFolder folder;
  private final Verifier verifier;
  private final Selection selection;
  private final Set<String> causes = new LinkedHashSet<>();
  private boolean onlyNotFound = true;
  private boolean sawOlder;

  Hunt(
      String label, Identifier wanted, InputFolder folder, Verifier verifier, Selection selection) {
    this.label = label;
    this.wanted = wanted;
    this.folder = folder;
    this.verifier = verifier;
    this.selection = selection;
  }

  Transfer run(PithId id, Sources sources) throws TransferException {
    DocumentRef bundle = new DocumentRef(id, Kind.BUNDLE);
    Optional<InputFile.Accepted> held = folder.catalog().find(id, Kind.BUNDLE);
    Optional<Transfer> result =
        tryEach(sources.named(bundle), bundle)
            .or(
                () ->
                    held.isPresent()
                        ? tryEach(sources.hinted(held.get()), bundle)
                        : onlyNotFound ? settleForRecord(id, sources) : Optional.empty());
    if (result.isEmpty() && !sawOlder) {
      throw new TransferException(String.join("; ", causes));
    }
    return result.orElseGet(() -> Transfer.of(label, InputFolder.Standing.OLDER));
  }

  private Optional<Transfer> settleForRecord(PithId id, Sources sources) {
    if (folder.catalog().find(id, Kind.RECORD).isPresent()) {
      return Optional.of(Transfer.of(label, InputFolder.Standing.SAME));
    }
    DocumentRef record = new DocumentRef(id, Kind.RECORD);
    return tryEach(sources.named(record), record)
        .map(
            transfer ->
                transfer.status() == Transfer.Status.ADDED
                    ? new Transfer(
                        label,
                        transfer.status(),
                        "no source has its bundle, so its record was kept")
                    : transfer);
  }

  private Optional<Transfer> tryEach(List<Sources.Attempt> attempts, DocumentRef ref) {
    for (Sources.Attempt attempt : attempts) {
      boolean notFound = false;
      try {
        Response response = attempt.reading().read();
        notFound = response.isMissing();
        Optional<Transfer> transfer = keep(Download.verified(response, ref, verifier));
        if (transfer.isPresent()) {
          return transfer;
        }
        sawOlder = true;
      } catch (TransferException e) {
        causes.add(attempt.place() + ": " + e.reason());
      }
      onlyNotFound &= notFound;
    }
    return Optional.empty();
  }

  /** Empty if the document is older than the one held, since another source may have a newer. */
  private Optional<Transfer> keep(Verified document) throws TransferException {
    Summary summary = document.summary();
    if (!wanted.matches(summary.id(), summary.source())) {
      throw new TransferException(
          "it leads to " + summary.source().label() + ", which was not asked for");
    }
    // A paper asked for by name is kept even outside `select`, which limits what is published and
    // synced.
    Optional<Problem> exclusion =
        selection.objection(summary).filter(problem -> problem.code() == Code.EXCLUDED);
    if (exclusion.isPresent()) {
      return Optional.of(Transfer.skipped(label, exclusion.get()));
    }
    return Optional.of(folder.offer(document))
        .filter(standing -> standing != InputFolder.Standing.OLDER)
        .map(standing -> Transfer.of(label, standing));
  }
}
