package org.pithmirror.remote.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import org.jsoup.Jsoup;
import org.jspecify.annotations.Nullable;
import org.pithmirror.protocol.Enrichment;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Verified;
import org.pithmirror.remote.Finding;
import org.pithmirror.remote.Finding.Fault;
import org.pithmirror.site.text.Tex;
import org.pithmirror.site.text.Text;

/**
 * Compares a resolver page with its document. It reads the markup, not the rendering: a style sheet
 * or a script could still show something else.
 */
final class PageAudit {
  private PageAudit() {}

  static List<Finding> faults(
      String path, byte[] bytes, Verified document, @Nullable Enrichment enrichment) {
    Summary summary = document.summary();
    List<Finding> faults = new ArrayList<>();
    org.jsoup.nodes.Document page = Jsoup.parse(new String(bytes, UTF_8));
    page.select("template, [hidden]").remove();
    if (!page.body().text().contains(summary.number())) {
      faults.add(Fault.WRONG_PAGE.at(path, "the page does not show " + summary.number()));
    }
    String title = comparable(Tex.toUnicode(summary.title()));
    List<String> shown =
        new ArrayList<>(
            List.of(page.select("h1").isEmpty() ? "" : page.select("h1").get(0).wholeText()));
    shown.addAll(page.select("meta[name=citation_title]").eachAttr("content"));
    if (!title.isEmpty()) {
      shown.stream()
          .filter(text -> !comparable(text).equals(title))
          .findFirst()
          .ifPresent(
              text ->
                  faults.add(
                      Fault.WRONG_PAGE.at(
                          path,
                          "the page gives the title \""
                              + Text.shorten(Text.clean(text), 120)
                              + "\", which is not the signed one")));
    }
    return faults;
  }

  private static String comparable(String title) {
    return Text.clean(title.replace('\u00a0', ' '));
  }
}
