package org.pithmirror.remote.fill;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.BaseUrl;
import org.pithmirror.config.Config;
import org.pithmirror.config.Peer;
import org.pithmirror.files.Paths;
import org.pithmirror.holdings.Intake;
import org.pithmirror.holdings.Library;
import org.pithmirror.holdings.Transfer;
import org.pithmirror.journal.JournalFolder;
import org.pithmirror.layout.InventoryEntry;
import org.pithmirror.protocol.PithId;
import org.pithmirror.remote.Location;
import org.pithmirror.remote.Mirror;
import org.pithmirror.remote.RemoteInventory;
import org.pithmirror.remote.TransferException;
import org.pithmirror.remote.Web;
import org.pithmirror.run.Parallel;
import org.pithmirror.run.Progress;

/** The steps of {@code update}, up to its checkpoint. */
public final class Night {
  private final Intake intake;
  private final Library library;
  private final Config config;
  private final Web web;
  private final SourceLog log;
  private final Progress progress;
  private final Consumer<String> warn;
  private final MergedTransfers results;

  public Night(Intake intake, Web web, SourceLog log, Progress progress, Consumer<String> warn) {
    this.intake = intake;
    this.library = intake.library();
    this.config = library.config();
    this.web = web;
    this.log = log;
    this.progress = progress;
    this.warn = warn;
    this.results = new MergedTransfers(library.index());
  }

  /** Comes before the input is read, since a retired key needs the journal. */
  public static void repairJournal(Library library, Web web, Consumer<String> warn) {
    List<Mirror> sites =
        new ArrayList<>(
            List.of(new Mirror(new Location.Folder(library.config().folders().output()), web)));
    deployed(library.config(), web).ifPresent(sites::add);
    JournalRepair.run(library, sites)
        .forEach(
            name ->
                warn.accept(
                    Paths.shown(library.config().folders().journal().resolve(name))
                        + " was damaged, and has been repaired from the published site."));
  }

  /** Returns one result for each paper. */
  public MergedTransfers run(List<Request> list, @Nullable NumberFallback fallback) {
    repairFromOwnSite();
    Fetch fetch = new Fetch(intake, web, null, fallback, log, progress);
    fetch.refreshAll(results::add);
    fetch.follow(list, results::add);
    PeerWatch watch = new PeerWatch(new JournalFolder(config.folders().journal()), warn);
    config.site().peers().stream()
        .map(Peer::baseUrl)
        .distinct()
        .filter(url -> !url.equals(config.site().baseUrl()))
        .forEach(url -> visit(new Mirror(new Location.Url(url), web), watch));
    return results;
  }

  /** Our own copy comes first, as it is the one that was lost. */
  private void repairFromOwnSite() {
    for (PithId id : library.files().damagedIds()) {
      keep(intake.salvage(id.text(), id));
    }
    if (!library.files().damagedIds().isEmpty()) {
      deployed(config, web)
          .ifPresent(
              site -> take(new Copier(site, intake, true), entry -> intake.isDamaged(entry.id())));
    }
  }

  /** Takes what a peer has of the papers held. It adopts no others: that is for {@code sync}. */
  private void visit(Mirror peer, PeerWatch watch) {
    if (take(
        new Copier(peer, intake, false),
        entry -> intake.isDamaged(entry.id()) || library.holdings().find(entry.id()).isPresent())) {
      try {
        watch.check(peer, log);
      } catch (TransferException e) {
        log.problem(peer.location(), "journal_broken", e.reason());
      }
    }
  }

  /** Returns whether the mirror has an inventory. */
  private boolean take(Copier copier, Predicate<InventoryEntry> wanted) {
    Location source = copier.source().location();
    RemoteInventory inventory = log.readInventory(copier.source(), library).orElse(null);
    if (inventory == null) {
      return false;
    }
    try (Progress.Task task = progress.start("Comparing", inventory.size())) {
      Parallel.forEach(
          inventory.entries(),
          config.network().connections(),
          entry -> {
            Transfer result =
                wanted.test(entry) ? copier.copy(entry) : Transfer.of("", Transfer.Status.SKIPPED);
            result.notes().stream()
                .filter(Transfer.Note::isFailure)
                .forEach(note -> log.failed(source, entry.id().text(), note.message()));
            keep(result);
            task.step();
          });
    }
    return inventory.state() == RemoteInventory.State.READ;
  }

  /** A source's failure to give more is the source's problem, not the paper's. */
  private void keep(Transfer result) {
    List<Transfer.Note> news = result.notes().stream().filter(note -> !note.isFailure()).toList();
    if (result.changedSomething()
        || (result.status() == Transfer.Status.FAILED && !news.isEmpty())) {
      results.add(
          new Transfer(
              result.number(),
              result.number(),
              result.changedSomething() ? result.status() : Transfer.Status.UPDATED,
              news));
    }
  }

  private static Optional<Mirror> deployed(Config config, Web web) {
    return Optional.of(config.site().baseUrl())
        .filter(url -> !url.equals(BaseUrl.LOCAL_DEFAULT))
        .map(url -> new Mirror(new Location.Url(url), web));
  }
}
