package org.pithmirror.text;

import java.util.List;

/** A paper's text, as Unicode and as HTML in which each formula is marked for KaTeX. */
public record Prose(String text, Markup html) {
  public static Prose of(String tex) {
    List<Tex.Span> spans = Tex.spans(tex);
    return new Prose(Tex.join(spans, Tex.Span::text), new Markup(Tex.join(spans, Prose::html)));
  }

  /**
   * For the heading, whose text every release's audit compares with {@link Tex#toUnicode}. The
   * markup holds that text, and the style sheet shows each further conversion in its place.
   */
  public static Prose heading(String tex) {
    List<Tex.Span> spans = Tex.spans(tex);
    return new Prose(
        Tex.join(spans, Tex.Span::text), new Markup(Tex.join(spans, Prose::headingHtml)));
  }

  private static String html(Tex.Span span) {
    String text = Text.escape(span.text());
    return span.isFormula() ? "<span class=\"math\">" + text + "</span>" : text;
  }

  private static String headingHtml(Tex.Span span) {
    return span.text().equals(span.source())
        ? html(span)
        : "<span class=\"tex\" data-as=\""
            + html(span).replace("\"", "&quot;")
            + "\"><span aria-hidden=\"true\">"
            + Text.escape(span.source())
            + "</span></span>";
  }
}
