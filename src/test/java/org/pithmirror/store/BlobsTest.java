package org.pithmirror.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.pithmirror.format.Item;
import org.pithmirror.json.JsonObject;
import org.pithmirror.json.JsonWriter;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Details;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.PaperRef;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Problem;
import org.pithmirror.protocol.Sha256;
import org.pithmirror.protocol.Standing;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Verdicts;
import org.pithmirror.protocol.Verified;
import org.pithmirror.testkit.Bundles;
import org.pithmirror.testkit.Documents;

class BlobsTest {
  private static final Path PATH = Path.of("a.json");
  private static final Problem PROBLEM =
      new Problem(Code.TRUNCATED, "caf\u00e9 \ud835\udcb3".repeat(2000));

  @Test
  void eachKindOfFileComesBackEqual() {
    InputFile.Accepted bundle =
        accepted(Bundles.corrected(Documents.newer(Documents.bundle(0)), "x"));
    for (InputFile file :
        List.of(
            bundle,
            accepted(Documents.REGISTRY.record(Documents.paper(1))),
            new InputFile.Arxiv(PATH, bundle.saved(), bundle.id()),
            new InputFile.Rejected(PATH, PROBLEM, "pith:2024:X", bundle.id(), Item.Role.HISTORY),
            new InputFile.Rejected(PATH, PROBLEM),
            new InputFile.Skipped(PATH, PROBLEM))) {
      assertThat(Blobs.file(Blobs.of(file), PATH, file.id())).isEqualTo(file);
    }
  }

  @Test
  void noTwoFieldsOfASummaryChangePlaces() {
    Standing standing =
        new Standing(
            new Standing.Withdrawal(1, Instant.ofEpochSecond(-2, 3), "comment"), true, false);
    Summary summary =
        new Summary(
            Kind.RECORD,
            new PithId("A".repeat(26)),
            4,
            new PaperRef("kind", "id", 5, "arxiv"),
            Instant.ofEpochSecond(6),
            List.of("one", "two"),
            "title",
            "authors",
            new Details(false, "unsigned", true, 7, Instant.ofEpochSecond(8), standing),
            Instant.ofEpochSecond(9),
            10,
            new Sha256("a".repeat(64)),
            new Sha256("b".repeat(64)),
            "key",
            new Verdicts(11, 12),
            List.of(PROBLEM),
            13);
    assertThat(Blobs.summary(Blobs.of(summary))).isEqualTo(summary);
  }

  private static InputFile.Accepted accepted(JsonObject document) {
    byte[] bytes = JsonWriter.compact(document);
    return InputFile.Accepted.of(PATH, bytes, (Verified) Documents.VERIFIER.verify(bytes));
  }
}
