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
import org.pithmirror.text.Tex;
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

  static String canonicalUrl(PithId id, SiteSettings site) {
    return site.canonical() == SiteSettings.Canonical.MIRROR
        ? site.baseUrl().resolve(Layout.folder(id))
        : site.registry().resolve("pith/" + id);
  }

  static Head of(Reference reference, PaperView paper, SiteSettings site) {
    Summary summary = reference.summary();
    boolean isBundle = summary.kind() == Kind.BUNDLE;
    boolean hasTitle = !summary.title().isEmpty();
    String title = Tex.plain(reference.title());
    List<Name> authors = isBundle ? reference.authors().list() : List.of();
    String wholeAbstract = paper.abstractIsConfirmed() ? paper.excerpt().text() : "";
    String url = site.baseUrl().resolve(Layout.folder(summary.id()));

    List<Tag> tags = new ArrayList<>();
    if (hasTitle) {
      // Every release's audit expects this form.
      tags.add(new Tag("citation_title", Tex.toUnicode(reference.title())));
    }
    authors.forEach(name -> tags.add(new Tag("citation_author", name.inverted())));
    if (!wholeAbstract.isEmpty()) {
      tags.add(new Tag("citation_abstract", wholeAbstract));
    }
    tags.add(new Tag("citation_publication_date", paper.submitted().iso().replace('-', '/')));
    if (summary.source().isArxiv()) {
      tags.add(new Tag("citation_arxiv_id", summary.source().arxivId()));
      tags.add(new Tag("citation_doi", paper.doi()));
      tags.add(new Tag("citation_pdf_url", paper.pdfUrl()));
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
            .putUnlessEmpty("abstract", wholeAbstract)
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
        canonicalUrl(summary.id(), site),
        url,
        tags,
        Markup.ofJson(JsonWriter.text(article.build())));
  }
}
