package org.pithmirror.update;

import java.util.List;
import org.pithmirror.io.Index;
import org.pithmirror.io.Row;
import org.pithmirror.store.Result;

/** The results of several steps, as one for each paper. They wait in the index. */
public final class MergedResults {
  private final Index index;

  MergedResults(Index index) {
    this.index = index;
    index.define(
        "CREATE TEMP TABLE result (paper TEXT PRIMARY KEY, subject TEXT, number TEXT, status TEXT)"
            + " WITHOUT ROWID; CREATE TEMP TABLE result_note (paper TEXT, code TEXT, message TEXT,"
            + " tone TEXT, UNIQUE (paper, code, message))");
  }

  public synchronized void add(Result transfer) {
    String paper = transfer.number().isEmpty() ? transfer.subject() : transfer.number();
    Result merged =
        index
            .find(
                "SELECT subject, number, status FROM result WHERE paper = ?",
                MergedResults::withoutNotes,
                paper)
            .map(known -> known.and(transfer))
            .orElse(transfer);
    index.update(
        "INSERT OR REPLACE INTO result VALUES (?, ?, ?, ?)",
        paper,
        merged.subject(),
        merged.number(),
        merged.status().name());
    transfer
        .notes()
        .forEach(
            note ->
                index.update(
                    "INSERT OR IGNORE INTO result_note VALUES (?, ?, ?, ?)",
                    paper,
                    note.code(),
                    note.message(),
                    note.tone().name()));
  }

  /** In order of number. */
  public Iterable<Result> all() {
    return index.stream(
        "SELECT subject, number, status, paper FROM result ORDER BY paper",
        row -> {
          Result bare = withoutNotes(row);
          return new Result(
              bare.subject(),
              bare.number(),
              bare.status(),
              index.list(
                  "SELECT code, message, tone FROM result_note WHERE paper = ? ORDER BY rowid",
                  note ->
                      new Result.Note(
                          Result.Note.Tone.valueOf(note.text(3)), note.text(1), note.text(2)),
                  row.text(4)));
        });
  }

  private static Result withoutNotes(Row row) {
    return new Result(row.text(1), row.text(2), Result.Status.valueOf(row.text(3)), List.of());
  }
}
