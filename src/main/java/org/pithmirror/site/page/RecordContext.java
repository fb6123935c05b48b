package org.pithmirror.site.page;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pithmirror.protocol.Enrichment;
import org.pithmirror.protocol.Event;
import org.pithmirror.protocol.PithId;

/**
 * What the mirror holds around the document that makes a resolver page.
 *
 * @param versions of the same paper, this one included, the latest last
 * @param earlier the bundles that are kept for an event that no later one has, the latest first
 * @param dropped the events of those bundles whose loss is an alarm
 * @param withdrawn whether the operator has noted that the registry no longer serves the record
 */
record RecordContext(
    boolean hasRecordFile,
    List<Version> versions,
    @Nullable Enrichment enrichment,
    List<Earlier> earlier,
    List<Event> dropped,
    boolean withdrawn) {
  record Version(PithId id, int number) {}

  /** The URL is relative to the resolver page. */
  record Earlier(Instant builtAt, String url) {}
}
