package org.pithmirror.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.Config;
import org.pithmirror.config.SiteSettings;
import org.pithmirror.files.CannotRunException;
import org.pithmirror.files.Fingerprint;
import org.pithmirror.files.Paths;
import org.pithmirror.input.Catalog;
import org.pithmirror.json.JsonException;
import org.pithmirror.json.SavedText;
import org.pithmirror.layout.Layout;
import org.pithmirror.protocol.SigningKey;
import org.pithmirror.protocol.Timestamps;
import org.pithmirror.protocol.Verifier;
import org.pithmirror.run.Parallel;
import org.pithmirror.site.Holdings;
import org.pithmirror.site.Part;
import org.pithmirror.site.Site;
import org.pithmirror.site.data.HostFiles;
import org.pithmirror.site.data.Inventory;
import org.pithmirror.site.data.MirrorHints;
import org.pithmirror.site.data.SearchIndex;
import org.pithmirror.site.data.Sitemaps;
import org.pithmirror.site.page.BrowsePages;
import org.pithmirror.site.page.FrontPages;
import org.pithmirror.site.page.Pages;
import org.pithmirror.site.page.RecordParts;
import org.pithmirror.site.page.StatusPage;
import org.pithmirror.site.theme.Assets;
import org.pithmirror.site.theme.Theme;

/** Lists every part of the site. */
final class SitePlan {
  private SitePlan() {}

  static Site of(Config config, Theme theme, Catalog catalog) {
    SiteSettings settings = config.site();
    List<SigningKey> keys = config.trustedKeys();
    Holdings holdings = new Holdings(catalog);
    Pages pages = new Pages(settings, theme);
    List<Supplier<List<Part>>> planners =
        List.of(
            () -> SearchIndex.parts(holdings),
            () -> new RecordParts(pages, holdings, new Verifier(keys)).parts(),
            () -> readingPages(config, pages, holdings),
            () -> Assets.parts(theme),
            () -> HostFiles.parts(settings, keys),
            () -> List.of(new MirrorHints(settings).manifest(keys, holdings.updatedAt())),
            () ->
                Inventory.parts(
                    holdings, path -> readBack(config.folders().output().resolve(path))));
    List<Part> parts = new ArrayList<>();
    Parallel.map(planners, Supplier::get).forEach(parts::addAll);

    long fingerprint =
        Fingerprint.mix(
            Fingerprint.mix(theme.fingerprint(), pages.fingerprint()), settings.toString());
    for (SigningKey key : keys) {
      fingerprint = Fingerprint.mix(fingerprint, key.name() + key.base64());
    }
    return new Site(parts, fingerprint);
  }

  private static List<Part> readingPages(Config config, Pages pages, Holdings holdings) {
    BrowsePages browse = new BrowsePages(pages, holdings);
    List<Part> parts = new ArrayList<>(pages.fixedParts());
    parts.addAll(browse.parts());
    parts.addAll(FrontPages.parts(pages, holdings, browse));
    parts.add(
        StatusPage.part(
            pages, holdings, config.trustedKeys(), lastChecked(config.folders().lastChecked())));
    List<String> folders =
        parts.stream()
            .map(Part::key)
            .filter(path -> path.endsWith(Layout.INDEX))
            .map(path -> path.substring(0, path.length() - Layout.INDEX.length()))
            .toList();
    parts.addAll(Sitemaps.parts(holdings, config.site().baseUrl(), folders));
    return parts;
  }

  private static @Nullable Instant lastChecked(Path file) {
    if (!Files.exists(file)) {
      return null;
    }
    String advice =
        Paths.shown(file) + ": this is not a date. Write one like 2026-01-31, or delete the file.";
    try {
      return Timestamps.parse(SavedText.decode(readBack(file)).toString().strip())
          .orElseThrow(() -> new CannotRunException(advice));
    } catch (JsonException e) {
      throw new CannotRunException(advice, e);
    }
  }

  private static byte[] readBack(Path file) {
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw CannotRunException.io("read", file, e);
    }
  }
}
