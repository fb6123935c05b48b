package org.pithmirror.store;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pithmirror.format.Item;
import org.pithmirror.io.IndexException;
import org.pithmirror.json.JsonException;
import org.pithmirror.json.JsonObject;
import org.pithmirror.json.JsonReader;
import org.pithmirror.json.JsonWriter;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Problem;

/**
 * Files and problems as JSON for the index's columns. It needs no version: an index never outlives
 * the code.
 */
final class StoredForm {
  private StoredForm() {}

  static byte[] of(InputFile file) {
    if (file instanceof InputFile.Accepted accepted) {
      return StoredSummary.of(accepted.summary());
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
    if (StoredSummary.isOne(stored)) {
      return new InputFile.Accepted(path, StoredSummary.read(stored));
    }
    JsonObject json = object(stored);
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
}
