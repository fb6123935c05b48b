package org.pithmirror.site.page;

import java.util.ArrayList;
import java.util.List;
import org.pithmirror.config.SiteSettings;
import org.pithmirror.files.Fingerprint;
import org.pithmirror.input.Holding;
import org.pithmirror.input.InputFile;
import org.pithmirror.layout.Layout;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Verified;
import org.pithmirror.protocol.VerifiedBundle;
import org.pithmirror.protocol.VerifiedRecord;
import org.pithmirror.protocol.Verifier;
import org.pithmirror.site.Holdings;
import org.pithmirror.site.Part;
import org.pithmirror.site.SiteFile;
import org.pithmirror.site.data.MirrorHints;

/** For each ID: its documents, its page, and the alias pages that lead to it. */
public final class RecordParts {
  private final Pages pages;
  private final Holdings holdings;
  private final Verifier verifier;
  private final MirrorHints hints;
  private final boolean full;

  private record Redirect(String target, String number, String canonicalUrl) {}

  public RecordParts(Pages pages, Holdings holdings, Verifier verifier) {
    this.pages = pages;
    this.holdings = holdings;
    this.verifier = verifier;
    this.hints = new MirrorHints(pages.settings());
    this.full = pages.settings().files() == SiteSettings.FileSet.FULL;
  }

  public List<Part> parts() {
    List<Holding> all = holdings.byId();
    List<Part> parts = new ArrayList<>(all.size());
    for (int start = 0, end; start < all.size(); start = end) {

      for (end = start + 1; end < all.size() && all.get(end).sharesShortForm(all.get(start)); ) {
        end++;
      }
      List<Holding> sharers = all.subList(start, end);
      for (int i = 0; i < sharers.size(); i++) {
        parts.add(new RecordPart(sharers.get(i), full && sharers.size() == 1));
      }
      if (full && sharers.size() > 1) {
        parts.add(ListingPages.choice(pages, sharers));
      }
    }
    return parts;
  }

  private final class RecordPart implements Part {
    private final Holding holding;

    private final boolean hasShortAlias;
    private final boolean hasArxivAlias;

    RecordPart(Holding holding, boolean hasShortAlias) {
      this.holding = holding;
      List<Holding> versions = holdings.versionsOf(holding);
      this.hasShortAlias = hasShortAlias;
      this.hasArxivAlias =
          full
              && holding.summary().source().isArxiv()
              && versions.get(versions.size() - 1).id().equals(holding.id());
    }

    @Override
    public String key() {
      return holding.id().text();
    }

    @Override
    public Stage stage() {
      return Stage.RECORDS;
    }

    @Override
    public String template() {
      return holding.bundle() == null ? "record.ftlh for a record" : "record.ftlh for a bundle";
    }

    @Override
    public long fingerprint() {
      return Fingerprint.mix(
          Holdings.fingerprint(holdings.versionsOf(holding)), hasShortAlias ? 1 : 0);
    }

    @Override
    public List<String> paths() {
      PithId id = holding.id();
      List<String> paths = new ArrayList<>(8);
      if (holding.record() != null) {
        paths.add(Layout.record(id));
      }
      if (holding.bundle() != null) {
        paths.add(Layout.bundle(id));
        paths.add(Layout.state(id));
        if (full) {
          paths.add(Layout.hints(id));
        }
      }
      paths.add(Layout.page(id));
      if (holding.bundle() != null) {
        paths.add(Layout.wellKnownBundle(id));
      }
      paths.addAll(aliases());
      return paths;
    }

    @Override
    public List<SiteFile> render() {
      PithId id = holding.id();
      Verified main = holding.main().open(verifier);
      List<SiteFile> files = new ArrayList<>(8);
      InputFile.Accepted record = holding.record();
      if (record != null) {
        files.add(
            new SiteFile(
                Layout.record(id),
                (main instanceof VerifiedRecord ? main : record.open(verifier)).bytes()));
      }
      RecordView view =
          RecordView.of(
              main,
              new RecordContext(
                  record != null,
                  holdings.versionsOf(holding).stream()
                      .map(
                          version ->
                              new RecordContext.Version(
                                  version.id(), version.summary().source().version()))
                      .toList(),
                  null,
                  List.of(),
                  List.of(),
                  false),
              pages);
      SiteFile page =
          new SiteFile(Layout.page(id), pages.render(Layout.page(id), "record.ftlh", view));
      if (main instanceof VerifiedBundle bundle) {
        SiteFile document = new SiteFile(Layout.bundle(id), bundle.bytes());
        files.add(document);
        files.add(new SiteFile(Layout.state(id), bundle.stateBytes()));
        if (full) {
          files.add(new SiteFile(Layout.hints(id), hints.file(bundle)));
        }
        files.add(page);
        files.add(document.copyAt(Layout.wellKnownBundle(id)));
      } else {
        files.add(page);
      }
      SiteFile earlier = null;
      for (String alias : aliases()) {
        // A template sees only the way to the root, so aliases at one depth are the same page.
        earlier =
            earlier != null && Layout.rootFrom(earlier.path()).equals(Layout.rootFrom(alias))
                ? earlier.copyAt(alias)
                : redirect(alias, view);
        files.add(earlier);
      }
      return files;
    }

    private List<String> aliases() {
      List<String> aliases = new ArrayList<>(2);
      if (hasShortAlias) {
        aliases.add(Layout.shortAlias(holding.id()));
      }
      if (hasArxivAlias) {
        aliases.add(Layout.arxivAlias(holding.summary().source()));
      }
      return aliases;
    }

    private SiteFile redirect(String path, RecordView view) {
      Redirect redirect =
          new Redirect(
              Layout.rootFrom(path) + Layout.folder(holding.id()),
              view.number(),
              view.head().canonicalUrl());
      return new SiteFile(path, pages.render(path, "redirect.ftlh", redirect));
    }
  }
}
