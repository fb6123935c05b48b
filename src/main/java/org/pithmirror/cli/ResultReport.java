package org.pithmirror.cli;

import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.pithmirror.io.Amounts;
import org.pithmirror.json.JsonObject;
import org.pithmirror.store.Result;
import org.pithmirror.update.SourceLog;

/**
 * Prints what {@code fetch}, {@code sync}, {@code import} and {@code update} did with each paper,
 * as it comes, for people or as JSON.
 */
final class ResultReport implements Consumer<Result> {
  private static final List<Result.Status> ORDER =
      List.of(
          Result.Status.ADDED,
          Result.Status.UPDATED,
          Result.Status.REPAIRED,
          Result.Status.UNCHANGED,
          Result.Status.SKIPPED,
          Result.Status.FAILED);

  private final Terminal terminal;
  private final @Nullable JsonReport json;
  private final long startNanos = System.nanoTime();
  private final Map<Result.Status, Long> counts = new EnumMap<>(Result.Status.class);
  private long alarms;

  ResultReport(Terminal terminal, boolean asJson) {
    this.terminal = terminal;
    this.json = asJson ? new JsonReport(terminal.out()) : null;
  }

  @Override
  public synchronized void accept(Result transfer) {
    counts.merge(transfer.status(), 1L, Long::sum);
    List<Result.Note> alarming = transfer.notes().stream().filter(Result.Note::isAlarm).toList();
    alarms += alarming.size();
    if (json != null) {
      json.add(
          JsonObject.builder()
              .put("pith_number", transfer.number().isEmpty() ? null : transfer.number())
              .put("subject", transfer.subject())
              .put("change", transfer.status().id())
              .put(
                  "problems",
                  JsonReport.notes(
                      transfer.notes().stream().filter(note -> !note.isNews()).toList()))
              .put(
                  "notes",
                  JsonReport.notes(transfer.notes().stream().filter(Result.Note::isNews).toList()))
              .build());
    } else if (transfer.notes().size() > alarming.size()) {
      terminal.result(
          transfer.status().id()
              + ": "
              + transfer.subject()
              + ": "
              + transfer.notes().stream()
                  .filter(note -> !note.isAlarm())
                  .map(ResultReport::words)
                  .collect(Collectors.joining("; "))
              + ".");
    }
    alarming.forEach(
        note ->
            say(
                "ALARM: "
                    + (transfer.number().isEmpty() ? transfer.subject() : transfer.number())
                    + ": "
                    + words(note)
                    + "."));
  }

  long count(Result.Status status) {
    return counts.getOrDefault(status, 0L);
  }

  long alarms() {
    return alarms;
  }

  /** A line for people: a result, unless a program is reading those. */
  void say(String line) {
    if (json == null) {
      terminal.result(line);
    } else {
      terminal.message(line);
    }
  }

  /**
   * Names each source that had a problem, gives the counts, and returns the exit status that the
   * papers call for.
   *
   * @param lead goes before the counts
   */
  int finish(SourceLog sources, String lead) {
    if (json != null) {
      JsonObject.Builder summary = JsonObject.builder();
      ORDER.forEach(status -> summary.put(status.id(), count(status)));
      json.finish(
          JsonObject.builder()
              .put("sources", JsonReport.sources(sources))
              .put("summary", summary.put("alarms", alarms).build())
              .build());
    } else {
      sources.sentences(url -> "source " + url).forEach(terminal::result);
      terminal.result(
          lead
              + ORDER.stream()
                  .filter(status -> status != Result.Status.REPAIRED || count(status) > 0)
                  .map(status -> Amounts.number(count(status)) + " " + status.id())
                  .collect(Collectors.joining(", "))
              + " in "
              + Amounts.time(Duration.ofNanos(System.nanoTime() - startNanos))
              + ".");
      if (count(Result.Status.FAILED) > 0) {
        terminal.result("Nothing was kept of what failed. Run the same command to try again.");
      }
    }
    return count(Result.Status.FAILED) > 0 ? Cli.FAILED_CHECK : Cli.FINE;
  }

  private static String words(Result.Note note) {
    return note.isAlarm() || (note.isFailure() && !note.code().equals(Result.TRANSFER_FAILED))
        ? note.message() + " [" + note.code() + "]"
        : note.message();
  }
}
