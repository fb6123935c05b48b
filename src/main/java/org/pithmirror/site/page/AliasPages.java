package org.pithmirror.site.page;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.pithmirror.config.SiteSettings;
import org.pithmirror.format.Layout;
import org.pithmirror.protocol.PithId;
import org.pithmirror.site.Section;
import org.pithmirror.site.SiteFile;
import org.pithmirror.store.Changes;
import org.pithmirror.store.Holdings;
import org.pithmirror.store.Store;

/** For each ID: the pages at its short form and its arXiv id, which lead to its own. */
public final class AliasPages implements Section.OfPapers {
  private final Pages pages;
  private final Holdings holdings;

  private record Redirect(String target, String number, String canonicalUrl) {}

  public AliasPages(Pages pages, Store store) {
    this.pages = pages;
    this.holdings = store.holdings();
  }

  @Override
  public String name() {
    return "aliases";
  }

  @Override
  public Stage stage() {
    return Stage.RECORDS;
  }

  @Override
  public long shape() {
    return 0;
  }

  @Override
  public void startOver(Consumer<String> due) {}

  @Override
  public void note(Changes.Change change, Consumer<String> due) {
    due.accept(change.paper().id().text());
  }

  @Override
  public void finish(Consumer<String> due) {
    holdings.changes().neighbours().forEach(id -> due.accept(id.text()));
  }

  @Override
  public List<SiteFile> render(String key) {
    PithId id = new PithId(key);
    return pages.settings().files() == SiteSettings.FileSet.CORE
        ? List.of()
        : holdings.namesOf(id).map(names -> render(id, names)).orElse(List.of());
  }

  private List<SiteFile> render(PithId id, Holdings.Names names) {
    List<SiteFile> files = new ArrayList<>();
    String shortForm = id.shortForm();
    String shortAlias = Layout.shortAlias(id);
    List<PithId> sharers = holdings.idsStartingWith(shortForm);
    SiteFile redirect = sharers.size() == 1 ? redirect(shortAlias, id, names) : null;
    if (redirect != null) {
      files.add(redirect);
    } else if (sharers.get(0).equals(id)) {
      files.add(
          new SiteFile(
              shortAlias,
              pages.render(
                  shortAlias,
                  ListView.TEMPLATE,
                  ListView.choice(holdings.between(shortForm, shortForm)))));
    }
    if (!names.arxivId().isEmpty()) {
      String alias = Layout.arxivAlias(names.arxivId());
      // A template sees only the way to the root, so aliases at one depth are the same page.
      files.add(
          redirect != null && Layout.rootFrom(alias).equals(Layout.rootFrom(shortAlias))
              ? redirect.copyAt(alias)
              : redirect(alias, id, names));
    }
    return files;
  }

  private SiteFile redirect(String path, PithId id, Holdings.Names names) {
    return new SiteFile(
        path,
        pages.render(
            path,
            "redirect.ftlh",
            new Redirect(
                Layout.rootFrom(path) + Layout.folder(id),
                names.number(),
                Head.canonicalUrl(id, pages.settings(), Layout.rootFrom(path)))));
  }
}
