package org.pithmirror.site.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.pithmirror.config.BaseUrl;
import org.pithmirror.config.SiteSettings;
import org.pithmirror.format.IdPrefixes;
import org.pithmirror.format.Layout;
import org.pithmirror.io.Fingerprint;
import org.pithmirror.journal.Journal;
import org.pithmirror.protocol.PithId;
import org.pithmirror.site.Paper;
import org.pithmirror.site.Papers;
import org.pithmirror.site.Part;
import org.pithmirror.text.Text;

/**
 * A sitemap index and its shards. They lie at the root, as a sitemap may list only what is under
 * its own folder.
 */
public record Sitemaps(SiteSettings site, BaseUrl address, Journal journal) {
  private static final int MAX_URLS = 50_000;

  /**
   * The sitemaps and their index.
   *
   * @param folders of the pages that are not records, the most wanted first
   */
  public List<Part> parts(Papers papers, List<String> folders, long journalRevision) {
    List<Part> parts = new ArrayList<>();
    parts.add(
        Part.text(
            Part.Stage.LISTINGS,
            "sitemap-pages.xml",
            xml("urlset", "url", folders.stream().limit(MAX_URLS).map(this::page))));
    for (String prefix : recordPrefixes(papers.all().size())) {
      List<Paper> members = papers.startingWith(prefix);
      if (!members.isEmpty()) {
        parts.add(
            Part.file(
                Part.Stage.LISTINGS,
                "sitemap-" + (prefix.isEmpty() ? "all" : prefix) + ".xml",
                Fingerprint.mix(Paper.fingerprintOf(members), journalRevision),
                () -> xml("urlset", "url", records(members)).getBytes(UTF_8)));
      }
    }
    String index =
        xml("sitemapindex", "sitemap", parts.stream().map(shard -> location(shard.name())));
    parts.add(Part.text(Part.Stage.ENTRANCES, "sitemap.xml", index));
    return parts;
  }

  /**
   * A sitemap is for canonical pages, and a record's is the registry's unless the operator says.
   * IDs spread evenly over 32 values a character.
   */
  private List<String> recordPrefixes(int records) {
    return site.canonical() == SiteSettings.Canonical.MIRROR
        ? IdPrefixes.ofLength(records <= 2000 ? 0 : records <= 1_000_000 ? 1 : 2)
        : List.of();
  }

  private Stream<String> records(List<Paper> members) {
    List<PithId> ids = Paper.idsOf(members);
    Map<PithId, Instant> changed = journal.changedAt(ids);
    return ids.stream()
        .map(
            id ->
                page(Layout.folder(id))
                    + (changed.containsKey(id)
                        ? "<lastmod>" + changed.get(id) + "</lastmod>"
                        : ""));
  }

  private String page(String folder) {
    return location(site.links() == SiteSettings.Links.FILES ? folder + Layout.INDEX : folder);
  }

  private String location(String path) {
    return "<loc>" + Text.escape(address.resolve(path)) + "</loc>";
  }

  private static String xml(String root, String element, Stream<String> contents) {
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        + ("<" + root + " xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n")
        + contents
            .map(content -> "<" + element + ">" + content + "</" + element + ">\n")
            .collect(Collectors.joining())
        + ("</" + root + ">\n");
  }
}
