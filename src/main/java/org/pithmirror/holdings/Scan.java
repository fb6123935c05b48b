package org.pithmirror.holdings;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.BitSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.pithmirror.files.FileStamp;
import org.pithmirror.files.Paths;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Outcome;
import org.pithmirror.protocol.Problem;
import org.pithmirror.protocol.Sha256;
import org.pithmirror.protocol.Verified;
import org.pithmirror.protocol.Verifier;
import org.pithmirror.run.CompilerHints;
import org.pithmirror.run.Progress;

/** Brings the index up to date with a listing. One bad file never stops the others. */
final class Scan implements Listing.Visitor {
  /** Larger files are checked one at a time, so that together they cannot exhaust the heap. */
  private static final long LARGE_BYTES = 1 << 20;

  /** Counting the files for a progress bar is worth it once this many have had to be read. */
  private static final int LONG_RUN = 500;

  private final Library library;
  private final InputFiles files;
  private final Listing listing;
  private final Library.Depth depth;
  private final Progress progress;
  private final Consumer<Dossier> alone;
  private final boolean isFirst;
  private final BitSet seen = new BitSet();
  private final AtomicInteger read = new AtomicInteger();
  private final AtomicInteger verified = new AtomicInteger();
  private final Object oneAtATime = new Object();
  private volatile Progress.@Nullable Task task;

  Scan(
      Library library,
      Listing listing,
      Library.Depth depth,
      Progress progress,
      Consumer<Dossier> alone) {
    this.library = library;
    this.files = library.files();
    this.listing = listing;
    this.depth = depth;
    this.progress = progress;
    this.alone = alone;
    this.isFirst = files.size() == 0;
  }

  /** Returns how many files went through the verifier. */
  int run() {
    try {
      listing.visit(this);
    } finally {
      Progress.Task started = task;
      if (started != null) {
        started.close();
      }
    }
    if (seen.cardinality() != files.size()) {
      BitSet gone = new BitSet();
      files.rows().forEach(gone::set);
      gone.andNot(seen);
      gone.stream()
          .forEach(row -> files.at(row).ifPresent(stored -> library.forget(stored.file())));
    }
    return verified.get();
  }

  @Override
  public void settled(InputFile file) {
    InputFiles.Stored before = files.find(file.path()).orElse(null);
    see(before != null && before.file().equals(file) ? before.row() : replace(before, file, null));
    step();
  }

  @Override
  public void candidate(Path path, FileStamp stamp) {
    long key = files.stampOf(path, stamp);
    int row = isFirst || depth == Library.Depth.EVERY_BYTE ? 0 : files.rowWith(key);
    if (row > 0) {
      see(row);
    } else if (stamp.size() <= LARGE_BYTES) {
      examine(path, stamp, key);
    } else {
      synchronized (oneAtATime) {
        try {
          examine(path, stamp, key);
        } catch (OutOfMemoryError e) {
          settled(
              new InputFile.Rejected(
                  path,
                  new Problem(
                      Code.TOO_LARGE, "the file needs more memory than Java was given (-Xmx)")));
        }
      }
    }
    step();
  }

  private void examine(Path path, FileStamp stamp, long key) {
    if (read.incrementAndGet() == LONG_RUN) {
      CompilerHints.apply();
      task = progress.start("Checking", listing.estimate() - seenCount());
    }
    Long lasting =
        stamp.type() == FileStamp.Type.FILE && stamp.hasSettled(Instant.now()) ? key : null;
    byte[] bytes;
    try {
      bytes =
          stamp.type() == FileStamp.Type.FILE
              ? Paths.readUpTo(path, Verifier.MAX_BYTES)
              : readPipe(path);
    } catch (IOException e) {
      settled(Listing.unreadable(path, e));
      return;
    }
    InputFiles.Stored before = isFirst ? null : files.find(path).orElse(null);
    if (before != null
        && before.file() instanceof InputFile.Accepted same
        && !same.summary().canBeImproved()
        && same.summary().sha256().equals(Sha256.of(bytes))) {
      files.restamp(path, lasting);
      see(before.row());
      return;
    }
    verified.incrementAndGet();
    Outcome outcome = library.admission().check(bytes);
    if (outcome instanceof Verified document) {
      InputFile file = new InputFile.Accepted(path, document.summary());
      if (before != null) {
        library.forget(before.file());
      }
      see(files.put(file, lasting, false, Verdict.alone(file, library.selection())));
      library.settleIfAlone(file, document).ifPresent(alone);
    } else {
      see(
          replace(
              before,
              outcome instanceof Outcome.Arxiv arxiv
                  ? new InputFile.Arxiv(path, arxiv.file().id())
                  : Triage.of(path, bytes, outcome, before == null ? null : before.file()),
              lasting));
    }
  }

  private int replace(InputFiles.@Nullable Stored before, InputFile file, @Nullable Long stamp) {
    if (before != null) {
      library.forget(before.file());
    }
    return library.note(file, stamp, false);
  }

  private synchronized void see(int row) {
    seen.set(row);
  }

  private synchronized int seenCount() {
    return seen.cardinality();
  }

  private void step() {
    Progress.Task started = task;
    if (started != null) {
      started.step();
    }
  }

  private static byte[] readPipe(Path path) throws IOException {
    try (InputStream in =
        new java.io.BufferedInputStream(new java.io.FileInputStream(path.toFile()))) {
      return in.readNBytes(Verifier.MAX_BYTES + 1);
    }
  }
}
