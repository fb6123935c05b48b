package org.pithmirror.testkit;

import static org.pithmirror.testkit.Documents.REGISTRY;
import static org.pithmirror.testkit.Documents.STRANGER;
import static org.pithmirror.testkit.Documents.append;
import static org.pithmirror.testkit.Documents.bundle;
import static org.pithmirror.testkit.Documents.editEvent;
import static org.pithmirror.testkit.Documents.id;
import static org.pithmirror.testkit.Documents.number;
import static org.pithmirror.testkit.Documents.object;
import static org.pithmirror.testkit.Documents.paper;
import static org.pithmirror.testkit.Documents.set;
import static org.pithmirror.testkit.Documents.shortFormTwins;
import static org.pithmirror.testkit.Documents.withEvent;
import static org.pithmirror.testkit.Documents.withStrangersKey;

import java.io.IOException;
import java.util.List;
import org.pithmirror.bench.Paper;
import org.pithmirror.json.JsonObject;

/** Records that between them use every part of a page, friendly and hostile. */
public final class Showcase {
  public static final String ATTACK =
      "</script></title></pre><img src=x onerror=alert(1)>\"'&]]>\u0001\uffff}";

  public static final JsonObject FIRST_VERSION =
      bundle(paper("hep-th/9802116", 1, "Decays $B_s\\to D_s(3040)$", "Tr\\\"aff One"));
  public static final JsonObject RICH = rich();
  public static final JsonObject RECORD =
      REGISTRY.record(paper("2405.00001", 1, "A record alone", "Unsigned Zzauthor"));
  public static final JsonObject UNSIGNED_TITLE =
      set(
          REGISTRY.record(paper("2405.00002", 1, "Real title", "Unsigned Zzauthor")),
          "paper/title",
          "Zztitle \u00e9");
  public static final JsonObject WARNED =
      withEvent(
          bundle(paper("2405.00003", 1, "A bundle with a doubtful event", "Author One")),
          STRANGER.event("replication_record", "pith:other", object("{'claim':'Zzinvalid'}")));
  public static final JsonObject HOSTILE = hostile();

  private Showcase() {}

  public static void addTo(Workspace site) throws IOException {
    for (JsonObject document :
        List.of(FIRST_VERSION, RICH, RECORD, UNSIGNED_TITLE, WARNED, HOSTILE)) {
      site.put(id(document) + ".json", document);
    }
    for (Paper twin : shortFormTwins()) {
      site.put(twin.arxivId() + ".json", bundle(twin));
    }
  }

  private static JsonObject rich() {
    JsonObject bundle =
        withStrangersKey(
            bundle(
                new Paper(
                    "hep-th/9802116",
                    2,
                    "Schr\\\"{o}dinger operators and the decay $B_s\\to D_s(3040)$",
                    "Fran\\c{c}ois van Example, Ren{\\'e} Erd\\H{o}s, The Example Collaboration",
                    "We bound $\\sum_{n} \\vec{x}_n^2 \\le \\sqrt{\\pi}$ at a cost of $5 or $10,"
                        + " and a broken $\\n"
                        + "osuchcommand{x}$ stays text.\n"
                        + "The excerpt ends in $\\frac{a}{",
                    List.of("hep-th", "math.SP"),
                    "1998-02-17T10:00:00Z")));
    String snapshot = "payload/graph_snapshot/";
    bundle =
        editEvent(
            bundle,
            1,
            snapshot + "claims",
            object(
                "{'count':1,'items':[{'kind':'strongest_claim','text':'The bound $x^2$ is"
                    + " sharp.'}]}"));
    bundle =
        editEvent(
            bundle,
            1,
            snapshot + "references",
            object(
                "{'count':40,'sample':[{'title':'An earlier"
                    + " bound','year':1990,'doi':'10.1000/a<b>'},{'odd':1.0}]}"));
    bundle =
        editEvent(
            bundle,
            1,
            snapshot + "integrity",
            object(
                "{'detectors_run':[{'name':'doi_check','version':'1.0','status':'completed'}],'findings':[{'detector':'doi_check','finding_type':'broken_doi','severity':'advisory','note':'A"
                    + " DOI does not resolve.','detected_doi':'10.1000/x'}]}"));
    bundle = append(bundle, "timestamp_proofs", JsonObject.EMPTY);
    bundle =
        withEvent(
            bundle,
            STRANGER.event("author_attestation", number(bundle), object("{'orcid':'0000'}")));
    bundle =
        withEvent(
            bundle,
            REGISTRY.event(
                "correction", number(bundle), object("{'note':'Equation 3 lacks a sign.'}")));
    return withEvent(
        bundle,
        REGISTRY.event(
            "future_kind",
            number(bundle),
            object(
                "{'big':12345678901234567890123,'floats':[1.0,1e-5,2e23,5e-324,-0.0],'\uff5e':1,'\ud83d\ude00':2}")));
  }

  private static JsonObject hostile() {
    JsonObject bundle =
        bundle(
            new Paper(
                "../../" + ATTACK,
                1,
                "Hostile $" + ATTACK + "$ " + ATTACK,
                ATTACK,
                ATTACK,
                List.of("../../" + ATTACK, "..", "CS.dc"),
                "2024-01-01T00:00:00Z"));
    bundle =
        append(
            bundle,
            "mirror_hints",
            JsonObject.builder()
                .put("name", ATTACK)
                .put("base_url", "JaVaScRiPt:alert(1)//")
                .build());
    bundle = set(bundle, "bundle_signature/key_id", "Zzunsigned");
    return set(
        withEvent(
            bundle, REGISTRY.event(ATTACK, number(bundle), JsonObject.EMPTY.with(ATTACK, ATTACK))),
        "bundle_signature/key_id",
        "Zzunsigned");
  }
}
