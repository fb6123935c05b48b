package org.pithmirror.site.page;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.pithmirror.layout.Layout;
import org.pithmirror.protocol.Source;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Verified;
import org.pithmirror.protocol.VerifiedRecord;
import org.pithmirror.site.text.Authors;
import org.pithmirror.site.text.Prose;
import org.pithmirror.site.text.Text;

/**
 * The paper, as its own page shows it. The canonical record overrides the snapshot.
 *
 * @param title the paper's id where the document has no title
 * @param unsigned which of "title", "authors" and "abstract" are shown though no signature covers
 *     them
 * @param arxivUrl empty for a source that is not on arXiv, as are {@code pdfUrl} and {@code doi}
 */
record PaperView(
    Prose title,
    List<String> authors,
    Prose excerpt,
    boolean excerptIsCut,
    List<String> unsigned,
    String source,
    int version,
    Day submitted,
    List<Link> categories,
    @Nullable Link licence,
    String arxivUrl,
    String pdfUrl,
    String doi) {
  private static final int EXCERPT_LENGTH = 600;
  private static final int UNSIGNED_LENGTH = 100_000;
  private static final Pattern CREATIVE_COMMONS =
      Pattern.compile(
          "https?://creativecommons\\.org/(?:licenses/([a-z-]+)|publicdomain/zero)/(\\d\\.\\d)/?");

  static PaperView of(Verified document) {
    Summary summary = document.summary();
    String title = rawTitle(document);
    String excerpt = bounded(document, "abstract_excerpt");
    List<String> authors = Authors.names(bounded(document, "authors_text"));
    List<String> unsigned = new ArrayList<>();
    if (document instanceof VerifiedRecord) {
      if (!title.isBlank() && summary.title().isEmpty()) {
        unsigned.add("title");
      }
      if (!authors.isEmpty()) {
        unsigned.add("authors");
      }
      if (!excerpt.isBlank()) {
        unsigned.add("abstract");
      }
    }
    List<Link> categories = new ArrayList<>();
    summary
        .categories()
        .forEach(
            name ->
                categories.add(new Link(Text.clean(name), "../../" + Layout.categoryFolder(name))));
    Source source = summary.source();
    boolean arxiv = source.isArxiv();
    return new PaperView(
        Prose.of(title.isBlank() ? source.label() : title),
        authors,
        Prose.of(excerpt),
        excerpt.length() >= EXCERPT_LENGTH,
        unsigned,
        Text.clean(source.label()),
        source.version(),
        Day.of(summary.submittedAt()),
        categories,
        licence(document.canonical().licence()),
        arxiv ? "https://arxiv.org/abs/" + source.versionedArxivId() : "",
        arxiv ? "https://arxiv.org/pdf/" + source.versionedArxivId() : "",
        arxiv ? "10.48550/arXiv." + source.arxivId() : "");
  }

  /** The title's TeX, signed or not. */
  static String rawTitle(Verified document) {
    return document.summary().title().isEmpty()
        ? bounded(document, "title")
        : document.summary().title();
  }

  /** Anyone can pad a record's unsigned fields to megabytes, and must not stall a build by it. */
  private static String bounded(Verified document, String field) {
    String text = document.paper().text(field);
    return document instanceof VerifiedRecord ? Text.shorten(text, UNSIGNED_LENGTH) : text;
  }

  private static @Nullable Link licence(String url) {
    if (url.isBlank()) {
      return null;
    }
    Matcher commons = CREATIVE_COMMONS.matcher(url);
    if (commons.matches()) {
      return new Link(
          (commons.group(1) == null ? "CC0" : "CC " + commons.group(1).toUpperCase(Locale.ROOT))
              + " "
              + commons.group(2),
          url);
    }
    return Link.external(
        url.endsWith("://arxiv.org/licenses/nonexclusive-distrib/1.0/")
            ? "arXiv non-exclusive"
            : url,
        url);
  }
}
