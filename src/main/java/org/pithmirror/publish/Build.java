package org.pithmirror.publish;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.Config;
import org.pithmirror.format.DocumentRef;
import org.pithmirror.format.InventoryEntry;
import org.pithmirror.format.Item;
import org.pithmirror.format.Layout;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.IndexException;
import org.pithmirror.io.Paths;
import org.pithmirror.io.Progress;
import org.pithmirror.journal.Journal;
import org.pithmirror.journal.JournalFolder;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Timestamps;
import org.pithmirror.site.Section;
import org.pithmirror.site.page.Pages;
import org.pithmirror.site.page.RecordPages;
import org.pithmirror.site.theme.Theme;
import org.pithmirror.store.ChangedFileException;
import org.pithmirror.store.Deployed;
import org.pithmirror.store.Holdings;
import org.pithmirror.store.InputFiles;
import org.pithmirror.store.Intake;
import org.pithmirror.store.Listing;
import org.pithmirror.store.Store;

/** Checks the input and updates the site. Every guard runs before the first change. */
public final class Build {
  /** What the flags ask of a build. */
  public record Options(
      boolean strict, boolean allowMassRemoval, boolean quick, @Nullable Deployed live) {}

  /** Told of what the operator should see while the build runs. */
  public interface Listener {
    /** Called before anything changes, and also when a guard then stops the build. */
    void checked(InputFiles input);

    void warn(String message);
  }

  /**
   * What a build did.
   *
   * @param verified how many input files the index could not answer for
   * @param kept published documents that stay only because some input file is rejected
   * @param change absent where strictness stopped the build
   */
  public record Result(
      InputFiles.Counts input,
      int verified,
      int records,
      long kept,
      boolean journalIsBroken,
      SiteFolder.@Nullable Change change) {}

  private final Config config;
  private final Options options;
  private final Listener listener;
  private final Progress progress;
  private final FolderGuard guard;

  public Build(Config config, Options options, Listener listener, Progress progress) {
    this.config = config;
    this.options = options;
    this.listener = listener;
    this.progress = progress;
    this.guard = new FolderGuard(config.folders());
  }

  public Result run() {
    guard.checkFolders();
    Theme theme = new Theme(config);
    guard.checkReached(theme.overrides(), "a template");
    Pages pages = new Pages(config.site(), theme);
    Listing listing =
        Listing.ofInput(
            config.folders().input(),
            link -> guard.checkReached(List.of(link), "a link in the input"));
    try (SiteFolder folder = SiteFolder.open(config.folders().output())) {
      Function<Store, Result> thoroughly =
          store -> run(store, listing, Store.Depth.EVERY_BYTE, folder, theme, pages);
      try (Store store = Store.open(config, listener::warn)) {
        return run(store, listing, Store.Depth.STAMPS, folder, theme, pages);
      } catch (IndexException e) {
        listener.warn(
            "The index in the cache failed ("
                + e.getMessage()
                + "), so this build goes on without it and is slower.");
        try (Store store = Store.temporary(config)) {
          return thoroughly.apply(store);
        }
      } catch (ChangedFileException rotten) {
        try (Store store = Store.open(config, listener::warn)) {
          return thoroughly.apply(store);
        }
      }
    }
  }

