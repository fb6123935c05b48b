package org.pithmirror.protocol;

import org.pithmirror.json.JsonObject;

/**
 * What lists, search and bulk data take from a document beyond its title and authors.
 *
 * @param abstractText raw TeX: a bundle's signed excerpt, or the whole abstract that its digest
 *     confirms; otherwise empty
 * @param unsignedAuthors a record's authors, which no signature covers
 * @param corrections how many valid corrections a bundle has
 */
public record Details(
    String abstractText, boolean wholeAbstract, String unsignedAuthors, int corrections) {
  static Details ofBundle(EventLog events) {
    return new Details(
        Clip.abstractText(events.snapshot().object("paper").text("abstract_excerpt")),
        false,
        "",
        (int)
            events.applied().stream()
                .filter(event -> event.type().equals(Event.CORRECTION))
                .count());
  }

  static Details ofRecord(JsonObject paper) {
    return new Details("", false, Clip.authors(paper.text("authors_text")), 0);
  }

  public Details with(Enrichment enrichment) {
    String clipped = Clip.abstractText(enrichment.abstractText());
    return new Details(
        clipped, clipped.equals(enrichment.abstractText()), unsignedAuthors, corrections);
  }
}
