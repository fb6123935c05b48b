package org.pithmirror.holdings;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pithmirror.index.IndexException;
import org.pithmirror.json.JsonArray;
import org.pithmirror.json.JsonException;
import org.pithmirror.json.JsonObject;
import org.pithmirror.json.JsonReader;
import org.pithmirror.json.JsonWriter;
import org.pithmirror.layout.Item;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Kind;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Problem;
import org.pithmirror.protocol.Sha256;
import org.pithmirror.protocol.Source;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Verdicts;

/**
 * Values as JSON for the index's columns. It needs no version: an index never outlives the code.
 */
final class StoredForm {
  private StoredForm() {}

  static byte[] of(Summary summary) {
    Source source = summary.source();
    return JsonWriter.compact(
        JsonObject.builder()
            .put("kind", summary.kind().name())
            .put("id", summary.id().text())
            .put("year", summary.year())
            .put(
                "source",
                JsonArray.ofStrings(List.of(source.kind(), source.id(), source.arxivId())))
            .put("version", source.version())
            .put("submitted", time(summary.submittedAt()))
            .put("categories", JsonArray.ofStrings(summary.categories()))
            .put("title", summary.title())
            .put("authors", summary.authors())
            .put("built", time(summary.builtAt()))
            .put("size", summary.size())
            .put("sha256", summary.sha256().hex())
            .put("content", summary.contentDigest().hex())
            .put("key", summary.keyFingerprint())
            .put("passed", summary.verdicts().passed())
            .put("warned", summary.verdicts().warned())
            .put("problems", problems(summary.warnings()))
            .put("flaws", summary.flaws())
            .build());
  }

  static Summary summary(byte[] stored) {
    return summary(object(stored));
  }

  static byte[] of(InputFile file) {
    if (file instanceof InputFile.Accepted accepted) {
      return of(accepted.summary());
    }
    JsonObject.Builder json = JsonObject.builder();
    if (file instanceof InputFile.Rejected rejected) {
      json.put("problems", problems(List.of(rejected.problem())))
          .put("claimed", rejected.claimedNumber())
          .put("role", rejected.role().name());
    } else if (file instanceof InputFile.Skipped skipped) {
      json.put("problems", problems(List.of(skipped.reason())));
    }
    return JsonWriter.compact(json.build());
  }

  static InputFile file(Path path, String id, byte[] stored) {
    JsonObject json = object(stored);
    if (json.has("kind")) {
      return new InputFile.Accepted(path, summary(json));
    }
    if (json.has("role")) {
      return new InputFile.Rejected(
          path,
          problems(json).get(0),
          json.text("claimed"),
          id.isEmpty() ? null : new PithId(id),
          Item.Role.valueOf(json.text("role")));
    }
    return id.isEmpty()
        ? new InputFile.Skipped(path, problems(json).get(0))
        : new InputFile.Arxiv(path, new PithId(id));
  }

  /** Null for none. */
  static byte @Nullable [] of(List<Problem> problems) {
    return problems.isEmpty()
        ? null
        : JsonWriter.compact(JsonObject.builder().put("problems", problems(problems)).build());
  }

  static List<Problem> problems(byte[] stored) {
    return stored.length == 0 ? List.of() : problems(object(stored));
  }

  static JsonObject object(byte[] stored) {
    try {
      return JsonReader.readObject(stored);
    } catch (JsonException e) {
      throw new IndexException(e);
    }
  }

  private static Summary summary(JsonObject json) {
    List<String> source = json.strings("source");
    return new Summary(
        Kind.valueOf(json.text("kind")),
        new PithId(json.text("id")),
        json.integer("year", 0),
        new Source(source.get(0), source.get(1), json.integer("version", 0), source.get(2)),
        time(json.text("submitted")),
        json.strings("categories"),
        json.text("title"),
        json.text("authors"),
        time(json.text("built")),
        json.integer("size", 0),
        Sha256.parse(json.text("sha256")).orElseThrow(),
        Sha256.parse(json.text("content")).orElseThrow(),
        json.text("key"),
        Verdicts.fromBits(json.integer("passed", 0), json.integer("warned", 0)),
        problems(json),
        json.integer("flaws", 0));
  }

  private static List<JsonObject> problems(List<Problem> problems) {
    List<JsonObject> list = new ArrayList<>();
    problems.forEach(
        problem ->
            list.add(
                JsonObject.builder()
                    .put("code", problem.code().name())
                    .put("message", problem.message())
                    .build()));
    return list;
  }

  private static List<Problem> problems(JsonObject owner) {
    List<Problem> list = new ArrayList<>();
    owner
        .objects("problems")
        .forEach(
            json -> list.add(new Problem(Code.valueOf(json.text("code")), json.text("message"))));
    return list;
  }

  private static String time(Instant time) {
    return time.getEpochSecond() + " " + time.getNano();
  }

  private static Instant time(String stored) {
    int space = stored.indexOf(' ');
    return Instant.ofEpochSecond(
        Long.parseLong(stored, 0, space, 10),
        Integer.parseInt(stored, space + 1, stored.length(), 10));
  }
}
