package org.pithmirror.site.page;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.pithmirror.config.SiteSettings;
import org.pithmirror.files.Fingerprint;
import org.pithmirror.holdings.Changes;
import org.pithmirror.holdings.Dossier;
import org.pithmirror.holdings.Holdings;
import org.pithmirror.holdings.Library;
import org.pithmirror.layout.Item;
import org.pithmirror.layout.Layout;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Verified;
import org.pithmirror.protocol.VerifiedBundle;
import org.pithmirror.site.Section;
import org.pithmirror.site.SiteFile;
import org.pithmirror.site.data.MirrorHints;

/** For each ID: its documents, its page, and the alias pages that lead to it. */
public final class RecordPages implements Section.OfPapers {
  /** How many versions a page is told of on each side of its own. */
  private static final int NEAR_VERSIONS = 12;

  private final Pages pages;
  private final Library library;
  private final MirrorHints hints;
  private final boolean full;

  private record Redirect(String target, String number, String canonicalUrl) {}

  public RecordPages(Pages pages, Library library) {
    this.pages = pages;
    this.library = library;
    this.hints = new MirrorHints(pages.settings());
    this.full = pages.settings().files() == SiteSettings.FileSet.FULL;
  }

  @Override
  public String name() {
    return "pith/";
  }

  @Override
  public Stage stage() {
    return Stage.RECORDS;
  }

  @Override
  public long shape() {
    return Fingerprint.of(library.config().withdrawn().toString());
  }

  @Override
  public void startOver(Consumer<String> due) {}

  @Override
  public void note(Changes.Change change, Consumer<String> due) {
    due.accept(change.paper().id().text());
  }

  @Override
  public void finish(Consumer<String> due) {
    library.holdings().changes().neighbours().forEach(id -> due.accept(id.text()));
  }

  @Override
  public List<SiteFile> render(String key) {
    PithId id = new PithId(key);
    Holdings holdings = library.holdings();
    Summary paper = holdings.find(id).orElse(null);
    return paper == null
        ? List.of()
        : render(
            library.dossier(id),
            holdings.versionsAround(paper, NEAR_VERSIONS),
            holdings.idsStartingWith(id.shortForm()));
  }

  /** By key, the files of each whose ID {@link Holdings#isAlone}. */
  public Map<String, List<SiteFile>> renderThoseAlone(List<Dossier> dossiers) {
    Map<String, List<SiteFile>> parts = new LinkedHashMap<>();
    for (Dossier dossier :
        dossiers.stream().filter(one -> library.holdings().isAlone(one.summary().id())).toList()) {
      Summary paper = dossier.summary();
      parts.put(
          paper.id().text(),
          render(
              dossier,
              List.of(new Holdings.Version(paper.id(), paper.source().version())),
              List.of(paper.id())));
    }
    return parts;
  }

  /** Every document that is written has just been verified. */
  private List<SiteFile> render(
      Dossier dossier, List<Holdings.Version> versions, List<PithId> sharers) {
    Verified main = dossier.main();
    PithId id = main.summary().id();
    List<SiteFile> files = new ArrayList<>(8);
    List<RecordContext.Earlier> earlier = new ArrayList<>();
    boolean hasRecord = false;
    for (Item item : dossier.items()) {
      files.add(new SiteFile(item.path(), dossier.bytes(item)));
      hasRecord |= item.role() == Item.Role.RECORD;
      if (item.role() == Item.Role.HISTORY) {
        earlier.add(
            new RecordContext.Earlier(
                item.builtAt(), item.path().substring(Layout.folder(id).length())));
      }
    }
    List<RecordContext.Version> held = new ArrayList<>();
    versions.forEach(
        version -> held.add(new RecordContext.Version(version.id(), version.number())));
    RecordView view =
        RecordView.of(
            main,
            new RecordContext(
                hasRecord,
                held,
                dossier.enrichment(),
                earlier,
                dossier.dropped(),
                library.isWithdrawn(main.summary())),
            pages);
    files.add(new SiteFile(Layout.page(id), pages.render(Layout.page(id), "record.ftlh", view)));
    if (main instanceof VerifiedBundle bundle) {
      files.add(new SiteFile(Layout.state(id), bundle.stateBytes()));
      if (full) {
        files.add(new SiteFile(Layout.hints(id), hints.file(bundle)));
      }
      files.add(files.get(0).copyAt(Layout.wellKnownBundle(id)));
    }
    if (full) {
      addAliases(
          main.summary(), view, versions.get(versions.size() - 1).id().equals(id), sharers, files);
    }
    return files;
  }

  private void addAliases(
      Summary paper,
      RecordView view,
      boolean isLatest,
      List<PithId> sharers,
      List<SiteFile> files) {
    String shortAlias = Layout.shortAlias(paper.id());
    SiteFile redirect = sharers.size() == 1 ? redirect(shortAlias, paper, view) : null;
    if (redirect != null) {
      files.add(redirect);
    } else if (sharers.get(0).equals(paper.id())) {
      files.add(
          new SiteFile(
              shortAlias,
              pages.render(
                  shortAlias,
                  ListView.TEMPLATE,
                  ListView.choice(
                      library
                          .holdings()
                          .between(paper.id().shortForm(), paper.id().shortForm())))));
    }
    if (isLatest && paper.source().isArxiv()) {
      String alias = Layout.arxivAlias(paper.source());
      // A template sees only the way to the root, so aliases at one depth are the same page.
      files.add(
          redirect != null && Layout.rootFrom(alias).equals(Layout.rootFrom(shortAlias))
              ? redirect.copyAt(alias)
              : redirect(alias, paper, view));
    }
  }

  private SiteFile redirect(String path, Summary paper, RecordView view) {
    return new SiteFile(
        path,
        pages.render(
            path,
            "redirect.ftlh",
            new Redirect(
                Layout.rootFrom(path) + Layout.folder(paper.id()),
                view.number(),
                view.head().canonicalUrl())));
  }
}
