package org.pithmirror.site.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import org.pithmirror.config.BaseUrl;
import org.pithmirror.text.Text;

/** A label, with a URL unless the source of it could not safely be linked to. */
record Link(String label, String url) {
  private static final int LONGEST_LABEL = 300;
  private static final int LONGEST_URL = 2_000;

  /** For a URL from a document: only http(s) becomes a link. */
  static Link external(String label, String url) {
    String shown = Text.clean(Text.shorten(label, LONGEST_LABEL));
    try {
      boolean isSafe =
          url.length() <= LONGEST_URL && BaseUrl.isWeb(new URI(url)) && url.equals(Text.clean(url));
      return new Link(shown, isSafe ? url : "");
    } catch (URISyntaxException notAUrl) {
      return new Link(shown, "");
    }
  }

  static Link doi(String doi) {
    return new Link(
        "doi:" + Text.clean(doi),
        "https://doi.org/" + URLEncoder.encode(doi, UTF_8).replace("%2F", "/").replace("+", "%20"));
  }
}
