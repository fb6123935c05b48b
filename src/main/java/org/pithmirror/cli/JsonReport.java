package org.pithmirror.cli;

import java.io.PrintWriter;
import java.util.List;
import org.pithmirror.json.JsonObject;
import org.pithmirror.json.JsonWriter;
import org.pithmirror.store.Result;
import org.pithmirror.update.SourceLog;

/**
 * A report whose {@code results} are written as they come, one a line, so that none is ever all in
 * memory.
 */
final class JsonReport {
  private final PrintWriter out;
  private boolean started;

  JsonReport(PrintWriter out) {
    this.out = out;
  }

  void add(JsonObject result) {
    out.print((started ? ",\n" : "{\"results\":[\n") + Terminal.safeJson(JsonWriter.text(result)));
    started = true;
  }

  /** The other members, of which there is at least one. */
  void finish(JsonObject rest) {
    out.print(
        (started ? "" : "{\"results\":[")
            + "\n],"
            + Terminal.safeJson(JsonWriter.text(rest)).substring(1)
            + "\n");
  }

  static JsonObject problem(String code, String message) {
    return JsonObject.builder().put("code", code).put("message", message).build();
  }

  static List<JsonObject> notes(List<Result.Note> notes) {
    return notes.stream().map(note -> problem(note.code(), note.message())).toList();
  }

  static List<JsonObject> sources(SourceLog log) {
    return log.sources().stream()
        .map(
            source ->
                JsonObject.builder()
                    .put("url", source.url())
                    .put("problems", notes(source.problems()))
                    .build())
        .toList();
  }
}
