package org.pithmirror.site.page;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.pithmirror.json.JsonArray;
import org.pithmirror.json.JsonNumber;
import org.pithmirror.json.JsonObject;
import org.pithmirror.json.JsonWriter;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Timestamps;
import org.pithmirror.protocol.Verified;
import org.pithmirror.site.text.Authors;
import org.pithmirror.site.text.Bibtex;
import org.pithmirror.site.text.Markup;

/**
 * The paper as BibTeX and as CSL-JSON. Each says in its note what is unsigned, since it will travel
 * without the page.
 */
record Citation(Markup bibtex, Markup csl) {
  static Citation of(Verified document, PaperView paper, String url) {
    Summary summary = document.summary();
    String note =
        summary.number()
            + (paper.unsigned().contains("title") ? ". Title unsigned" : "")
            + (paper.unsigned().contains("authors") ? ". Authors unsigned" : "");
    String rawTitle = PaperView.rawTitle(document);
    return new Citation(
        Markup.ofText(
            bibtex(summary, paper, rawTitle.isBlank() ? paper.source() : rawTitle, url, note)),
        Markup.ofJson(csl(summary, paper, url, note)));
  }

  private static String bibtex(
      Summary summary, PaperView paper, String title, String url, String note) {
    StringBuilder entry = new StringBuilder("@misc{pith:").append(summary.id().shortForm());
    field(entry, "title", "{" + Bibtex.title(title) + "}");
    List<String> authors = new ArrayList<>();
    for (String name : paper.authors()) {
      boolean personal =
          Authors.isPersonal(name) && !name.toLowerCase(Locale.ROOT).contains(" and ");
      authors.add(personal ? Bibtex.escape(name) : "{" + Bibtex.escape(name) + "}");
    }
    field(entry, "author", String.join(" and ", authors));
    field(entry, "year", Integer.toString(summary.year()));
    if (summary.source().isArxiv()) {
      field(entry, "eprint", summary.source().versionedArxivId());
      field(entry, "archivePrefix", "arXiv");
      field(
          entry,
          "primaryClass",
          paper.categories().isEmpty() ? "" : Bibtex.escape(paper.categories().get(0).label()));
      field(entry, "doi", paper.doi());
    }
    field(entry, "url", url);
    field(entry, "note", note);
    return entry.append("\n}").toString();
  }

  private static void field(StringBuilder entry, String name, String value) {
    if (!value.isEmpty()) {
      entry.append(",\n  ").append(name).append(" = {").append(value).append('}');
    }
  }

  private static String csl(Summary summary, PaperView paper, String url, String note) {
    List<JsonObject> authors = new ArrayList<>();
    paper.authors().forEach(name -> authors.add(cslName(name)));
    LocalDate date = Timestamps.date(summary.submittedAt());
    JsonArray dateParts =
        JsonArray.of(
            List.of(
                JsonNumber.of(date.getYear()),
                JsonNumber.of(date.getMonthValue()),
                JsonNumber.of(date.getDayOfMonth())));
    JsonObject item =
        JsonObject.builder()
            .put("id", "pith:" + summary.id().shortForm())
            .put("type", "article")
            .put("title", paper.title().text())
            .put("author", authors)
            .put("issued", JsonObject.builder().put("date-parts", List.of(dateParts)).build())
            .put("number", paper.source())
            .putUnlessEmpty("DOI", paper.doi())
            .put("URL", url)
            .put("note", note)
            .build();
    return JsonWriter.text(JsonArray.of(List.of(item)));
  }

  private static JsonObject cslName(String name) {
    if (!Authors.isPersonal(name)) {
      return JsonObject.builder().put("literal", name).build();
    }
    int family = Authors.familyNameStart(name);
    return JsonObject.builder()
        .put("given", name.substring(0, family - 1))
        .put("family", name.substring(family))
        .build();
  }
}
