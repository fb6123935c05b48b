package org.pithmirror.protocol;

import java.time.Instant;
import java.util.Comparator;
import org.pithmirror.json.JsonObject;

/**
 * What lists, search and bulk data take from a document beyond its title and authors.
 *
 * @param wholeAbstract whether {@link Verified#listedAbstract} is all of it
 * @param unsignedAuthors a record's authors, which no signature covers
 * @param arxivOrder whether the summary's authors are in arXiv's order
 * @param corrections how many valid corrections a bundle has
 * @param lastEvent when a bundle's latest valid event was made; the epoch for a record
 * @param standing good, except in a summary that the holdings give
 */
public record Details(
    boolean wholeAbstract,
    String unsignedAuthors,
    boolean arxivOrder,
    int corrections,
    Instant lastEvent,
    Standing standing) {
  static Details ofBundle(EventLog events) {
    return new Details(
        false,
        "",
        false,
        (int)
            events.applied().stream()
                .filter(event -> event.type().equals(Event.CORRECTION))
                .count(),
        events.valid().stream()
            .map(Event::createdAt)
            .max(Comparator.naturalOrder())
            .orElse(Instant.EPOCH),
        Standing.GOOD);
  }

  static Details ofRecord(JsonObject paper) {
    return new Details(
        false, Clip.authors(paper.text("authors_text")), false, 0, Instant.EPOCH, Standing.GOOD);
  }

  public Details with(Enrichment enrichment) {
    return new Details(
        Clip.abstractText(enrichment.abstractText()).equals(enrichment.abstractText()),
        unsignedAuthors,
        !enrichment.authors().isEmpty(),
        corrections,
        lastEvent,
        standing);
  }

  public Details with(Standing now) {
    return new Details(wholeAbstract, unsignedAuthors, arxivOrder, corrections, lastEvent, now);
  }
}
