package org.pithmirror.site.page;

import org.jspecify.annotations.Nullable;
import org.pithmirror.json.Json;
import org.pithmirror.json.JsonWriter;
import org.pithmirror.protocol.Identifier;
import org.pithmirror.text.Text;

/** Turns the values in an event, whose shapes are only partly known, into text and links. */
final class Values {
  static final int LONGEST = 2000;

  private Values() {}

  static String json(Json value) {
    return Text.shorten(Text.clean(JsonWriter.text(value)), LONGEST);
  }

  static @Nullable Link link(String doi, String arxivId) {
    if (doi.startsWith("10.")) {
      return Link.doi(doi);
    }
    if (Identifier.parse(arxivId).orElse(null) instanceof Identifier.Arxiv paper) {
      return new Link("arXiv:" + paper, "https://arxiv.org/abs/" + paper);
    }
    return doi.isBlank() && arxivId.isBlank()
        ? null
        : new Link(Text.clean(doi + " " + arxivId), "");
  }
}
