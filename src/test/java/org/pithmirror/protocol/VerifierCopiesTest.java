package org.pithmirror.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.pithmirror.testkit.Documents.EARLY;
import static org.pithmirror.testkit.Documents.REGISTRY;
import static org.pithmirror.testkit.Documents.VERIFIER;
import static org.pithmirror.testkit.Documents.bundle;
import static org.pithmirror.testkit.Documents.newer;
import static org.pithmirror.testkit.Documents.object;
import static org.pithmirror.testkit.Documents.paper;
import static org.pithmirror.testkit.Documents.set;
import static org.pithmirror.testkit.Documents.tampered;
import static org.pithmirror.testkit.Documents.verified;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.pithmirror.bench.Paper;
import org.pithmirror.json.Json;
import org.pithmirror.json.JsonArray;
import org.pithmirror.json.JsonObject;
import org.pithmirror.json.JsonWriter;

/** What an unsigned part can do to a copy, and what a summary takes from a document. */
class VerifierCopiesTest {
  private static final JsonObject RECORD = REGISTRY.record(paper(1));

  private static void assertImproves(Summary better, Summary worse) {
    assertThat(worse.canBeImproved()).isTrue();
    assertThat(better.improvesOn(worse)).isTrue();
    assertThat(worse.improvesOn(better)).isFalse();
    assertThat(Summary.PRECEDENCE.compare(better, worse)).isPositive();
  }

  @Test
  void paddingIsNotPublished() {
    Verified padded = verified(set(bundle(1), "bundle_signature/x", "x".repeat(3_000_000)));
    assertThat(padded.bytes()).isEqualTo(JsonWriter.compact(bundle(1)));
    assertImproves(verified(bundle(1)).summary(), padded.summary());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "key_id",
        "public_key_fingerprint",
        "signature_status",
        "signed_message",
        "signed_at"
      })
  void aCleanCopyReplacesAnAlteredOneEvenAfterAMirrorHasCleanedIt(String field) {
    Summary clean = verified(bundle(1)).summary();
    Verified altered = verified(set(bundle(1), "bundle_signature/" + field, "Forged"));
    assertThat(clean.canBeImproved()).isFalse();
    assertThat(new String(altered.bytes(), UTF_8) + altered.summary()).doesNotContain("Forged");
    assertImproves(clean, altered.summary());
    Verified republished = (Verified) VERIFIER.verify(altered.bytes());
    assertThat(republished.bytes()).isEqualTo(altered.bytes());
    assertImproves(clean, republished.summary());
  }

  @Test
  void aFlawInACopyDoesNotLoseItsNewerContent() {
    Summary old = verified(bundle(1)).summary();
    Summary flawed = verified(set(newer(bundle(1)), "bundle_signature/x", "x")).summary();
    assertThat(Summary.PRECEDENCE.compare(flawed, old)).isPositive();
    assertThat(old.improvesOn(flawed)).isFalse();
  }

  @Test
  void aConfirmedTitleBeatsAnUnconfirmedOrMissingOne() {
    for (JsonObject worse :
        List.of(set(RECORD, "paper/title", "RETRACTED \u2014"), RECORD.without("paper"))) {
      assertThat(verified(worse).title()).isEmpty();
      assertImproves(verified(RECORD).summary(), verified(worse).summary());
    }
  }

  @Test
  void addingToARecordNeverWins() {
    Summary plain = verified(RECORD).summary();
    for (int n = 1; n < 20; n++) {
      Summary padded = verified(RECORD.with("x", "x".repeat(n))).summary();
      assertThat(Summary.PRECEDENCE.compare(plain, padded)).isPositive();
      assertThat(padded.improvesOn(plain)).isFalse();
    }
    assertThat(
            verified(set(RECORD, "paper/title", " ".repeat(600) + "Paper number 1"))
                .summary()
                .title())
        .isEqualTo("Paper number 1");
  }

  @Test
  void aSummaryIsBoundedAndTheDocumentIsWhole() {
    String title = "word ".repeat(100_000);
    Verified document =
        verified(
            bundle(
                new Paper(
                    "9".repeat(1000),
                    1,
                    title,
                    "Ann Lee, ".repeat(10_000),
                    "",
                    IntStream.range(0, 500).mapToObj(n -> n + "c".repeat(200)).toList(),
                    EARLY)));
    Summary summary = document.summary();
    assertThat(document.title()).isEqualTo(title);
    assertThat(summary.title()).hasSize(501).endsWith("\u2026");
    assertThat(summary.authors()).hasSizeBetween(65_000, 65_550).endsWith("Ann Lee, et al.");
    assertThat(summary.source().id()).hasSize(101);
    assertThat(summary.categories()).hasSize(36).allMatch(name -> name.length() == 101);
  }

  @Test
  void manyWarningsOfOneKindAreCountedAndHideNoOther() {
    List<Json> events = new ArrayList<>(bundle(1).array("events"));
    IntStream.range(0, 100).forEach(n -> events.add(object("{'n':" + n + "}")));
    JsonObject bundle = REGISTRY.sign(bundle(1).with("events", new JsonArray(events)));
    List<Problem> warnings = verified(bundle).summary().warnings();
    assertThat(warnings).hasSize(12).extracting(Problem::code).contains(Code.MERGE_MISMATCH);
    assertThat(warnings.get(11).message()).isEqualTo("there are 90 more warnings");
  }

  @Test
  void anArxivFileIsKnownAndBounded() {
    ArxivFile file = new ArxivFile(verified(RECORD).summary().id(), "An abstract.", "");
    assertThat(VERIFIER.verify(file.bytes())).isEqualTo(new Outcome.Arxiv(file));
    assertThat(problem(new ArxivFile(file.id(), "", "x".repeat(600_000)).bytes()).code())
        .isEqualTo(Code.TOO_LARGE);
  }

  @Test
  void aFractionThatLostItsPointGetsAHint() {
    String signed = REGISTRY.sign(bundle(1).with("x", object("{'score':1.0}"))).toString();
    assertThat(problem(signed.replace(":1.0}", ":1}").getBytes(UTF_8)).message()).contains("jq");
    assertThat(problem(JsonWriter.compact(tampered(bundle(1)))).message()).doesNotContain("jq");
  }

  private static Problem problem(byte[] bytes) {
    return ((Outcome.Rejected) VERIFIER.verify(bytes)).problem();
  }
}
