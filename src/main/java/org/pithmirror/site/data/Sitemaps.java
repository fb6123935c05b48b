package org.pithmirror.site.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import org.pithmirror.config.BaseUrl;
import org.pithmirror.layout.Layout;
import org.pithmirror.site.Holdings;
import org.pithmirror.site.Part;
import org.pithmirror.site.text.Text;

/**
 * A sitemap index and its shards. They lie at the root, as a sitemap may list only what is under
 * its own folder.
 */
public final class Sitemaps {
  private Sitemaps() {}

  /**
   * The shards, and then the index.
   *
   * @param pages the folders of the pages that are not records
   */
  public static List<Part> parts(Holdings holdings, BaseUrl base, List<String> pages) {
    int size = holdings.byId().size();
    // A sitemap holds at most 50,000 URLs, and IDs spread evenly over 32 values a character.
    int prefixLength = size <= 2000 ? 0 : size <= 1_000_000 ? 1 : 2;
    List<Part> parts = new ArrayList<>();
    parts.add(
        Part.text(Part.Stage.LISTINGS, "sitemap-pages.xml", xml("urlset", "url", base, pages)));
    holdings
        .byIdPrefix(prefixLength)
        .forEach(
            (prefix, members) ->
                parts.add(
                    Part.file(
                        Part.Stage.LISTINGS,
                        "sitemap-" + (prefix.isEmpty() ? "all" : prefix) + ".xml",
                        Holdings.fingerprint(members),
                        () ->
                            xml(
                                    "urlset",
                                    "url",
                                    base,
                                    members.stream()
                                        .map(holding -> Layout.folder(holding.id()))
                                        .toList())
                                .getBytes(UTF_8))));
    parts.add(
        Part.text(
            Part.Stage.ENTRANCES,
            "sitemap.xml",
            xml("sitemapindex", "sitemap", base, parts.stream().map(Part::key).toList())));
    return parts;
  }

  private static String xml(String rootElement, String element, BaseUrl base, List<String> paths) {
    String root = Text.escape(base.resolve(""));
    StringBuilder xml =
        new StringBuilder(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<"
                + rootElement
                + " xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n");
    paths.forEach(
        path ->
            xml.append('<')
                .append(element)
                .append("><loc>")
                .append(root)
                .append(path)
                .append("</loc></")
                .append(element)
                .append(">\n"));
    return xml.append("</").append(rootElement).append(">\n").toString();
  }
}
