package org.pithmirror.store;

import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.pithmirror.io.FileStamp;
import org.pithmirror.io.Paths;
import org.pithmirror.io.Progress;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Outcome;
import org.pithmirror.protocol.Problem;
import org.pithmirror.protocol.Sha256;
import org.pithmirror.protocol.Verified;
import org.pithmirror.protocol.Verifier;

/** Brings the index up to date with a listing. One bad file never stops the others. */
final class Scan implements Listing.Visitor {
  /** Larger files are checked one at a time, so that together they cannot exhaust the heap. */
  private static final long LARGE_BYTES = 1 << 16;

  /**
   * Once this many files have had to be read, a run is worth counting the files for a progress bar.
   */
  private static final int LONG_RUN = 100;

  /** A thread holds the parsed documents of this many bytes at once. */
  private static final long BATCH_BYTES = 200_000;

  private final Store store;
  private final InputFiles files;
  private final Listing listing;
  private final Store.Depth depth;
  private final Progress progress;
  private final Consumer<List<Holding>> alone;
  private final boolean isFirst;
  private final BitSet seen = new BitSet();
  private final AtomicInteger read = new AtomicInteger();
  private final AtomicInteger verified = new AtomicInteger();
  private final Object oneAtATime = new Object();
  private volatile Progress.Task task;

  /** A file's bytes, with its stamp if that will last, and its row from the last scan. */
  private static final class Content {
    final Path path;
    final @Nullable Long stamp;
    final byte[] bytes;
    final InputFiles.@Nullable Stored before;

    Content(Path path, @Nullable Long stamp, byte[] bytes, InputFiles.@Nullable Stored before) {
      this.path = path;
      this.stamp = stamp;
      this.bytes = bytes;
      this.before = before;
    }
  }

  Scan(
      Store store,
      Listing listing,
      Store.Depth depth,
      Progress progress,
      Consumer<List<Holding>> alone) {
    this.store = store;
    this.files = store.files();
    this.listing = listing;
    this.depth = depth;
    this.progress = progress;
    this.alone = alone;
    int known = (int) files.size();
    this.isFirst = known == 0;
    this.task = progress.start("Listing", known);
  }

  /** Returns how many files went through the verifier. */
  int run() {
    try {
      listing.visit(this);
    } finally {
      task.close();
    }
    if (seen.cardinality() != files.size()) {
      BitSet gone = new BitSet();
      files.rows().forEach(gone::set);
      gone.andNot(seen);
      gone.stream().forEach(row -> files.at(row).ifPresent(stored -> store.forget(stored.file())));
    }
    return verified.get();
  }

  @Override
  public void settled(InputFile file) {
    InputFiles.Stored before = files.find(file.path()).orElse(null);
    see(before != null && before.file().equals(file) ? before.row() : replace(before, file, null));
    task.step();
  }

  @Override
  public void candidates(List<Listing.Candidate> batch) {
    List<Listing.Candidate> small = new ArrayList<>();
    long smallBytes = 0;
    for (Listing.Candidate file : batch) {
      int row =
          isFirst || depth == Store.Depth.EVERY_BYTE
              ? 0
              : files.rowWith(files.stampOf(file.path(), file.stamp()));
      if (row > 0) {
        see(row);
      } else if (file.stamp().size() <= LARGE_BYTES) {
        small.add(file);
        smallBytes += file.stamp().size();
      } else {
        examineLarge(file);
      }
      if (smallBytes >= BATCH_BYTES) {
        examine(small);
        small.clear();
        smallBytes = 0;
      }
    }
    examine(small);
    batch.forEach(file -> task.step());
  }

  private void examineLarge(Listing.Candidate file) {
    synchronized (oneAtATime) {
      try {
        examine(List.of(file));
      } catch (OutOfMemoryError e) {
        settled(
            new InputFile.Rejected(
                file.path(),
                new Problem(
                    Code.TOO_LARGE, "the file needs more memory than Java was given (-Xmx)")));
      }
    }
  }

  private void examine(List<Listing.Candidate> batch) {
    List<Content> changed = new ArrayList<>();
    batch.forEach(file -> readIfChanged(file).ifPresent(changed::add));
    List<Outcome> outcomes = new ArrayList<>();
    changed.forEach(content -> outcomes.add(store.trust().check(content.bytes)));
    verified.addAndGet(changed.size());
    List<Holding> held = new ArrayList<>();
    for (int i = 0; i < changed.size(); i++) {
      note(changed.get(i), outcomes.get(i)).ifPresent(held::add);
    }
    alone.accept(held);
  }

  private Optional<Content> readIfChanged(Listing.Candidate file) {
    if (read.incrementAndGet() == LONG_RUN) {
      int total = listing.estimate();

      Progress.Task listed = task;
      task = progress.start("Checking", total - seenCount());
      listed.close();
    }
    Path path = file.path();
    boolean isPlain = file.stamp().type() == FileStamp.Type.FILE;
    Long stamp =
        isPlain && file.stamp().hasSettled(Instant.now())
            ? files.stampOf(path, file.stamp())
            : null;
    byte[] bytes;
    try {
      bytes = isPlain ? Paths.readUpTo(path, Verifier.MAX_BYTES) : readPipe(path);
    } catch (IOException e) {
      settled(Listing.unreadable(path, e));
      return Optional.empty();
    }
    InputFiles.Stored before = isFirst ? null : files.find(path).orElse(null);
    if (before != null
        && before.file() instanceof InputFile.Accepted same
        && !same.summary().canBeImproved()
        && same.summary().sha256().equals(Sha256.of(bytes))) {
      files.restamp(path, stamp);
      see(before.row());
      return Optional.empty();
    }
    return Optional.of(new Content(path, stamp, bytes, before));
  }

  /** Returns the document's dossier if it is so far its ID's only file. */
  private Optional<Holding> note(Content content, Outcome outcome) {
    InputFile before = content.before == null ? null : content.before.file();
    if (!(outcome instanceof Verified document)) {
      see(
          replace(
              content.before,
              outcome instanceof Outcome.Arxiv arxiv
                  ? new InputFile.Arxiv(content.path, arxiv.file().id())
                  : Triage.of(content.path, content.bytes, outcome, before),
              content.stamp));
      return Optional.empty();
    }
    InputFile file = new InputFile.Accepted(content.path, document.summary());
    if (before != null) {
      store.forget(before);
    }
    see(files.put(file, content.stamp, false, Verdict.alone(file, store.scope())));
    return store.settleIfAlone(file, document);
  }

  private int replace(InputFiles.@Nullable Stored before, InputFile file, @Nullable Long stamp) {
    if (before != null) {
      store.forget(before.file());
    }
    return store.note(file, stamp, false);
  }

  private synchronized void see(int row) {
    seen.set(row);
  }

  private synchronized int seenCount() {
    return seen.cardinality();
  }

  private static byte[] readPipe(Path path) throws IOException {
    try (InputStream in = new BufferedInputStream(new FileInputStream(path.toFile()))) {
      return in.readNBytes(Verifier.MAX_BYTES + 1);
    }
  }
}
