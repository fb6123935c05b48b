package org.pithmirror.site.text;

import java.util.List;

/** A paper's text, as plain Unicode and as HTML in which each formula is marked for KaTeX. */
public record Prose(String text, Markup html) {
  public static Prose of(String tex) {
    List<Tex.Span> spans = Tex.spans(tex);
    if (spans.size() == 1 && !spans.get(0).isFormula()) {
      return new Prose(spans.get(0).text(), Markup.ofText(spans.get(0).text()));
    }
    StringBuilder html = new StringBuilder();
    for (Tex.Span span : spans) {
      html.append(
          span.isFormula()
              ? "<span class=\"math\">" + Text.escape(span.text()) + "</span>"
              : Text.escape(span.text()));
    }
    return new Prose(Tex.join(spans), new Markup(html.toString()));
  }
}
