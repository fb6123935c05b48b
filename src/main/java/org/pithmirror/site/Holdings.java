package org.pithmirror.site;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.pithmirror.files.Fingerprint;
import org.pithmirror.input.Catalog;
import org.pithmirror.input.Holding;
import org.pithmirror.protocol.Source;

/** The catalog, in the orders and groups that several kinds of page share. */
public final class Holdings {
  private static final Comparator<Holding> VERSION_ORDER =
      Comparator.comparingInt((Holding holding) -> holding.summary().source().version())
          .thenComparing(holding -> holding.summary().submittedAt())
          .thenComparing(Holding::id);

  private final List<Holding> byId;
  private final List<Holding> oldestFirst;
  private final Map<String, List<Holding>> versions;

  public Holdings(Catalog catalog) {
    byId = catalog.holdings();
    oldestFirst = new ArrayList<>(byId);
    oldestFirst.sort((a, b) -> a.summary().submittedAt().compareTo(b.summary().submittedAt()));
    versions = new HashMap<>(2 * byId.size());
    for (Holding holding : byId) {
      Source source = holding.summary().source();
      if (source.isArxiv()) {
        versions.merge(
            source.arxivId(),
            List.of(holding),
            (some, more) ->
                Stream.concat(some.stream(), more.stream()).sorted(VERSION_ORDER).toList());
      }
    }
    // Most papers have one version, and need no entry to say so.
    versions.values().removeIf(held -> held.size() == 1);
  }

  public List<Holding> byId() {
    return byId;
  }

  /** By submission time, then by ID. */
  public List<Holding> oldestFirst() {
    return oldestFirst;
  }

  public List<Holding> newest(int count) {
    return reversed(
        oldestFirst.subList(Math.max(0, oldestFirst.size() - count), oldestFirst.size()));
  }

  /** All that is held of the same paper, the latest version last. */
  public List<Holding> versionsOf(Holding holding) {
    List<Holding> found = versions.get(holding.summary().source().arxivId());
    return found == null ? List.of(holding) : found;
  }

  public Optional<Instant> newestBundle() {
    Instant newest = null;
    for (Holding holding : byId) {
      if (holding.bundle() != null
          && (newest == null || holding.summary().builtAt().isAfter(newest))) {
        newest = holding.summary().builtAt();
      }
    }
    return Optional.ofNullable(newest);
  }

  /** The site's own date, which comes from the documents and never from the clock. */
  public Instant updatedAt() {
    return newestBundle()
        .orElse(
            oldestFirst.isEmpty()
                ? Instant.EPOCH
                : oldestFirst.get(oldestFirst.size() - 1).summary().submittedAt());
  }

  /** Runs of holdings whose IDs start with the same characters, by those characters. */
  public SortedMap<String, List<Holding>> byIdPrefix(int length) {
    SortedMap<String, List<Holding>> groups = new TreeMap<>();
    for (int start = 0, end = 0; start < byId.size(); start = end) {
      String prefix = byId.get(start).id().text().substring(0, length);
      while (end < byId.size() && byId.get(end).id().text().startsWith(prefix)) {
        end++;
      }
      groups.put(prefix, byId.subList(start, end));
    }
    return groups;
  }

  public static long fingerprint(List<Holding> holdings) {
    long hash = 0;
    for (int i = 0; i < holdings.size(); i++) {
      hash = Fingerprint.mix(hash, holdings.get(i).fingerprint());
    }
    return hash;
  }

  public static <T> List<T> reversed(List<T> items) {
    List<T> copy = new ArrayList<>(items);
    Collections.reverse(copy);
    return copy;
  }
}
