package org.pithmirror.site.page;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pithmirror.json.Json;
import org.pithmirror.json.JsonNumber;
import org.pithmirror.json.JsonObject;
import org.pithmirror.json.JsonString;
import org.pithmirror.json.JsonWriter;
import org.pithmirror.protocol.Event;
import org.pithmirror.protocol.EventLog;
import org.pithmirror.protocol.Identifier;
import org.pithmirror.protocol.VerifiedBundle;
import org.pithmirror.site.text.Markup;
import org.pithmirror.site.text.Prose;
import org.pithmirror.site.text.Text;

/**
 * What a bundle's valid events say of the paper. The signed state is not consulted.
 *
 * @param integrity absent where the snapshot has no such block
 * @param referenceCount of which {@code references} may be only a sample
 */
record GraphView(
    List<Tally> tallies,
    int timestampProofs,
    List<Claim> claims,
    @Nullable Integrity integrity,
    int referenceCount,
    List<Reference> references,
    List<EventView> corrections,
    List<EventView> events) {
  private static final int PAYLOAD_LENGTH = 2000;

  record Tally(String label, int count, int untrusted) {}

  record Claim(String kind, Prose text) {}

  record Integrity(List<Detector> detectors, List<Finding> findings) {}

  record Detector(String name, String version, String status) {}

  record Finding(
      String detector, String type, String severity, String note, @Nullable Link subject) {}

  record Reference(Prose title, String year, @Nullable Link link) {}

  /** The key's name is the operator's for a trusted key, and empty for any other. */
  record EventView(
      String id,
      String type,
      Day date,
      boolean trusted,
      String keyName,
      String keyFingerprint,
      String declaredSigner,
      boolean superseded,
      String payload) {}

  static GraphView of(VerifiedBundle bundle, RecordContext context) {
    EventLog log = bundle.events();
    JsonObject snapshot = log.snapshot();
    List<Event> applied = log.applied();
    List<Tally> tallies =
        List.of(
            tally("Timestamp anchors", "timestamp_anchor", applied),
            tally("Storage attestations", "storage_attestation", applied),
            tally("Author attestations", "author_attestation", applied),
            tally("Signed citations", "citation_signature", applied),
            tally("Replications", "replication_record", applied));
    List<Claim> claims = new ArrayList<>();
    snapshot
        .object("claims")
        .objects("items")
        .forEach(
            claim ->
                claims.add(new Claim(words(claim.text("kind")), Prose.of(claim.text("text")))));
    List<Reference> references = new ArrayList<>();
    snapshot.object("references").array("sample").forEach(item -> references.add(reference(item)));
    List<EventView> events = new ArrayList<>();
    List<EventView> corrections = new ArrayList<>();
    for (Event event : log.valid()) {
      EventView view = event(event, log.supersededIds().contains(event.id()));
      events.add(view);
      if (event.type().equals("correction") && !view.superseded()) {
        corrections.add(view);
      }
    }
    return new GraphView(
        tallies,
        bundle.timestampProofs().size(),
        claims,
        snapshot.get("integrity") instanceof JsonObject block ? integrity(block) : null,
        Math.max(references.size(), snapshot.object("references").integer("count", 0)),
        references,
        corrections,
        events);
  }

  private static Tally tally(String label, String type, List<Event> events) {
    int count = 0;
    int untrusted = 0;
    for (Event event : events) {
      if (event.type().equals(type)) {
        count++;
        untrusted += event.trusted() ? 0 : 1;
      }
    }
    return new Tally(label, count, untrusted);
  }

  private static Integrity integrity(JsonObject block) {
    List<Detector> detectors = new ArrayList<>();
    block
        .objects("detectors_run")
        .forEach(
            run ->
                detectors.add(
                    new Detector(
                        scalar(run, "name"), scalar(run, "version"), words(run.text("status")))));
    List<Finding> findings = new ArrayList<>();
    block
        .objects("findings")
        .forEach(
            finding ->
                findings.add(
                    new Finding(
                        scalar(finding, "detector"),
                        words(finding.text("finding_type")),
                        scalar(finding, "severity"),
                        scalar(finding, "note"),
                        link(finding.text("detected_doi"), finding.text("detected_arxiv_id")))));
    return new Integrity(detectors, findings);
  }

  /** No real reference has been seen, so one without a title is shown as its JSON. */
  private static Reference reference(Json item) {
    if (item instanceof JsonString text) {
      return new Reference(Prose.of(text.value()), "", null);
    }
    JsonObject work = item instanceof JsonObject object ? object : JsonObject.EMPTY;
    String json = Text.shorten(Text.clean(JsonWriter.text(item)), PAYLOAD_LENGTH);
    return new Reference(
        work.text("title").isBlank()
            ? new Prose(json, Markup.ofText(json))
            : Prose.of(work.text("title")),
        scalar(work, "year"),
        link(work.text("doi"), work.text(work.has("arxiv_id") ? "arxiv_id" : "cited_arxiv_id")));
  }

  private static @Nullable Link link(String doi, String arxivId) {
    if (doi.startsWith("10.")) {
      return Link.doi(doi);
    }
    if (Identifier.parse(arxivId).orElse(null) instanceof Identifier.Arxiv paper) {
      return new Link("arXiv:" + paper, "https://arxiv.org/abs/" + paper);
    }
    return doi.isBlank() && arxivId.isBlank()
        ? null
        : new Link(Text.clean(doi + " " + arxivId), "");
  }

  private static EventView event(Event event, boolean superseded) {
    boolean shownElsewhere =
        event.type().equals(Event.RECORD_CREATED) || event.type().equals(Event.GRAPH_SNAPSHOT);
    return new EventView(
        event.id(),
        words(event.type()),
        Day.of(event.createdAt()),
        event.trusted(),
        event.trusted() ? Text.clean(event.key().name()) : "",
        event.key().fingerprint(),
        Text.clean(event.declaredSigner()),
        superseded,
        shownElsewhere || superseded
            ? ""
            : Text.shorten(
                Text.clean(JsonWriter.text(event.json().getOrNull("payload"))), PAYLOAD_LENGTH));
  }

  private static String scalar(JsonObject owner, String key) {
    return owner.get(key) instanceof JsonNumber number
        ? number.text()
        : Text.clean(owner.text(key));
  }

  private static String words(String identifier) {
    return Text.clean(identifier.replace('_', ' '));
  }
}
