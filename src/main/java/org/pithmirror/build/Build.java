package org.pithmirror.build;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.Config;
import org.pithmirror.files.CannotRunException;
import org.pithmirror.files.Paths;
import org.pithmirror.holdings.ChangedFileException;
import org.pithmirror.holdings.Deployed;
import org.pithmirror.holdings.Holdings;
import org.pithmirror.holdings.InputFiles;
import org.pithmirror.holdings.Intake;
import org.pithmirror.holdings.Library;
import org.pithmirror.holdings.Listing;
import org.pithmirror.index.IndexException;
import org.pithmirror.journal.Journal;
import org.pithmirror.journal.JournalFolder;
import org.pithmirror.layout.DocumentRef;
import org.pithmirror.layout.InventoryEntry;
import org.pithmirror.layout.Item;
import org.pithmirror.layout.Layout;
import org.pithmirror.output.Draft;
import org.pithmirror.output.SiteFolder;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Timestamps;
import org.pithmirror.run.CompilerHints;
import org.pithmirror.run.Progress;
import org.pithmirror.site.Section;
import org.pithmirror.site.page.Pages;
import org.pithmirror.site.page.RecordPages;
import org.pithmirror.site.theme.Theme;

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

  /** Below this, a rebuild is over before hints to the compiler would repay their own cost. */
  private static final int MANY_RECORDS = 10_000;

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
      Function<Library, Result> thoroughly =
          library -> run(library, listing, Library.Depth.EVERY_BYTE, folder, theme, pages);
      try (Library library = Library.open(config, listener::warn)) {
        return run(library, listing, Library.Depth.STAMPS, folder, theme, pages);
      } catch (IndexException e) {
        listener.warn(
            "The index in the cache failed ("
                + e.getMessage()
                + "), so this build goes on without it and is slower.");
        try (Library library = Library.temporary(config)) {
          return thoroughly.apply(library);
        }
      } catch (ChangedFileException rotten) {
        try (Library library = Library.open(config, listener::warn)) {
          return thoroughly.apply(library);
        }
      }
    }
  }

  private Result run(
      Library library,
      Listing listing,
      Library.Depth depth,
      SiteFolder folder,
      Theme theme,
      Pages pages) {
    Holdings holdings = library.holdings();
    boolean journalIsBroken = chooseJournal(library);
    Draft draft = folder.draft(library);
    RecordPages records = new RecordPages(pages, library);
    if (draft.isIncremental() && holdings.count() >= MANY_RECORDS) {
      CompilerHints.SHORT_RUN.apply();
    }
    // Most documents stand alone, and are staged while they are at hand, so that each is parsed
    // once.
    int verified =
        library.scan(
            listing,
            depth,
            progress,
            dossiers -> draft.stage(records, records.renderThoseAlone(dossiers)));
    RemovalGuard published = new RemovalGuard(library);
    if (!draft.isIncremental() || !RemovalGuard.isHarmless(holdings)) {
      folder.forEachDocument(published::published);
    }
    published.missingSince(config.folders().output()).ifPresent(library::suspectFilesWrittenAfter);
    InputFiles.Counts given = library.files().counts();
    if (options.strict() && given.rejected() + given.warned() > 0) {
      listener.checked(library.files());
      return new Result(given, verified, 0, 0, journalIsBroken, null);
    }
    if (given.rejected() > 0) {
      retain(library, folder, draft);
    }
    listener.checked(library.files());
    if (!options.allowMassRemoval()) {
      guardRemovals(library, published, given.rejected());
    }
    draft.unstageUnless(records, id -> holdings.isAlone(new PithId(id)), progress);

    SitePlan plan = SitePlan.of(library, theme, pages, records);
    draft.complete(
        plan.sections().stream().filter(section -> !keepsOperatorsFile(folder, section)).toList(),
        plan.fingerprint(),
        options.quick(),
        progress);
    SiteFolder.Change change = draft.publish();
    advise(library, plan.totals(), change);
    return new Result(
        library.files().counts(),
        verified,
        plan.totals().records(),
        library.files().kept(),
        journalIsBroken,
        change);
  }

  /**
   * A broken journal must neither stop a takedown nor replace the published copy, from which it can
   * be repaired.
   */
  private boolean chooseJournal(Library library) {
    Journal own = library.journal();
    if (own.fault().isEmpty()) {
      return false;
    }
    listener.warn(own.fault());
    JournalFolder published = new JournalFolder(config.folders().output().resolve(Layout.JOURNAL));
    if (published.length() > own.links().size()) {
      library.useJournal(published);
    }
    return true;
  }

  private void retain(Library library, SiteFolder folder, Draft draft) {
    Retention.fromFolder(library, folder, draft.isIncremental());
    try {
      if (options.live() != null) {
        Retention.fromDeployed(library, options.live());
      }
    } catch (CannotRunException unreadable) {
      if (!options.allowMassRemoval()) {
        listener.checked(library.files());
        throw unreadable;
      }
      listener.warn("The deployed site cannot be read, so nothing is kept from it.");
    }
  }

  private void guardRemovals(Library library, RemovalGuard published, long rejected) {
    published.check("in " + Paths.shown(config.folders().output()), rejected);
    if (options.live() != null) {
      RemovalGuard deployed = new RemovalGuard(library);
      for (InventoryEntry entry : options.live().entries(library.index())) {
        if (library.objection(entry).filter(reason -> reason.code() == Code.EXCLUDED).isEmpty()) {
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

  private void advise(Library library, Holdings.Totals totals, SiteFolder.Change change) {
    if (library.journalIsBehind()) {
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
    HostAdvice.onBaseUrl(config.site().baseUrl()).forEach(listener::warn);
    HostAdvice.onSize(config.site(), change.size()).forEach(listener::warn);
  }
}
