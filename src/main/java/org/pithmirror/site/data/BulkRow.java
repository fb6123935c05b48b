package org.pithmirror.site.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.apache.commons.io.function.Uncheck;
import org.pithmirror.config.SiteSettings;
import org.pithmirror.format.Layout;
import org.pithmirror.json.Json;
import org.pithmirror.json.JsonArray;
import org.pithmirror.json.JsonLiteral;
import org.pithmirror.json.JsonNumber;
import org.pithmirror.json.JsonObject;
import org.pithmirror.json.JsonString;
import org.pithmirror.json.JsonWriter;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.PaperRef;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Timestamps;
import org.pithmirror.text.Authors;
import org.pithmirror.text.Reference;
import org.pithmirror.text.Shown;
import org.pithmirror.text.Tex;
import org.pithmirror.text.Text;

/** What the bulk files say of one record. */
public record BulkRow(
    Summary summary,
    String title,
    Authors authors,
    List<String> names,
    List<String> categories,
    String url,
    String citedUrl) {
  static final List<String> COLUMNS =
      List.of(
          "pith_number",
          "kind",
          "source",
          "arxiv_id",
          "version",
          "title",
          "authors",
          "author_order",
          "categories",
          "submitted",
          "warnings",
          "sha256",
          "url",
          "notices");

  /** A spreadsheet takes a cell that starts with one of these for a formula. */
  private static final String FORMULA_STARTS = "=+-@";

  /** Excel starts a new row where a cell passes 32,767 characters. */
  private static final int LONGEST_CELL = 32_000;

  /** Quoted throughout, for spreadsheets that also split cells at a ';'. */
  private static final CSVFormat CSV =
      CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.ALL).get();

  public static BulkRow of(Summary summary, Authors authors, SiteSettings site) {
    List<String> names = new ArrayList<>(authors.texts());
    if (authors.others()) {
      names.add("et al.");
    }
    List<String> categories = new ArrayList<>();
    summary.categories().forEach(category -> categories.add(Text.clean(category)));
    String page =
        site.links() == SiteSettings.Links.FILES
            ? Layout.page(summary.id())
            : Layout.folder(summary.id());
    return new BulkRow(
        summary,
        Tex.readable(summary.title()),
        authors,
        names,
        categories,
        site.urlOf(page, "../"),
        site.publishedAt()
            .map(own -> own.resolve(page))
            .orElseGet(() -> site.registry().resolve("pith/" + summary.id())));
  }

  /** With the line break that ends it. */
  public byte[] in(BulkData.Format format) {
    String text =
        switch (format) {
          case CSV -> csv(cells()) + "\r\n";
          case JSONL -> new String(JsonWriter.compact(json()), UTF_8) + "\n";
          case BIBTEX -> Reference.of(summary, authors, citedUrl).bibtex() + "\n\n";
        };
    return text.getBytes(UTF_8);
  }

  /**
   * Until a journal says otherwise, the record last changed with its latest event.
   *
   * @param listedAbstract in raw TeX
   * @param shownAbstract as plain text, from the record's page; used if the abstract is whole
   */
  public byte[] inCatalogue(String listedAbstract, String shownAbstract) {
    return Catalogue.cell(
        catalogueCells(
            listedAbstract,
            shownAbstract,
            Collections.max(List.of(summary.submittedAt(), summary.details().lastEvent()))));
  }

  /** Without a line break. */
  static String csv(List<String> cells) {
    StringBuilder line = new StringBuilder(512);
    for (String cell : cells) {
      Uncheck.run(() -> CSV.print(cell, line, line.isEmpty()));
    }
    return line.toString();
  }

  private List<String> cells() {
    PaperRef source = summary.source();
    return List.of(
        summary.number(),
        kind(),
        asText(Reference.label(source)),
        source.arxivId(),
        source.version() > 0 ? Integer.toString(source.version()) : "",
        asText(title),
        asText(String.join("; ", names)),
        authorOrder(),
        asText(String.join(" ", categories)),
        submitted(),
        String.join(" ", warnings()),
        summary.sha256().hex(),
        url,
        String.join(" ", notices()));
  }

  /** The cells under {@link Catalogue#COLUMNS}, with formulas spelled out as far as they can be. */
  private List<String> catalogueCells(String text, String shownAbstract, Instant lastChanged) {
    boolean isWhole = summary.details().wholeAbstract();
    String people = String.join("; ", names);
    return List.of(
        summary.number(),
        asText(Reference.label(summary.source())),
        Reference.doi(summary.source()),
        asText(Tex.plain(summary.title())),
        asText(
            people.length() <= LONGEST_CELL
                ? people
                : people.substring(0, people.lastIndexOf("; ", LONGEST_CELL)) + "; et al."),
        authorOrder(),
        asText(isWhole ? shownAbstract : Tex.plain(Shown.excerpt(text))),
        text.isEmpty() ? "" : isWhole ? "whole" : "excerpt",
        asText(String.join(" ", categories)),
        submitted(),
        Timestamps.date(lastChanged).toString(),
        String.join(" ", notices()),
        citedUrl);
  }

  private JsonObject json() {
    PaperRef source = summary.source();
    return JsonObject.builder()
        .put("pith_number", summary.number())
        .put("kind", kind())
        .put("source", Reference.label(source))
        .put("arxiv_id", source.arxivId())
        .put("version", source.version() > 0 ? JsonNumber.of(source.version()) : JsonLiteral.NULL)
        .put("title", title)
        .put("authors", array(names))
        .put("author_order", authorOrder())
        .put("categories", array(categories))
        .put("submitted", submitted())
        .put("warnings", array(warnings()))
        .put("sha256", summary.sha256().hex())
        .put("url", url)
        .put("notices", array(notices()))
        .build();
  }

  private String kind() {
    return summary.kind() == Kind.BUNDLE ? "bundle" : "record";
  }

  private String authorOrder() {
    return authors.sorted() ? "alphabetical" : "arxiv";
  }

  private String submitted() {
    return Timestamps.date(summary.submittedAt()).toString();
  }

  private List<String> notices() {
    List<String> notices = new ArrayList<>();
    if (summary.details().corrections() > 0) {
      notices.add("corrected");
    }
    if (summary.details().standing().withdrawnOnArxiv()) {
      notices.add("withdrawn_on_arxiv");
    }
    if (summary.details().standing().goneFromRegistry()) {
      notices.add("gone_from_registry");
    }
    return notices;
  }

  private List<String> warnings() {
    return summary.warnings().isEmpty()
        ? List.of()
        : summary.warnings().stream().map(warning -> warning.code().id()).distinct().toList();
  }

  private static String asText(String cell) {
    String visible = cell.stripLeading();
    return !visible.isEmpty() && FORMULA_STARTS.indexOf(visible.charAt(0)) >= 0 ? "'" + cell : cell;
  }

  private static JsonArray array(List<String> texts) {
    List<Json> items = new ArrayList<>(texts.size());
    texts.forEach(text -> items.add(new JsonString(text)));
    return JsonArray.of(items);
  }
}
