package org.pithmirror.build;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.Config;
import org.pithmirror.config.Folders;
import org.pithmirror.files.Paths;
import org.pithmirror.input.Cache;
import org.pithmirror.input.Catalog;
import org.pithmirror.input.CheckedInput;
import org.pithmirror.input.InputFile;
import org.pithmirror.input.Listing;
import org.pithmirror.layout.DocumentRef;
import org.pithmirror.output.SiteFolder;
import org.pithmirror.output.Survey;
import org.pithmirror.protocol.Verifier;
import org.pithmirror.run.Progress;
import org.pithmirror.site.theme.Theme;

/** Checks the input and updates the site. Every guard runs before the first change. */
public final class Build {
  /**
   * What the flags ask of a build.
   *
   * @param live the documents of the deployed site, where the output does not start from it
   */
  public record Options(
      boolean strict, boolean allowMassRemoval, Supplier<List<DocumentRef>> live) {}

  /** Told of what the operator should see while the build runs. */
  public interface Listener {
    /** Called before anything changes, and also when a guard then stops the build. */
    void checked(CheckedInput input);

    void warn(String message);
  }

  /**
   * What a build did.
   *
   * @param kept published documents that stay only because some input file is rejected
   * @param change absent where strictness stopped the build
   */
  public record Result(CheckedInput input, int kept, SiteFolder.@Nullable Change change) {}

  private final Config config;
  private final Options options;
  private final Listener listener;
  private final Progress progress;

  public Build(Config config, Options options, Listener listener, Progress progress) {
    this.config = config;
    this.options = options;
    this.listener = listener;
    this.progress = progress;
  }

  public Result run() {
    Folders folders = config.folders();
    FolderGuard guard = new FolderGuard(folders);
    guard.checkFolders();
    Theme theme = new Theme(folders.templates());
    guard.checkReached(theme.overrides(), "a template");
    Cache cache = new Cache(folders.cacheOutsideOutput(), listener::warn);

    try (SiteFolder folder = SiteFolder.open(folders.output())) {
      CheckedInput given = check(guard, cache);
      if (options.strict() && !given.troubles().isEmpty()) {
        listener.checked(given);
        return new Result(given, 0, null);
      }
      CheckedInput input = given.rejected() == 0 ? given : withPublished(given, folder);
      listener.checked(input);

      Survey survey =
          folder.survey(
              SitePlan.of(config, theme, input.catalog()),
              cache,
              kept ->
                  listener.warn(
                      Paths.shown(kept)
                          + " is your own file, so it stays as it is. Delete it to get the"
                          + " generated one."));
      if (!options.allowMassRemoval()) {
        guardRemovals(input, folder, survey);
      }
      SiteFolder.Change change = folder.update(survey, cache, progress);
      HostAdvice.onBaseUrl(config.site().baseUrl()).forEach(listener::warn);
      HostAdvice.onSize(config.site(), change.size()).forEach(listener::warn);
      return new Result(input, input.rejected() == 0 ? 0 : countKept(input.catalog()), change);
    }
  }

  private CheckedInput check(FolderGuard guard, Cache cache) {
    Listing listing = Listing.ofInput(config.folders().input());
    guard.checkReached(listing.links(), "a link in the input");
    return CheckedInput.read(config, listing, cache, progress);
  }

  private CheckedInput withPublished(CheckedInput given, SiteFolder folder) {
    List<InputFile.Accepted> published =
        Retention.candidates(
            folder.publishedDocuments(),
            config.folders().output(),
            given.catalog(),
            new Verifier(config.trustedKeys()));
    return new CheckedInput(
        given.files(), given.catalog().with(published, config.selection()), config.selection());
  }

  private int countKept(Catalog catalog) {
    Path output = config.folders().output();
    return (int)
        catalog.holdings().stream()
            .flatMap(holding -> holding.documents().stream())
            .filter(file -> file.path().startsWith(output))
            .count();
  }

  private void guardRemovals(CheckedInput input, SiteFolder folder, Survey survey) {
    if (survey.removesDocuments()) {
      RemovalGuard.check(
          folder.publishedDocuments(),
          input.catalog(),
          "in " + Paths.shown(config.folders().output()),
          input.rejected());
    }
    RemovalGuard.check(
        options.live().get(), input.catalog(), "of the deployed site", input.rejected());
  }
}
