package org.pithmirror.site.page;

import java.util.List;
import org.pithmirror.json.JsonArray;
import org.pithmirror.json.JsonWriter;
import org.pithmirror.text.Markup;
import org.pithmirror.text.Reference;

/** The paper as BibTeX and as CSL-JSON. */
record Citation(Markup bibtex, Markup csl) {
  static Citation of(Reference reference) {
    return new Citation(
        Markup.ofText(reference.bibtex()),
        Markup.ofJson(JsonWriter.text(JsonArray.of(List.of(reference.csl())))));
  }
}
