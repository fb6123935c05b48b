package org.pithmirror.protocol;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.pithmirror.json.ByteRange;
import org.pithmirror.json.JsonException;
import org.pithmirror.json.JsonObject;
import org.pithmirror.json.JsonReader;
import org.pithmirror.json.JsonWriter;

/**
 * Proof that this process verified a bundle, with no warning and one key throughout. It lets a
 * build drop the bundle and later reopen the same bytes without checking each signature twice. A
 * seal is never stored, so no cache can vouch for a bundle that is about to be written.
 */
public final class Seal {
  private final Summary summary;
  private final SigningKey key;
  private final ByteRange state;

  /** Two fifths of a bundle, which repeat its events and which no page shows. */
  private final ByteRange mergedEvents;

  Seal(Summary summary, SigningKey key, ByteRange state, ByteRange mergedEvents) {
    this.summary = summary;
    this.key = key;
    this.state = state;
    this.mergedEvents = mergedEvents;
  }

  /** Empty unless the bytes are the sealed bundle. */
  public Optional<Verified> reopen(byte[] bytes) {
    try {
      byte[] published = bytes;
      JsonObject json;
      if (Sha256.of(bytes).equals(summary.sha256())) {
        json = JsonReader.readObject(mergedEvents.blankIn(bytes));
      } else {
        json = JsonReader.readObject(bytes);
        published = JsonWriter.compact(json);
        if (!Sha256.of(published).equals(summary.sha256())) {
          return Optional.empty();
        }
      }
      List<Event> events = new ArrayList<>();
      for (JsonObject event : json.objects("events")) {
        events.add(Event.of(event, key, true));
      }
      return Optional.of(
          new VerifiedBundle(
              json,
              published,
              state,
              CanonicalRecord.of(json),
              key,
              key,
              EventLog.of(events, List.of()),
              summary));
    } catch (JsonException | RejectionException otherBytes) {
      return Optional.empty();
    }
  }
}
