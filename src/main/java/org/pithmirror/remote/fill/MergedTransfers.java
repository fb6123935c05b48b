package org.pithmirror.remote.fill;

import java.util.List;
import org.pithmirror.holdings.Transfer;
import org.pithmirror.index.Index;
import org.pithmirror.index.Row;

/** The results of several steps, as one for each paper. They wait in the index. */
public final class MergedTransfers {
  private final Index index;

  MergedTransfers(Index index) {
    this.index = index;
    index.define(
        "CREATE TEMP TABLE result (paper TEXT PRIMARY KEY, subject TEXT, number TEXT, status TEXT)"
            + " WITHOUT ROWID; CREATE TEMP TABLE result_note (paper TEXT, code TEXT, message TEXT,"
            + " tone TEXT, UNIQUE (paper, code, message))");
  }

  public synchronized void add(Transfer transfer) {
    String paper = transfer.number().isEmpty() ? transfer.subject() : transfer.number();
    Transfer merged =
        index
            .find(
                "SELECT subject, number, status FROM result WHERE paper = ?",
                MergedTransfers::withoutNotes,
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
  public Iterable<Transfer> all() {
    return index.stream(
        "SELECT subject, number, status, paper FROM result ORDER BY paper",
        row -> {
          Transfer bare = withoutNotes(row);
          return new Transfer(
              bare.subject(),
              bare.number(),
              bare.status(),
              index.list(
                  "SELECT code, message, tone FROM result_note WHERE paper = ? ORDER BY rowid",
                  note ->
                      new Transfer.Note(
                          Transfer.Note.Tone.valueOf(note.text(3)), note.text(1), note.text(2)),
                  row.text(4)));
        });
  }

  private static Transfer withoutNotes(Row row) {
    return new Transfer(row.text(1), row.text(2), Transfer.Status.valueOf(row.text(3)), List.of());
  }
}
