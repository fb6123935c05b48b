package org.pithmirror.text;

import java.util.HexFormat;

/** HTML that a template prints as it is, as the content of an element. */
public record Markup(String html) {
  /** Text that keeps its line breaks, and whose quotes need no escape. */
  public static Markup ofText(String text) {
    return new Markup(Text.escape(text));
  }

  /** JSON for a {@code pre} or a {@code script} element: nothing in it can be read as HTML. */
  public static Markup ofJson(String json) {
    StringBuilder html = new StringBuilder(json.length());
    int start = 0;
    for (int i = 0; i < json.length(); i++) {
      char next = json.charAt(i);
      if (next == '<' || next == '>' || next == '&' || (next != '\n' && Text.isUnwanted(next))) {
        html.append(json, start, i).append("\\u").append(HexFormat.of().toHexDigits(next));
        start = i + 1;
      }
    }
    return new Markup(start == 0 ? json : html.append(json, start, json.length()).toString());
  }
}
