package org.pithmirror.text;

import java.util.List;

/**
 * A paper's text, with each formula spelled in Unicode where it can be. The HTML has the same text,
 * and keeps each formula's source in an attribute, from which a script typesets it.
 */
public record Prose(String text, Markup html) {
  public static Prose of(String tex) {
    List<Tex.Span> spans = Tex.spans(tex);
    if (spans.size() == 1 && !spans.get(0).isFormula()) {
      return new Prose(spans.get(0).text(), Markup.ofText(spans.get(0).text()));
    }
    StringBuilder text = new StringBuilder(tex.length());
    StringBuilder html = new StringBuilder(2 * tex.length());
    for (Tex.Span span : spans) {
      String shown = span.isFormula() ? FormulaText.PLAIN.of(span.text()) : span.text();
      text.append(shown);
      if (span.isFormula()) {
        html.append("<span data-tex=\"")
            .append(Text.escape(span.text()).replace("\"", "&quot;"))
            .append("\">")
            .append(Text.escape(shown))
            .append("</span>");
      } else {
        html.append(Text.escape(shown));
      }
    }
    return new Prose(text.toString(), new Markup(html.toString()));
  }
}
