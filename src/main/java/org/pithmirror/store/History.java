package org.pithmirror.store;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.pithmirror.io.Amounts;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Event;
import org.pithmirror.protocol.Problem;
import org.pithmirror.protocol.Sha256;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.VerifiedBundle;

/**
 * Which of an ID's bundles are worth keeping beside the latest: each that has a valid event that no
 * later one has.
 *
 * @param earlier the latest first
 * @param dropped their events whose loss is an alarm: all but a snapshot that a later one replaced
 */
record History(List<Summary> earlier, List<Event> dropped) {
  static final History NONE = new History(List.of(), List.of());

  /** Enough to show; the bundles hold the rest. */
  private static final int MAX_DROPPED = 50;

  /**
   * The bundles come in order of precedence, the current first. They are opened one at a time, and
   * only if their content differs.
   */
  static History of(List<Summary> bundles, Function<Summary, VerifiedBundle> open) {
    Set<Sha256> contents = new HashSet<>();
    List<Summary> distinct =
        bundles.stream().filter(bundle -> contents.add(bundle.contentDigest())).toList();
    if (distinct.size() < 2) {
      return NONE;
    }
    Set<String> known = new HashSet<>();
    Instant lastSnapshot = Instant.MIN;
    List<Summary> earlier = new ArrayList<>();
    List<Event> dropped = new ArrayList<>();
    for (Summary bundle : distinct) {
      boolean isCurrent = known.isEmpty();
      List<Event> own =
          open.apply(bundle).events().valid().stream()
              .filter(event -> known.add(event.id()))
              .toList();
      for (Event event : own) {
        boolean isSnapshot = event.type().equals(Event.GRAPH_SNAPSHOT);
        if (isCurrent) {
          lastSnapshot =
              isSnapshot && event.createdAt().isAfter(lastSnapshot)
                  ? event.createdAt()
                  : lastSnapshot;
        } else if ((!isSnapshot || event.createdAt().isAfter(lastSnapshot))
            && dropped.size() < MAX_DROPPED) {
          dropped.add(event);
        }
      }
      if (!isCurrent && !own.isEmpty()) {
        earlier.add(bundle);
      }
    }
    return new History(earlier, dropped);
  }

  static Problem alarm(List<Event> dropped) {
    return new Problem(
        Code.EVENT_DROPPED,
        "the latest bundle lacks "
            + describe(dropped)
            + " that an earlier one has, so that one is kept too");
  }

  /** Such as "2 events (correction, timestamp_anchor)". */
  static String describe(List<Event> events) {
    return Amounts.count(events.size(), "event")
        + events.stream()
            .map(Event::type)
            .map(type -> type.matches("[\\w.-]{1,40}") ? type : "another type")
            .distinct()
            .limit(4)
            .collect(Collectors.joining(", ", " (", ")"));
  }
}
