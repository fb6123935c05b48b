package org.pithmirror.store;

import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.pithmirror.io.FileStamp;
import org.pithmirror.io.Paths;
import org.pithmirror.io.Progress;
import org.pithmirror.protocol.Claim;
import org.pithmirror.protocol.Sha256;
import org.pithmirror.protocol.Verifier;

/**
 * The first half of a scan: finds the files that have changed, and sorts them by the ID that they
 * claim. It checks no signature.
 */
final class Survey implements Listing.Visitor {
  /**
   * Once this many files have had to be read, a run is worth counting the files for a progress bar.
   */
  private static final int LONG_RUN = 100;

  private final Store store;
  private final InputFiles files;
  private final Listing listing;
  private final Store.Depth depth;
  private final Progress progress;
  private final boolean isFirst;
  private final BitSet seen = new BitSet();
  private final AtomicInteger listed = new AtomicInteger();
  private final AtomicInteger read = new AtomicInteger();
  private volatile Progress.Task task;

  Survey(Store store, Listing listing, Store.Depth depth, Progress progress) {
    this.store = store;
    this.files = store.files();
    this.listing = listing;
    this.depth = depth;
    this.progress = progress;
    int known = (int) files.size();
    this.isFirst = known == 0;
    this.task = progress.start("Listing", known);
  }

  void run() {
    try {
      listing.visit(this);
    } finally {
      task.close();
    }
    if (seen.cardinality() != files.size()) {
      BitSet gone = new BitSet();
      files.rows().forEach(gone::set);
      gone.andNot(seen);
      gone.stream().forEach(row -> files.at(row).ifPresent(found -> store.forget(found.file())));
    }
  }

  @Override
  public void settled(InputFile file) {
    note(file);
    step();
  }

  @Override
  public void candidates(List<Listing.Candidate> batch) {
    List<Long> stamps =
        batch.stream().map(file -> files.stampOf(file.path(), file.stamp())).toList();
    Map<Long, Integer> unchanged =
        isFirst || depth == Store.Depth.EVERY_BYTE ? Map.of() : files.rowsWith(stamps);
    for (int i = 0; i < batch.size(); i++) {
      Integer row = unchanged.get(stamps.get(i));
      if (row != null) {
        see(row);
      } else {
        read(batch.get(i));
      }
      step();
    }
  }

  private void read(Listing.Candidate file) {
    if (read.incrementAndGet() == LONG_RUN) {
      Progress.Task known = task;
      task = progress.start("Reading", listing.estimate() - listed.get());
      known.close();
    }
    Path path = file.path();
    boolean isPlain = file.stamp().type() == FileStamp.Type.FILE;
    Long stamp =
        isPlain && file.stamp().hasSettled(Instant.now())
            ? files.stampOf(path, file.stamp())
            : null;
    try {
      sort(
          path,
          stamp,
          isPlain ? Paths.readUpTo(path, Verifier.MAX_BYTES) : readPipe(path),
          isPlain);
    } catch (IOException e) {
      note(Listing.unreadable(path, e));
    } catch (OutOfMemoryError e) {
      note(Triage.tooLargeForTheHeap(path));
    }
  }

  /** A file that claims nothing, or that cannot be read twice, goes to the verifier at once. */
  private void sort(Path path, @Nullable Long stamp, byte[] bytes, boolean canBeReadAgain) {
    InputFiles.Found before = isFirst ? null : files.find(path).orElse(null);
    if (before != null
        && before.file() instanceof InputFile.Good same
        && same.saved().equals(Sha256.of(bytes))) {
      files.restamp(path, stamp);
      see(before.row());
      return;
    }
    Triage.Past past = before == null ? Triage.Past.NONE : Triage.Past.of(before.file());
    if (before != null) {
      store.forget(before.file());
    }
    Optional<Claim> claim = canBeReadAgain ? Claim.of(bytes) : Optional.empty();
    if (claim.isPresent()) {
      store.unsettled().add(claim.get(), new Unsettled.Pending(path, stamp, false, past));
    } else {
      see(store.note(Triage.of(path, bytes, store.trust().check(bytes), past), stamp));
    }
  }

  private void note(InputFile file) {
    InputFiles.Found before = files.find(file.path()).orElse(null);
    if (before != null && before.file().equals(file)) {
      see(before.row());
      return;
    }
    if (before != null) {
      store.forget(before.file());
    }
    see(store.note(file, null));
  }

  private void step() {
    listed.incrementAndGet();
    task.step();
  }

  private synchronized void see(int row) {
    seen.set(row);
  }

  private static byte[] readPipe(Path path) throws IOException {
    try (InputStream in = new BufferedInputStream(new FileInputStream(path.toFile()))) {
      return in.readNBytes(Verifier.MAX_BYTES + 1);
    }
  }
}