  private Result run(
      Store store,
      Listing listing,
      Store.Depth depth,
      SiteFolder folder,
      Theme theme,
      Pages pages) {
    Holdings holdings = store.holdings();
    boolean journalIsBroken = chooseJournal(store);
    Draft draft = folder.draft(store);
    RecordPages records = new RecordPages(pages, store);

    // Most documents stand alone, and are staged while they are at hand, so that each is parsed
    // once.
    int verified =
        store.scan(
            listing,
            depth,
            progress,
            batch -> draft.stage(records, records.renderThoseAlone(batch)));
    RemovalGuard published = new RemovalGuard(store);
    if (!draft.isIncremental() || !RemovalGuard.isHarmless(holdings)) {
      folder.forEachDocument(published::published);
    }
    published.missingSince(config.folders().output()).ifPresent(store::suspectFilesWrittenAfter);
    InputFiles.Counts given = store.files().counts();
    if (options.strict() && given.rejected() + given.warned() > 0) {
      listener.checked(store.files());
      return new Result(given, verified, 0, 0, journalIsBroken, null);
    }
    if (given.rejected() > 0) {
      retain(store, folder, draft);
    }
    listener.checked(store.files());
    if (!options.allowMassRemoval()) {
      guardRemovals(store, published, given.rejected());
    }
    draft.unstageUnless(records, id -> holdings.isAlone(new PithId(id)), progress);

    SitePlan plan = SitePlan.of(store, theme, pages, records);
    draft.complete(
        plan.sections().stream().filter(section -> !keepsOperatorsFile(folder, section)).toList(),
        plan.fingerprint(),
        options.quick(),
        progress);
    SiteFolder.Change change = draft.publish();
    advise(store, plan.totals(), change);
    return new Result(
        store.files().counts(),
        verified,
        plan.totals().records(),
        store.files().kept(),
        journalIsBroken,
        change);
  }

  /**
   * A broken journal must neither stop a takedown nor replace the published copy, from which it can
   * be repaired.
   */
  private boolean chooseJournal(Store store) {
    Journal own = store.journal();
    if (own.fault().isEmpty()) {
      return false;
    }
    listener.warn(own.fault());
    JournalFolder published = new JournalFolder(config.folders().output().resolve(Layout.JOURNAL));
    if (published.length() > own.links().size()) {
      store.useJournal(published);
    }
    return true;
  }

  private void retain(Store store, SiteFolder folder, Draft draft) {
    Retention.fromFolder(store, folder, draft.isIncremental());
    try {
      if (options.live() != null) {
        Retention.fromDeployed(store, options.live());
      }
    } catch (CannotRunException unreadable) {
      if (!options.allowMassRemoval()) {
        listener.checked(store.files());
        throw unreadable;
      }
      listener.warn("The deployed site cannot be read, so nothing is kept from it.");
    }
  }

  private void guardRemovals(Store store, RemovalGuard published, long rejected) {
    published.check("in " + Paths.shown(config.folders().output()), rejected);
    if (options.live() != null) {
      RemovalGuard deployed = new RemovalGuard(store);
      for (InventoryEntry entry : options.live().entries(store.index())) {
        if (store.objection(entry).filter(reason -> reason.code() == Code.EXCLUDED).isEmpty()) {
          deployed.published(
              new DocumentRef(
                  entry.id(),
                  entry.document().role() == Item.Role.BUNDLE ? Kind.BUNDLE : Kind.RECORD));
        }
      }
      deployed.check("of the deployed site", rejected);
    }
  }

  private boolean keepsOperatorsFile(SiteFolder folder, Section section) {
    boolean keeps = folder.isOperators(section);
    if (keeps) {
      listener.warn(
          Paths.shown(config.folders().output().resolve(section.name()))
              + " is your own file, so it stays as it is. Delete it to get the generated one.");
    }
    return keeps;
  }

  private void advise(Store store, Holdings.Totals totals, SiteFolder.Change change) {
    if (store.journalIsBehind()) {
      listener.warn(
          "The journal is behind the holdings. Run `checkpoint`, or `update`, and build again.");
    }
    if (totals.newestBundle() != null && Intake.isInTheFuture(totals.newestBundle())) {
      listener.warn(
          "A bundle is dated "
              + Timestamps.date(totals.newestBundle())
              + ", which is in the future. Later bundles of that paper are kept only for their new"
              + " events.");
    }
    HostAdvice.onBaseUrl(config.site()).forEach(listener::warn);
    HostAdvice.onSize(config.site(), change.size()).forEach(listener::warn);
  }
}
