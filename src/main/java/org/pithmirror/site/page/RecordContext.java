package org.pithmirror.site.page;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pithmirror.format.Item;
import org.pithmirror.format.Layout;
import org.pithmirror.protocol.Enrichment;
import org.pithmirror.protocol.Event;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Standing;
import org.pithmirror.protocol.Summary;
import org.pithmirror.store.Copies;
import org.pithmirror.store.Holding;

/**
 * What the mirror holds around the document that makes a resolver page.
 *
 * @param versions of the same paper, this one included, the latest last
 * @param earlier the bundles that are kept for an event that no later one has, the latest first
 * @param dropped the events of those bundles whose loss is an alarm
 */
record RecordContext(
    List<Copies.Copy> copies,
    boolean hasRecordFile,
    List<Version> versions,
    @Nullable Enrichment enrichment,
    List<Earlier> earlier,
    List<Event> dropped,
    Standing standing) {
  /** How many versions a page is told of on each side of its own. */
  private static final int NEAR_VERSIONS = 12;

  static RecordContext of(Holding holding, List<Copies.Copy> copies) {
    Summary paper = holding.summary();
    List<Item> items = holding.items();
    return new RecordContext(
        copies,
        items.stream().anyMatch(item -> item.role() == Item.Role.RECORD),
        holding.versionsAround(NEAR_VERSIONS).stream()
            .map(version -> new Version(version.id(), version.number(), version.isCorrected()))
            .toList(),
        holding.enrichment(),
        items.stream()
            .filter(item -> item.role() == Item.Role.HISTORY)
            .map(
                item ->
                    new Earlier(
                        item.builtAt(), item.path().substring(Layout.folder(paper.id()).length())))
            .toList(),
        holding.dropped(),
        paper.details().standing());
  }

  record Version(PithId id, int number, boolean isCorrected) {}

  /** The URL is relative to the resolver page. */
  record Earlier(Instant builtAt, String url) {}
}
