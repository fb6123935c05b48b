package org.pithmirror.store;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.pithmirror.io.Parallel;
import org.pithmirror.io.Paths;
import org.pithmirror.io.Progress;
import org.pithmirror.protocol.Outcome;
import org.pithmirror.protocol.Verifier;

/**
 * The second half of a scan, for a few papers at a time. It verifies their queued files, saves
 * their rows in one batch, and hands each holding on while its documents are still in memory.
 */
final class Verification {
  /** Doing one step for several papers in turn keeps its code in the processor's caches. */
  private static final int PAPERS_AT_ONCE = 64;

  /**
   * Once this much has been read, the papers so far are finished and their documents let go. A
   * document can take a hundred times its size in the heap.
   */
  private static final long BATCH_BYTES =
      Math.min(512 << 10, Runtime.getRuntime().maxMemory() / Parallel.cores() / 256);

  /** Only one thread at a time may hold more than this, so that together they fit in the heap. */
  private static final long LARGE_BYTES = 2 * BATCH_BYTES;

  /** Past this, a document is not kept in memory, and is verified again if it is needed. */
  private static final long MOST_BYTES_KEPT = Verifier.MAX_BYTES + LARGE_BYTES;

  private static final ReentrantLock LARGE_BATCH = new ReentrantLock();

  private final Store store;
  private final @Nullable Consumer<List<Holding>> sink;

  /** The versions of each paper that has been verified and not yet saved. */
  private final List<List<IdFiles>> verified = new ArrayList<>();

  private long bytesRead;

  private Verification(Store store, @Nullable Consumer<List<Holding>> sink) {
    this.store = store;
    this.sink = sink;
  }

  /**
   * Runs on all cores.
   *
   * @param sink if there is one, every file of each paper is verified and not only the queued ones
   */
  static void run(
      Store store,
      Iterable<List<ScanQueue.Job>> papers,
      @Nullable Consumer<List<Holding>> sink,
      Progress.Task task) {
    Parallel.forEach(
        Parallel.batches(papers, PAPERS_AT_ONCE),
        batch -> {
          new Verification(store, sink).run(batch);
          batch.forEach(paper -> task.step());
        });
  }

  private void run(List<List<ScanQueue.Job>> papers) {
    try {
      for (List<ScanQueue.Job> paper : papers) {
        verified.add(paper.stream().map(this::verify).toList());
        if (bytesRead > BATCH_BYTES) {
          finish();
        }
      }
      finish();
    } finally {
      releaseLargeBatch();
    }
  }

  private void finish() {
    IdFiles.save(store, verified.stream().flatMap(List::stream).toList());
    if (sink != null) {
      List<Holding> holdings =
          verified.stream().flatMap(paper -> Holding.ofPaper(paper).stream()).toList();
      Parallel.batches(holdings, PAPERS_AT_ONCE).forEach(sink);
    }
    verified.clear();
    bytesRead = 0;
    releaseLargeBatch();
  }

  private IdFiles verify(ScanQueue.Job job) {
    IdFiles files = job.isKnown() ? IdFiles.load(store, job.id()) : new IdFiles(store, job.id());
    for (FileRow known : files.rows()) {
      if (sink != null && known.file() instanceof InputFile.Good good) {
        verify(
            files,
            new ScanQueue.Pending(good.path(), null, known.isKept(), Triage.Past.of(good)),
            good);
      }
    }
    job.files().forEach(pending -> verify(files, pending, null));
    return files;
  }

  /**
   * @param indexed what the index says that the file holds, if it has a row for it
   */
  private void verify(IdFiles files, ScanQueue.Pending pending, @Nullable InputFile indexed) {
    Path path = pending.path();
    InputFile file;
    Outcome outcome = null;
    try {
      byte[] bytes = read(path);
      outcome = store.trust().check(bytes);
      file = Triage.of(path, bytes, outcome, pending.past());
    } catch (IOException e) {
      file = Triage.unreadable(path, e);
    } catch (OutOfMemoryError e) {
      file = Triage.tooLargeForTheHeap(path);
    }
    if (!files.id().equals(file.id())) {
      if (file instanceof InputFile.Good) {
        throw new ChangedFileException(path);
      }
      // A rejected file may turn out to be about another ID, or about none.
      files.remove(path);
      store
          .files()
          .put(
              new FileRow(
                  file, pending.stamp(), pending.isKept(), Verdict.alone(file, store.scope())));
      return;
    }
    if (!file.equals(indexed)) {
      files.put(file, pending.stamp(), pending.isKept());
    }
    if (outcome != null && bytesRead <= MOST_BYTES_KEPT) {
      files.remember(path, outcome);
    }
  }

  private byte[] read(Path path) throws IOException {
    byte[] bytes = Paths.readUpTo(path, Verifier.MAX_BYTES);
    bytesRead += bytes.length;
    if (bytesRead > LARGE_BYTES && !LARGE_BATCH.isHeldByCurrentThread()) {
      LARGE_BATCH.lock();
    }
    return bytes;
  }

  private static void releaseLargeBatch() {
    if (LARGE_BATCH.isHeldByCurrentThread()) {
      LARGE_BATCH.unlock();
    }
  }
}
