package org.pithmirror.protocol;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.pithmirror.json.JsonObject;

/**
 * The distinct events of a bundle, in an order that does not depend on the order given.
 *
 * @param valid in merge order, superseded ones included
 * @param invalidIds computed here, since an invalid event's own id proves nothing
 */
public record EventLog(List<Event> valid, Set<String> supersededIds, List<String> invalidIds) {
  private static final Comparator<Event> MERGE_ORDER =
      Comparator.comparing((Event event) -> !event.type().equals(Event.RECORD_CREATED))
          .thenComparing(Event::createdAt)
          .thenComparing(Event::id);

  public static EventLog of(List<Event> events, Collection<String> invalidIds) {
    Map<String, Event> distinct = new HashMap<>();
    events.forEach(event -> distinct.putIfAbsent(event.id(), event));
    Set<String> superseded = new HashSet<>();
    for (Event event : distinct.values()) {
      for (String id : event.json().strings("supersedes")) {
        Event earlier = distinct.get(id);
        if (earlier != null && earlier.key().base64().equals(event.key().base64())) {
          superseded.add(id);
        }
      }
    }
    List<Event> ordered = new ArrayList<>(distinct.values());
    ordered.sort(MERGE_ORDER);
    return new EventLog(
        List.copyOf(ordered), Set.copyOf(superseded), List.copyOf(new TreeSet<>(invalidIds)));
  }

  /** The events that count, in merge order. */
  public List<Event> applied() {
    return supersededIds.isEmpty()
        ? valid
        : valid.stream().filter(event -> !supersededIds.contains(event.id())).toList();
  }

  /** The last snapshot, which is the one that wins. */
  public Optional<Event> snapshotEvent() {
    Event last = null;
    for (Event event : applied()) {
      if (event.type().equals(Event.GRAPH_SNAPSHOT)) {
        last = event;
      }
    }
    return Optional.ofNullable(last);
  }

  /** Its content; empty if there is none. */
  public JsonObject snapshot() {
    return snapshotEvent()
        .map(event -> event.payload().object("graph_snapshot"))
        .orElse(JsonObject.EMPTY);
  }
}
