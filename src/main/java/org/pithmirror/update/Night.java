package org.pithmirror.update;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.pithmirror.bibliography.Request;
import org.pithmirror.config.Config;
import org.pithmirror.config.Peer;
import org.pithmirror.format.InventoryEntry;
import org.pithmirror.io.Parallel;
import org.pithmirror.io.Paths;
import org.pithmirror.io.Progress;
import org.pithmirror.journal.JournalFolder;
import org.pithmirror.protocol.PithId;
import org.pithmirror.source.Location;
import org.pithmirror.source.Mirror;
import org.pithmirror.source.RemoteInventory;
import org.pithmirror.source.TransferException;
import org.pithmirror.source.Web;
import org.pithmirror.store.Intake;
import org.pithmirror.store.Result;
import org.pithmirror.store.Store;

/** The steps of {@code update}, up to its checkpoint. */
public final class Night {
  private final Intake intake;
  private final Store store;
  private final Config config;
  private final Web web;
  private final SourceLog log;
  private final Progress progress;
  private final Consumer<String> warn;
  private final MergedResults results;

  public Night(Intake intake, Web web, SourceLog log, Progress progress, Consumer<String> warn) {
    this.intake = intake;
    this.store = intake.store();
    this.config = store.config();
    this.web = web;
    this.log = log;
    this.progress = progress;
    this.warn = warn;
    this.results = new MergedResults(store.index());
  }

  /** Comes before the input is read, since a retired key needs the journal. */
  public static void repairJournal(Store store, Web web, Consumer<String> warn) {
    List<Mirror> sites =
        new ArrayList<>(
            List.of(new Mirror(new Location.Folder(store.config().folders().output()), web)));
    deployed(store.config(), web).ifPresent(sites::add);
    JournalRepair.run(store, sites)
        .forEach(
            name ->
                warn.accept(
                    Paths.shown(store.config().folders().journal().resolve(name))
                        + " was damaged, and has been repaired from the published site."));
  }

  /** Returns one result for each paper. */
  public MergedResults run(List<Request> list, @Nullable NumberFallback fallback) {
    repairFromOwnSite();
    Fetch fetch = new Fetch(intake, web, null, fallback, log, progress);
    fetch.refreshAll(results::add);
    fetch.follow(list, results::add);
    PeerWatch watch = new PeerWatch(new JournalFolder(config.folders().journal()), warn);
    config.site().peers().stream()
        .map(Peer::baseUrl)
        .distinct()
        .filter(url -> !config.site().isAt(url))
        .forEach(url -> visit(new Mirror(new Location.Url(url), web), watch));
    return results;
  }

  /** Our own copy comes first, as it is the one that was lost. */
  private void repairFromOwnSite() {
    for (PithId id : store.files().damagedIds()) {
      keep(intake.salvage(id.text(), id));
    }
    if (!store.files().damagedIds().isEmpty()) {
      deployed(config, web)
          .ifPresent(
              site -> take(new Copier(site, intake, true), entry -> intake.isDamaged(entry.id())));
    }
  }

  /** Takes what a peer has of the papers held. It adopts no others: that is for {@code sync}. */
  private void visit(Mirror peer, PeerWatch watch) {
    if (take(
        new Copier(peer, intake, false),
        entry -> intake.isDamaged(entry.id()) || store.holdings().find(entry.id()).isPresent())) {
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
    RemoteInventory inventory = log.readInventory(copier.source(), store).orElse(null);
    if (inventory == null) {
      return false;
    }
    try (Progress.Task task = progress.start("Comparing", inventory.size())) {
      Parallel.forEach(
          inventory.entries(),
          config.network().connections(),
          entry -> {
            Result result =
                wanted.test(entry) ? copier.copy(entry) : Result.of("", Result.Status.SKIPPED);
            result.notes().stream()
                .filter(Result.Note::isFailure)
                .forEach(note -> log.failed(source, entry.id().text(), note.message()));
            keep(result);
            task.step();
          });
    }
    return inventory.state() == RemoteInventory.State.READ;
  }

  /** A source's failure to give more is the source's problem, not the paper's. */
  private void keep(Result result) {
    List<Result.Note> news = result.notes().stream().filter(note -> !note.isFailure()).toList();
    if (result.changedSomething() || (result.status() == Result.Status.FAILED && !news.isEmpty())) {
      results.add(
          new Result(
              result.number(),
              result.number(),
              result.changedSomething() ? result.status() : Result.Status.UPDATED,
              news));
    }
  }

  private static Optional<Mirror> deployed(Config config, Web web) {
    return config.site().publishedAt().map(url -> new Mirror(new Location.Url(url), web));
  }
}
