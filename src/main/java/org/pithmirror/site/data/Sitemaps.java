package org.pithmirror.site.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.pithmirror.config.BaseUrl;
import org.pithmirror.config.SiteSettings;
import org.pithmirror.format.IdPrefixes;
import org.pithmirror.format.Layout;
import org.pithmirror.protocol.PithId;
import org.pithmirror.site.Part;
import org.pithmirror.site.Section;
import org.pithmirror.site.SiteFile;
import org.pithmirror.store.Changes;
import org.pithmirror.store.Store;
import org.pithmirror.text.Text;

/**
 * A sitemap index and its shards. They lie at the root, as a sitemap may list only what is under
 * its own folder.
 */
public final class Sitemaps implements Section.ByIdPrefix {
  private static final int MAX_URLS = 50_000;

  private final Store store;
  private final SiteSettings site;
  private final BaseUrl address;
  private final int prefixLength;
  private final boolean hasJournal;

  private Sitemaps(Store store, BaseUrl address, int records) {
    this.address = address;
    this.store = store;
    this.site = store.config().site();
    // IDs spread evenly over 32 values a character.
    this.prefixLength = records <= 2000 ? 0 : records <= 1_000_000 ? 1 : 2;
    this.hasJournal = store.journal().latest().isPresent();
  }

  /** The pages are the folders of those that are not records, the most wanted first. */
  public static List<Section> sections(
      Store store, int records, long pagesFingerprint, Supplier<List<String>> pages) {
    BaseUrl address = store.config().site().publishedAt().orElse(null);
    if (address == null) {
      // A sitemap holds only absolute URLs.
      return List.of();
    }
    Sitemaps shards = new Sitemaps(store, address, records);
    List<Section> sections = new ArrayList<>(shards.listsRecords() ? List.of(shards) : List.of());
    Collections.addAll(
        sections,
        Part.file(
            Stage.LISTINGS,
            "sitemap-pages.xml",
            pagesFingerprint,
            () ->
                xml(
                    "urlset",
                    "url",
                    pages.get().stream().limit(MAX_URLS).map(shards::page).toList())),
        Part.file(
            Stage.ENTRANCES, "sitemap.xml", store.holdings().changes().revision(), shards::index));
    return sections;
  }

  /**
   * A sitemap is for canonical pages, and a record's is the registry's unless the operator says.
   */
  private boolean listsRecords() {
    return site.canonical() == SiteSettings.Canonical.MIRROR;
  }

  @Override
  public String name() {
    return "sitemap-";
  }

  @Override
  public int prefixLength() {
    return prefixLength;
  }

  @Override
  public void note(Changes.Change change, Consumer<String> due) {
    if (change.cameOrWent()) {
      due.accept(prefixOf(change.paper().id()));
    }
  }

  /** A record's date comes from the journal, so new entries touch the shards of their IDs. */
  @Override
  public void finish(Consumer<String> due) {
    JournalNews.tell(store, this, due);
  }

  @Override
  public List<SiteFile> render(String prefix) {
    List<String> urls = new ArrayList<>();
    for (PithId id : store.holdings().idsStartingWith(prefix)) {
      urls.add(
          page(Layout.folder(id))
              + (hasJournal
                  ? store
                      .journal()
                      .changedAt(id)
                      .map(date -> "<lastmod>" + date + "</lastmod>")
                      .orElse("")
                  : ""));
    }
    return urls.isEmpty()
        ? List.of()
        : List.of(new SiteFile(pathOf(prefix), xml("urlset", "url", urls)));
  }

  private byte[] index() {
    Stream<String> shards =
        IdPrefixes.ofLength(prefixLength).stream()
            .filter(prefix -> listsRecords() && store.holdings().anyStartsWith(prefix))
            .map(Sitemaps::pathOf);
    return xml(
        "sitemapindex",
        "sitemap",
        Stream.concat(Stream.of("sitemap-pages.xml"), shards).map(this::location).toList());
  }

  private String page(String folder) {
    return location(site.links() == SiteSettings.Links.FILES ? folder + Layout.INDEX : folder);
  }

  private String location(String path) {
    return "<loc>" + Text.escape(address.resolve(path)) + "</loc>";
  }

  private static String pathOf(String prefix) {
    return "sitemap-" + (prefix.isEmpty() ? "all" : prefix) + ".xml";
  }

  private static byte[] xml(String root, String element, List<String> contents) {
    StringBuilder xml =
        new StringBuilder(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<"
                + root
                + " xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n");
    contents.forEach(
        content ->
            xml.append('<')
                .append(element)
                .append('>')
                .append(content)
                .append("</")
                .append(element)
                .append(">\n"));
    return xml.append("</").append(root).append(">\n").toString().getBytes(UTF_8);
  }
}
