package org.pithmirror.input;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.pithmirror.files.Paths;
import org.pithmirror.json.SavedText;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Outcome;
import org.pithmirror.protocol.SigningKey;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Verified;
import org.pithmirror.protocol.Verifier;
import org.pithmirror.run.Parallel;
import org.pithmirror.run.Progress;

/** Has the files of a listing verified, on all cores. One bad file never stops the others. */
public final class InputReader {
  /** Larger files are checked one at a time, so that one that exhausts the heap harms no other. */
  private static final long LARGE_BYTES = 1 << 20;

  private final List<SigningKey> keys;
  private final Verifier verifier;
  private final Progress progress;

  public InputReader(List<SigningKey> keys, Progress progress) {
    this.keys = keys;
    this.verifier = new Verifier(keys);
    this.progress = progress;
  }

  /** Checks every file. The result is in no particular order. */
  public List<InputFile> read(Listing listing) {
    List<InputFile> files = check(List.copyOf(listing.candidates), stamp -> Optional.empty());
    files.addAll(listing.settled);
    return files;
  }

  /** Checks the files of the input folder that changed since the last run. */
  public List<InputFile> read(Listing listing, Path input, Cache cache) {
    SummaryCache summaries = new SummaryCache(cache, input, keys);
    List<Listing.Candidate> candidates = List.copyOf(listing.candidates);
    List<InputFile> files = check(candidates, stamp -> Optional.ofNullable(summaries.find(stamp)));
    List<SummaryCache.Entry> entries = new ArrayList<>();
    for (int i = 0; i < candidates.size(); i++) {
      FileStamp stamp = candidates.get(i).stamp();
      if (files.get(i) instanceof InputFile.Accepted accepted && summaries.hasSettled(stamp)) {
        entries.add(new SummaryCache.Entry(stamp.fingerprint(), accepted.summary()));
      }
    }
    summaries.save(entries);
    files.addAll(listing.settled);
    return files;
  }

  private List<InputFile> check(
      List<Listing.Candidate> candidates, Function<FileStamp, Optional<Summary>> known) {
    InputFile[] files = new InputFile[candidates.size()];
    List<Integer> small = new ArrayList<>();
    List<Integer> large = new ArrayList<>();
    for (int i = 0; i < files.length; i++) {
      Listing.Candidate candidate = candidates.get(i);
      Optional<Summary> summary = known.apply(candidate.stamp());
      if (summary.isPresent()) {
        files[i] = new InputFile.Accepted(candidate.path(), summary.get(), null);
      } else {
        (candidate.stamp().size() > LARGE_BYTES ? large : small).add(i);
      }
    }
    try (Progress.Task task = progress.start("Checking", small.size() + large.size())) {
      Parallel.forEach(
          small,
          index -> {
            files[index] = check(candidates.get(index));
            task.step();
          });
      for (int index : large) {
        files[index] = checkLarge(candidates.get(index));
        task.step();
      }
    }
    return new ArrayList<>(Arrays.asList(files));
  }

  private InputFile checkLarge(Listing.Candidate candidate) {
    try {
      return check(candidate);
    } catch (OutOfMemoryError e) {
      return InputFile.of(
          candidate.path(),
          new Outcome.Rejected(
              Code.TOO_LARGE, "the file needs more memory than Java was given (-Xmx)"));
    }
  }

  private InputFile check(Listing.Candidate candidate) {
    Path path = candidate.path();
    byte[] bytes;
    try {
      bytes =
          candidate.stamp().type() == FileStamp.Type.FILE
              ? Paths.readUpTo(path, Verifier.MAX_BYTES)
              : readPipe(path);
    } catch (IOException e) {
      return Listing.unreadable(path, e);
    }
    Outcome outcome = verifier.verify(bytes);
    boolean prose =
        !(outcome instanceof Verified)
            && path.toString().toLowerCase(Locale.ROOT).endsWith(".txt")
            && isProse(bytes, outcome);
    return InputFile.of(
        path, prose ? new Outcome.Skipped(Code.PROSE, "a text file that is not JSON") : outcome);
  }

  private static byte[] readPipe(Path path) throws IOException {
    try (InputStream in = new java.io.FileInputStream(path.toFile())) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      byte[] chunk = new byte[8192];
      for (int length; bytes.size() <= Verifier.MAX_BYTES && (length = in.read(chunk)) >= 0; ) {
        bytes.write(chunk, 0, length);
      }
      return bytes.toByteArray();
    }
  }

  private static boolean isProse(byte[] bytes, Outcome outcome) {
    int first = SavedText.firstCharacter(bytes);
    boolean array =
        outcome instanceof Outcome.Rejected rejected
            && rejected.problem().code() == Code.BUNDLE_ARRAY;
    return first >= 0 && first != '{' && first != '<' && !array;
  }
}
