package org.pithmirror.testkit;

import static org.pithmirror.testkit.Documents.LATE;
import static org.pithmirror.testkit.Documents.REGISTRY;
import static org.pithmirror.testkit.Documents.STRANGER;
import static org.pithmirror.testkit.Documents.append;
import static org.pithmirror.testkit.Documents.bundle;
import static org.pithmirror.testkit.Documents.editEvent;
import static org.pithmirror.testkit.Documents.number;
import static org.pithmirror.testkit.Documents.object;
import static org.pithmirror.testkit.Documents.withEvent;
import static org.pithmirror.testkit.Documents.withStrangersKey;

import java.util.List;
import org.pithmirror.json.JsonNumber;
import org.pithmirror.json.JsonObject;
import org.pithmirror.protocol.Event;

/** Bundles with integrity findings, which Java and the browser must list alike. */
public final class Reports {
  private static final JsonObject ITEM =
      object(
          "{'detector':'doi_check','finding_type':'broken_identifier','severity':'critical',"
              + "'verdict_class':'incontrovertible','note':'Dead.','detected_doi':'10.1/x',"
              + "'detected_arxiv_id':null,'ref_index':12,'audited_at':'2026-05-19T10:00:00+00:00'}");
  private static final JsonObject PAYLOAD =
      ITEM.with("evidence_hash", "a").with("arxiv_id", "2401.00001");
  private static final JsonObject RESCINDED = PAYLOAD.with("verdict_class", "rescinded");
  private static final String LIVE = "critical 12 Dead.";
  private static final String WITHDRAWN = "withdrawn 12 Dead.";

  private Reports() {}

  /** Each finding is expected as its standing, its reference and its note. */
  public record Case(String name, JsonObject bundle, List<String> expected) {
    @Override
    public String toString() {
      return name;
    }
  }

  /** A bundle whose snapshot has this report, written with single quotes. */
  public static JsonObject with(String report) {
    return editEvent(bundle(1), 1, "payload/graph_snapshot/integrity", object(report));
  }

  public static List<Case> cases() {
    JsonObject listed = listing(ITEM);
    return List.of(
        of("in the snapshot", listed, LIVE),
        of(
            "rescinded in the snapshot",
            listing(ITEM.with("verdict_class", "rescinded")),
            WITHDRAWN),
        of("in an event", stating(bundle(1), PAYLOAD), LIVE),
        of("in both", stating(listed, PAYLOAD), LIVE),
        of("rescinded by an event", stating(stating(listed, RESCINDED), PAYLOAD), WITHDRAWN),
        of(
            "rescinded by its hash alone",
            stating(
                stating(listed, PAYLOAD),
                object("{'evidence_hash':'a','verdict_class':'rescinded'}")),
            WITHDRAWN),
        of(
            "made again",
            stating(stating(bundle(1), RESCINDED), PAYLOAD.with("audited_at", LATE)),
            LIVE),
        of(
            "two that look alike",
            stating(listing(ITEM.with("note", "Other."), ITEM), RESCINDED),
            "critical 12 Other.",
            WITHDRAWN),
        of(
            "other evidence",
            stating(listing(PAYLOAD.with("evidence_hash", "b")), RESCINDED),
            LIVE,
            WITHDRAWN),
        of(
            "another reference",
            stating(listed, PAYLOAD.with("ref_index", JsonNumber.of(0))),
            LIVE,
            "critical 0 Dead."),
        of(
            "a stranger's",
            withEvent(
                withStrangersKey(listed),
                STRANGER.event(Event.INTEGRITY, number(listed), RESCINDED)),
            LIVE),
        of(
            "in the short envelope",
            REGISTRY.sign(append(listed, "events", REGISTRY.shortEvent(7, RESCINDED))),
            WITHDRAWN));
  }

  private static Case of(String name, JsonObject bundle, String... expected) {
    return new Case(name, bundle, List.of(expected));
  }

  private static JsonObject listing(JsonObject... items) {
    return with("{'findings':" + List.of(items) + "}");
  }

  private static JsonObject stating(JsonObject bundle, JsonObject payload) {
    return withEvent(bundle, REGISTRY.event(Event.INTEGRITY, number(bundle), payload));
  }
}
