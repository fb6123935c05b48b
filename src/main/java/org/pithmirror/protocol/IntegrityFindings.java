package org.pithmirror.protocol;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.pithmirror.json.JsonObject;
import org.pithmirror.protocol.IntegrityFinding.Statement;

/**
 * Makes one list of the findings in a bundle's snapshot and in its events. The site's {@code
 * findings.js} does the same, and a browser test holds them together.
 */
public final class IntegrityFindings {
  /** Ways to pair an item of the snapshot with events, the surest first. */
  private static final List<Pairing> PAIRINGS =
      List.of(
          new Pairing(true, Statement::evidence),
          new Pairing(false, statement -> statement.subject() + statement.text("note")),
          new Pairing(false, Statement::subject));

  private record Pairing(boolean forItemsWithEvidence, Function<Statement, String> key) {}

  private IntegrityFindings() {}

  /** Only a trusted key can make a finding, or withdraw one. */
  public static boolean isFinding(Event event) {
    return event.trusted() && event.type().equals(Event.INTEGRITY);
  }

  /** The snapshot's in its order, and then those that only events have. */
  public static List<IntegrityFinding> of(EventLog log) {
    List<List<Statement>> findings = new ArrayList<>();
    log.snapshotEvent()
        .ifPresent(
            snapshot -> {
              for (JsonObject item : log.snapshot().object("integrity").objects("findings")) {
                findings.add(new ArrayList<>(List.of(new Statement(item, snapshot.createdAt()))));
              }
            });
    List<List<Statement>> unpaired = fromEvents(log);
    if (findings.isEmpty() && unpaired.isEmpty()) {
      return List.of();
    }
    for (Pairing pairing : PAIRINGS) {
      unpaired = pair(findings, unpaired, pairing);
    }
    findings.addAll(unpaired);
    return findings.stream().map(IntegrityFinding::of).toList();
  }

  private static List<List<Statement>> fromEvents(EventLog log) {
    Map<String, List<Statement>> byEvidence = new LinkedHashMap<>();
    for (Event event : log.applied()) {
      if (isFinding(event)) {
        Statement statement = new Statement(event.payload(), event.createdAt());
        String hash = statement.evidence();
        byEvidence
            .computeIfAbsent(hash.isEmpty() ? statement.subject() : hash, key -> new ArrayList<>())
            .add(statement);
      }
    }
    return new ArrayList<>(byEvidence.values());
  }

  /** A withdrawal may give nothing but the hash. */
  private static Statement fullest(List<Statement> group) {
    return group.stream()
        .reduce((best, next) -> next.subject().length() > best.subject().length() ? next : best)
        .orElseThrow();
  }

  /** Adds each group of events to an item that has none yet, and gives the groups left over. */
  private static List<List<Statement>> pair(
      List<List<Statement>> items, List<List<Statement>> groups, Pairing pairing) {
    Function<Statement, String> key = pairing.key();
    Map<String, Deque<List<Statement>>> waiting = new HashMap<>();
    for (List<Statement> item : items) {
      if (item.size() == 1 && item.get(0).evidence().isEmpty() != pairing.forItemsWithEvidence()) {
        waiting.computeIfAbsent(key.apply(item.get(0)), same -> new ArrayDeque<>()).add(item);
      }
    }
    List<List<Statement>> left = new ArrayList<>();
    for (List<Statement> group : groups) {
      Deque<List<Statement>> same = waiting.get(key.apply(fullest(group)));
      if (same == null || same.isEmpty()) {
        left.add(group);
      } else {
        same.remove().addAll(group);
      }
    }
    return left;
  }
}
