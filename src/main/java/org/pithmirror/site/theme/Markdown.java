package org.pithmirror.site.theme;

import com.vladsch.flexmark.ext.tables.TablesExtension;
import com.vladsch.flexmark.html.HtmlRenderer;
import com.vladsch.flexmark.parser.Parser;
import com.vladsch.flexmark.util.data.DataHolder;
import com.vladsch.flexmark.util.data.MutableDataSet;
import java.util.List;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** Renders an operator's Markdown. It is never used for a paper's text, as it mangles TeX. */
final class Markdown {
  private static final DataHolder OPTIONS =
      new MutableDataSet()
          .set(Parser.EXTENSIONS, List.of(TablesExtension.create()))
          .set(TablesExtension.MIN_SEPARATOR_DASHES, 1)
          .set(HtmlRenderer.ESCAPE_HTML, true)
          .set(HtmlRenderer.GENERATE_HEADER_ID, true)
          .set(HtmlRenderer.RENDER_HEADER_ID, true)
          .toImmutable();
  private static final Pattern ELSEWHERE = Pattern.compile("(?s)([^/?#]*:|[/\\\\]{2}).*");
  private static final Pattern SAFE_ELSEWHERE = Pattern.compile("(?is)(https?://|mailto:).*");

  private Markdown() {}

  static String toHtml(String source, String root) {
    Document page =
        Jsoup.parseBodyFragment(
            HtmlRenderer.builder(OPTIONS)
                .build()
                .render(Parser.builder(OPTIONS).build().parse(source)));
    page.outputSettings().prettyPrint(false);
    for (Element image : page.select("img")) {
      // Pages load nothing from another origin, so such an image becomes a link.
      if (ELSEWHERE.matcher(image.attr("src")).matches()) {
        image.replaceWith(
            new Element("a")
                .attr("href", image.attr("src"))
                .text(image.attr("alt").isBlank() ? image.attr("src") : image.attr("alt")));
      }
    }
    for (Element element : page.select("a[href], img[src]")) {
      String attribute = element.hasAttr("href") ? "href" : "src";
      String url = element.attr(attribute).strip();
      if (!ELSEWHERE.matcher(url).matches()) {
        element.attr(attribute, url.startsWith("/") ? root + url.substring(1) : url);
      } else if (!SAFE_ELSEWHERE.matcher(url).matches()) {
        element.unwrap();
      }
    }
    return page.body().html();
  }
}
