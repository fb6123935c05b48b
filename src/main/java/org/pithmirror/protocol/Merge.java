package org.pithmirror.protocol;

import java.util.ArrayList;
import java.util.List;
import org.pithmirror.json.Json;
import org.pithmirror.json.JsonArray;
import org.pithmirror.json.JsonObject;

/** Computes a bundle's state from its events. */
public final class Merge {
  public static final String VERSION = "pith-open-graph-merge-v1";

  /** The event types that have a list in the state, named by the type and an "s". */
  private static final List<String> LISTED_TYPES =
      List.of(
          Event.GRAPH_SNAPSHOT,
          "author_attestation",
          "timestamp_anchor",
          "storage_attestation",
          "citation_signature",
          "replication_record",
          "correction",
          "mirror_hint");

  private Merge() {}

  /**
   * The state without its digest. The rule for equivocation is unknown, so those are taken as the
   * bundle gives them.
   */
  public static JsonObject state(JsonObject bundle, EventLog events) {
    List<Event> applied = events.applied();
    JsonObject.Builder current =
        JsonObject.builder()
            .put("canonical_record", bundle.getOrNull("canonical_record"))
            .put("source_aliases", bundle.array("source_aliases"));
    for (String type : LISTED_TYPES) {
      current.put(type + "s", entries(applied, type));
    }
    List<JsonObject> creations = entries(applied, Event.RECORD_CREATED);
    if (!creations.isEmpty()) {
      current.put(Event.RECORD_CREATED, creations.get(creations.size() - 1));
    }
    List<Json> ids = new ArrayList<>();
    applied.forEach(event -> ids.add(event.json().getOrNull("event_id")));
    List<Json> equivocations = bundle.object("state").array("equivocations");
    return JsonObject.builder()
        .put("state_type", "pith_open_graph_state")
        .put("state_version", "1.0")
        .put("pith_number", bundle.text("pith_number"))
        .put("merge_version", VERSION)
        .put("event_count", events.valid().size() + (long) events.invalidIds().size())
        .put("valid_event_count", events.valid().size())
        .put("invalid_event_count", events.invalidIds().size())
        .put("equivocation_count", equivocations.size())
        .put("current", current.build())
        .put("equivocations", equivocations)
        .put("invalid_events", JsonArray.ofStrings(events.invalidIds()))
        .put("applied_event_ids", ids)
        .build();
  }

  /** Whether the registry merges events in the short envelope is unknown, so either way holds. */
  static boolean gives(JsonObject signedState, JsonObject bundle, EventLog events) {
    if (state(bundle, events).equals(signedState)) {
      return true;
    }
    List<Event> usual =
        events.valid().stream().filter(event -> !Event.hasShortEnvelope(event.json())).toList();
    return state(bundle, EventLog.of(usual, events.invalidIds())).equals(signedState);
  }

  private static List<JsonObject> entries(List<Event> events, String type) {
    List<JsonObject> entries = new ArrayList<>();
    for (Event event : events) {
      if (event.type().equals(type)) {
        JsonObject.Builder entry = JsonObject.builder();
        for (String field : List.of("event_id", "target", "created_at", "signer", "payload")) {
          entry.put(field, event.json().getOrNull(field));
        }
        entries.add(entry.build());
      }
    }
    return entries;
  }
}
