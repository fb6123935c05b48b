package org.pithmirror.site.data;

import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.pithmirror.io.Index;

/**
 * What the files of a search index are made from, kept in the cache. A row for every posting would
 * cost more than the signatures do, so postings that come and go gather in memory, and are stored
 * in runs, one for each file.
 */
final class Runs {
  private static final int GATHERED_BYTES = 4 << 20;

  /** A file with more runs than this should get one in their place. */
  private static final int MOST_RUNS = 200;

  private final Index index;
  private final String table;
  private final @Nullable ByteBuffer[] gathered;
  private final BitSet touched = new BitSet();
  private int gatheredBytes;

  /** The name is a word that no other index uses. */
  Runs(Index index, String name, int files) {
    this.index = index;
    this.table = name + "_run";
    this.gathered = new ByteBuffer[files];
    index.define(
        ("CREATE TABLE IF NOT EXISTS %1$s (file INTEGER, run BLOB); CREATE INDEX IF NOT EXISTS"
                + " %1$s_file ON %1$s (file)")
            .formatted(table));
  }

  void clear() {
    index.update("DELETE FROM " + table);
    touched.set(0, gathered.length);
  }

  /**
   * Where to put that many bytes for the file. The caller holds this object's lock until it has.
   */
  ByteBuffer room(int file, int size) {
    if (gatheredBytes > GATHERED_BYTES) {
      store();
    }
    ByteBuffer run = gathered[file];
    if (run == null) {
      run = ByteBuffer.allocate(Math.max(size, 128));
    } else if (run.remaining() < size) {
      run = ByteBuffer.allocate(2 * run.position() + size).put(run.flip());
    }
    gathered[file] = run;
    gatheredBytes += size;
    return run;
  }

  /** Names each file that has changed. */
  synchronized void finish(Consumer<String> due) {
    store();
    touched.stream().forEach(file -> due.accept(Integer.toString(file)));
  }

  List<ByteBuffer> of(int file) {
    return index.list(
        "SELECT run FROM " + table + " WHERE file = ?", row -> ByteBuffer.wrap(row.bytes(1)), file);
  }

  /** Where there are many runs, puts in their place the one that is written, which is no longer. */
  void compact(int file, List<ByteBuffer> runs, Consumer<ByteBuffer> writer) {
    if (runs.size() > MOST_RUNS) {
      ByteBuffer net = ByteBuffer.allocate(runs.stream().mapToInt(ByteBuffer::capacity).sum());
      writer.accept(net);
      index.update("DELETE FROM " + table + " WHERE file = ?", file);
      insert(file, net);
    }
  }

  private void store() {
    for (int file = 0; file < gathered.length; file++) {
      ByteBuffer run = gathered[file];
      if (run != null) {
        insert(file, run);
        touched.set(file);
        gathered[file] = null;
      }
    }
    gatheredBytes = 0;
  }

  private void insert(int file, ByteBuffer run) {
    byte[] bytes = new byte[run.position()];
    run.get(0, bytes);
    index.update("INSERT INTO " + table + " VALUES (?, ?)", file, bytes);
  }
}
