package org.pithmirror.remote.fill;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.Config;
import org.pithmirror.input.Cache;
import org.pithmirror.input.Holding;
import org.pithmirror.input.InputFile;
import org.pithmirror.input.InputFolder;
import org.pithmirror.layout.DocumentRef;
import org.pithmirror.layout.InventoryEntry;
import org.pithmirror.protocol.Identifier;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Verifier;
import org.pithmirror.remote.Location;
import org.pithmirror.remote.Mirror;
import org.pithmirror.remote.RemoteInventory;
import org.pithmirror.remote.TransferException;
import org.pithmirror.remote.Web;
import org.pithmirror.run.Progress;

/** Downloads the bundles of named papers, or refreshes those that are held. */
public final class Fetch {
  /** For fewer papers than this, their bundles cost less than a mirror's inventory. */
  private static final int WORTH_AN_INVENTORY = 32;

  private final Config config;
  private final InputFolder folder;
  private final Verifier verifier;
  private final Sources sources;
  private final Resolver resolver;
  private final boolean fromMirror;
  private final Set<DocumentRef> knownUnchanged = new HashSet<>();

  /** With no {@code from}, the source is the registry. */
  public Fetch(Config config, InputFolder folder, Web web, @Nullable Location from) {
    this.config = config;
    this.folder = folder;
    this.verifier = new Verifier(config.trustedKeys());
    this.fromMirror = from != null;
    this.sources =
        new Sources(
            web,
            verifier,
            from == null ? new Location.Url(config.site().registry()) : from,
            config.site().peers());
    List<Mirror> mirrors = sources.mirrors();
    this.resolver =
        new Resolver(
            web,
            fromMirror ? null : config.site().registry(),
            fromMirror ? mirrors : mirrors.subList(1, mirrors.size()));
  }

  /** Gets what is not held yet, so a second run resumes the first. */
  public List<Transfer> missing(List<Request> requests, Progress progress) {
    Set<String> heldPapers = new HashSet<>();
    for (Holding holding : folder.catalog().holdings()) {
      if (holding.bundle() != null) {
        Collections.addAll(
            heldPapers,
            holding.summary().source().arxivId(),
            holding.summary().source().versionedArxivId());
      }
    }
    return each(
        requests,
        progress,
        (label, wanted) -> {
          PithId id =
              wanted instanceof Identifier.Arxiv && heldPapers.contains(wanted.toString())
                  ? null
                  : resolver.resolve(wanted);
          return id == null || heldBundle(id, wanted).isPresent()
              ? new Transfer(label, Transfer.Status.UNCHANGED, "")
              : download(label, id, wanted);
        });
  }

  /** A request for each paper that is held and wanted. */
  public List<Request> allHeld() {
    return folder.catalog().holdings().stream()
        .map(Holding::summary)
        .filter(summary -> config.selection().objection(summary).isEmpty())
        .map(summary -> new Request(summary.number(), new Identifier.Pith(summary.id().text())))
        .toList();
  }

  /**
   * Asks for each paper, held or not. A mirror's inventory spares asking for those that have not
   * changed.
   */
  public List<Transfer> refresh(List<Request> requests, Cache cache, Progress progress) {
    if (fromMirror
        && !requests.isEmpty()
        && requests.size() >= Math.min(WORTH_AN_INVENTORY, allHeld().size())) {
      consultInventory();
    }
    RefreshLog log =
        new RefreshLog(
            cache.file("refresh", config.folders().input()).orElse(null),
            sources.mirrors().get(0).location()
                + requests.stream().map(Request::label).collect(Collectors.joining()));
    List<Transfer> transfers =
        each(
            requests,
            progress,
            (label, wanted) -> {
              PithId id = resolver.resolve(wanted);
              if ((log.wasDone(id) || knownUnchanged.contains(new DocumentRef(id, Kind.BUNDLE)))
                  && heldBundle(id, wanted).isPresent()) {
                return new Transfer(label, Transfer.Status.UNCHANGED, "");
              }
              Transfer transfer = download(label, id, wanted);
              log.markDone(id);
              return transfer;
            });
    log.finish();
    return transfers;
  }

  private interface Job {
    Transfer run(String label, Identifier wanted) throws TransferException;
  }

  private List<Transfer> each(List<Request> requests, Progress progress, Job job) {
    Set<Identifier> seen = new HashSet<>();
    List<Request> distinct =
        requests.stream()
            .filter(request -> request.identifier() == null || seen.add(request.identifier()))
            .toList();
    return Transfer.ofAll(
        distinct,
        config.network().connections(),
        progress.start("Fetching", distinct.size()),
        request -> {
          Identifier wanted = request.identifier();
          if (wanted == null) {
            return Transfer.failed(
                request.label(), "this is not a Pith Number, a resolver URL or an arXiv id");
          }
          try {
            return config.selection().excludes(wanted)
                ? excluded(request.label())
                : job.run(request.label(), wanted);
          } catch (TransferException e) {
            return Transfer.failed(request.label(), e.reason());
          }
        });
  }

  private Optional<InputFile.Accepted> heldBundle(PithId id, Identifier wanted) {
    return folder
        .catalog()
        .find(id, Kind.BUNDLE)
        .filter(file -> wanted.matches(id, file.summary().source()));
  }

  private void consultInventory() {
    try {
      for (InventoryEntry entry :
          RemoteInventory.read(sources.mirrors().get(0), config.network().connections())
              .entries()) {
        if (Download.standing(entry, folder) == InputFolder.Standing.SAME) {
          knownUnchanged.add(entry.ref());
        }
      }
    } catch (TransferException noInventory) {
      // Then each bundle is asked for, and each failure is reported there.
    }
  }

  private Transfer download(String label, PithId id, Identifier wanted) throws TransferException {
    return config.selection().excludes(new Identifier.Pith(id.text()))
        ? excluded(label)
        : new Hunt(label, wanted, folder, verifier, config.selection()).run(id, sources);
  }

  private static Transfer excluded(String label) {
    return new Transfer(label, Transfer.Status.SKIPPED, "listed under exclude");
  }
}
