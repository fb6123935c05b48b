package org.pithmirror.site.page;

import java.util.ArrayList;
import java.util.List;
import org.pithmirror.config.SiteSettings;
import org.pithmirror.format.Layout;
import org.pithmirror.json.JsonObject;
import org.pithmirror.json.JsonWriter;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Summary;
import org.pithmirror.text.Markup;
import org.pithmirror.text.Name;
import org.pithmirror.text.Reference;
import org.pithmirror.text.Text;

/** What a resolver page tells crawlers and reference managers: signed values only. */
record Head(
    String title,
    String description,
    String canonicalUrl,
    String url,
    List<Tag> citationTags,
    Markup jsonLd) {
  record Tag(String name, String content) {}

  /** The root is the way to the mirror's own from the page, for a mirror that has no address. */
  static String canonicalUrl(PithId id, SiteSettings site, String root) {
    return site.canonical() == SiteSettings.Canonical.MIRROR
        ? site.urlOf(Layout.folder(id), root)
        : site.registry().resolve("pith/" + id);
  }

  static Head of(Reference reference, PaperView paper, SiteSettings site) {
    Summary summary = reference.summary();
    boolean isBundle = summary.kind() == Kind.BUNDLE;
    boolean hasTitle = !summary.title().isEmpty();
    String title = paper.title().text();
    // Whatever reads these takes the first name for the first author.
    List<Name> authors =
        isBundle && !reference.authors().isOrderUnknown() ? reference.authors().list() : List.of();
    String wholeAbstract = paper.abstractIsConfirmed() ? paper.excerpt().text() : "";
    String url = site.publishedAt().map(own -> own.resolve(Layout.folder(summary.id()))).orElse("");

    List<Tag> tags = new ArrayList<>();
    if (hasTitle) {
      tags.add(new Tag("citation_title", title));
    }
    authors.forEach(name -> tags.add(new Tag("citation_author", name.inverted())));
    if (!wholeAbstract.isEmpty()) {
      tags.add(new Tag("citation_abstract", wholeAbstract));
    }
    tags.add(new Tag("citation_publication_date", paper.submitted().iso().replace('-', '/')));
    if (summary.source().isArxiv()) {
      tags.add(new Tag("citation_arxiv_id", summary.source().arxivId()));
      tags.add(new Tag("citation_doi", paper.doi()));
      if (!paper.lacksPdf()) {
        tags.add(new Tag("citation_pdf_url", paper.pdfUrl()));
      }
      // Zotero reads no arXiv id from the tags above, and would guess a journal article.
      tags.add(new Tag("z:itemType", "preprint"));
      tags.add(new Tag("z:repository", "arXiv"));
      tags.add(new Tag("z:archiveID", "arXiv:" + summary.source().arxivId()));
    }

    List<JsonObject> people = new ArrayList<>();
    authors.forEach(
        name ->
            people.add(
                JsonObject.builder()
                    .put("@type", name.isGroup() ? "Organization" : "Person")
                    .put("name", name.text())
                    .build()));
    JsonObject.Builder article =
        JsonObject.builder()
            .put("@context", "https://schema.org")
            .put("@type", "ScholarlyArticle")
            .put("name", title)
            .put("identifier", summary.number())
            .put("datePublished", paper.submitted().iso())
            .putUnlessEmpty("sameAs", paper.arxivUrl());
    if (!people.isEmpty()) {
      article.put("author", people);
    }
    String description =
        (isBundle || paper.abstractIsConfirmed()) && !paper.excerpt().text().isEmpty()
            ? Text.shorten(paper.excerpt().text(), 140)
            : "The Pith record of " + paper.source();
    return new Head(
        title,
        description,
        canonicalUrl(summary.id(), site, "../../"),
        url,
        tags,
        Markup.ofJson(JsonWriter.text(article.build())));
  }
}
