package org.pithmirror.site.page;

import org.pithmirror.protocol.Event;
import org.pithmirror.protocol.IntegrityFindings;
import org.pithmirror.text.EventWords;
import org.pithmirror.text.Text;

/**
 * One valid event.
 *
 * @param meaning what its type stands for; empty for an unknown type
 * @param keyName the operator's for a trusted key, and empty for any other
 * @param dropped whether only an earlier bundle has it
 * @param words what the payload says, as far as it can be read without knowing its shape
 */
record EventView(
    String id,
    String type,
    String meaning,
    Day date,
    boolean trusted,
    String keyName,
    String keyFingerprint,
    String declaredSigner,
    boolean superseded,
    boolean dropped,
    String words,
    String payload) {
  static EventView of(Event event, boolean superseded) {
    return of(event, superseded, false);
  }

  static EventView ofDropped(Event event) {
    return of(event, false, true);
  }

  private static EventView of(Event event, boolean superseded, boolean dropped) {
    boolean isSilent =
        superseded
            || event.type().equals(Event.RECORD_CREATED)
            || event.type().equals(Event.GRAPH_SNAPSHOT);
    return new EventView(
        event.id(),
        IntegrityFindings.isFinding(event) ? "integrity finding" : EventWords.name(event.type()),
        meaning(event),
        Day.of(event.createdAt()),
        event.trusted(),
        event.trusted() ? Text.clean(event.key().name()) : "",
        event.key().fingerprint(),
        Text.clean(event.declaredSigner()),
        superseded,
        dropped,
        isSilent ? "" : EventWords.of(event.json()),
        isSilent ? "" : Values.json(event.json().getOrNull("payload")));
  }

  private static String meaning(Event event) {
    return switch (event.type()) {
      case Event.RECORD_CREATED -> "The paper was given its number.";
      case Event.GRAPH_SNAPSHOT -> "The registry noted what it then knew of the paper.";
      case Event.INTEGRITY ->
          event.trusted() ? "A detector made, changed or withdrew a finding." : "";
      case "correction" -> "Its signer says that something here needs correcting.";
      case "timestamp_anchor" -> "A claim that the record existed by a certain time.";
      case "storage_attestation" -> "A claim that someone keeps a copy.";
      case "author_attestation" -> "A claim to be an author.";
      case "citation_signature" -> "A claim that one work cites another.";
      case "replication_record" -> "A report of an attempt to repeat the work.";
      case "mirror_hint" -> "Another place to look for the record.";
      default -> "";
    };
  }
}
