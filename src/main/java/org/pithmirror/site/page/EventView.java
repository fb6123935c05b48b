package org.pithmirror.site.page;

import java.util.List;
import java.util.StringJoiner;
import org.pithmirror.json.JsonObject;
import org.pithmirror.protocol.Event;
import org.pithmirror.protocol.IntegrityFindings;
import org.pithmirror.text.Text;

/**
 * One valid event.
 *
 * @param meaning what its type stands for; empty for an unknown type
 * @param keyName the operator's for a trusted key, and empty for any other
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
    String words,
    String payload) {
  private static final int LONGEST_WORDS = 600;
  private static final int MOST_FIELDS = 12;

  /** No real correction has been seen, so these are the likely names of its text. */
  private static final List<String> PROSE_FIELDS =
      List.of("note", "text", "message", "description", "summary", "statement", "reason");

  static EventView of(Event event, boolean superseded) {
    boolean isSilent =
        superseded
            || event.type().equals(Event.RECORD_CREATED)
            || event.type().equals(Event.GRAPH_SNAPSHOT);
    return new EventView(
        event.id(),
        IntegrityFindings.isFinding(event) ? "integrity finding" : Values.words(event.type()),
        meaning(event),
        Day.of(event.createdAt()),
        event.trusted(),
        event.trusted() ? Text.clean(event.key().name()) : "",
        event.key().fingerprint(),
        Text.clean(event.declaredSigner()),
        superseded,
        isSilent ? "" : words(event),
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

  /** Its prose first, and then its other plain values by name. */
  private static String words(Event event) {
    JsonObject payload = event.payload();
    StringJoiner prose = new StringJoiner(" ").add(Text.clean(event.json().text("payload")));
    PROSE_FIELDS.forEach(field -> prose.add(payload.text(field)));
    StringJoiner rest = new StringJoiner("; ", " (", ")").setEmptyValue("");
    for (String key : payload.keys().stream().limit(MOST_FIELDS).toList()) {
      String value = Values.scalar(payload, key);
      if (!value.isEmpty() && !PROSE_FIELDS.contains(key)) {
        rest.add(Values.words(key) + ": " + value);
      }
    }
    return Text.shorten(Text.clean(prose.toString() + rest), LONGEST_WORDS);
  }
}
