package org.pithmirror.update;

import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.pithmirror.protocol.Timestamps;

/**
 * When the registry was last asked for each ID. A night takes the IDs in order, so a few ranges say
 * it all.
 */
final class Checked {
  /** Sorts after every ID. */
  private static final String END = "~";

  private final Schedule schedule;
  private final NavigableMap<String, Instant> byLastId = new TreeMap<>();

  /** The IDs after one, up to and with another. The epoch stands for never. */
  record Range(String after, String last, Instant at) {}

  Checked(Schedule schedule) {
    this.schedule = schedule;
    schedule
        .startingWith(Schedule.Kind.CHECKED, "")
        .forEach(
            line -> {
              Instant at = Instant.parse(line.value());
              byLastId.put(
                  line.key(), Timestamps.date(at).isAfter(schedule.today()) ? Instant.EPOCH : at);
            });
    byLastId.putIfAbsent(END, Instant.EPOCH);
    schedule.clear(Schedule.Kind.CHECKED);
    Map.copyOf(byLastId).forEach(this::put);
  }

  synchronized Instant earliest() {
    return Collections.min(byLastId.values());
  }

  synchronized Instant latest() {
    return Collections.max(byLastId.values());
  }

  /** Those checked longest ago go first. */
  synchronized List<Range> ranges() {
    return byLastId.entrySet().stream()
        .map(
            range ->
                new Range(
                    Objects.requireNonNullElse(byLastId.lowerKey(range.getKey()), ""),
                    range.getKey(),
                    range.getValue()))
        .sorted(Comparator.comparing(Range::at))
        .toList();
  }

  synchronized void mark(String after, String last, Instant at) {
    if (after.equals(last)) {
      return;
    }
    if (!after.isEmpty()) {
      put(after, byLastId.ceilingEntry(after).getValue());
    }
    List.copyOf(byLastId.subMap(after, false, last, false).keySet()).forEach(this::remove);
    put(last, at);
    Stream.of(after, last)
        .filter(byLastId::containsKey)
        .forEach(
            end -> {
              Map.Entry<String, Instant> next = byLastId.higherEntry(end);
              if (next != null && next.getValue().equals(byLastId.get(end))) {
                remove(end);
              }
            });
  }

  private void put(String last, Instant at) {
    byLastId.put(last, at);
    schedule.put(Schedule.Kind.CHECKED, last, at);
  }

  private void remove(String last) {
    byLastId.remove(last);
    schedule.remove(Schedule.Kind.CHECKED, last);
  }
}
