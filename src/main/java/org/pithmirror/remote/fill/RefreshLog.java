package org.pithmirror.remote.fill;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pithmirror.files.Fingerprint;
import org.pithmirror.protocol.PithId;

/**
 * The IDs that an interrupted refresh had finished with, which the input cannot show where nothing
 * changed. Losing it costs only requests.
 */
final class RefreshLog {
  /** Shorter than a day, so that the next nightly run starts afresh. */
  private static final Duration VALID_FOR = Duration.ofHours(20);

  private final Set<String> done = new HashSet<>();
  private @Nullable Path file;

  /** Resumes the log of the same job, if there is a recent one. */
  RefreshLog(@Nullable Path file, String job) {
    this.file = file;
    String header = Long.toHexString(Fingerprint.of(job));
    attempt(
        path -> {
          boolean recent =
              Files.exists(path)
                  && Files.getLastModifiedTime(path)
                      .toInstant()
                      .plus(VALID_FOR)
                      .isAfter(Instant.now());
          List<String> lines =
              recent ? Files.readAllLines(path, StandardCharsets.ISO_8859_1) : List.of();
          if (!lines.isEmpty() && lines.get(0).equals(header)) {
            done.addAll(lines);
          } else {
            Files.writeString(path, header + "\n");
          }
        });
  }

  boolean wasDone(PithId id) {
    return done.contains(id.text());
  }

  void markDone(PithId id) {
    attempt(path -> Files.writeString(path, id.text() + "\n", StandardOpenOption.APPEND));
  }

  void finish() {
    attempt(Files::deleteIfExists);
  }

  private interface Action {
    void on(Path path) throws IOException;
  }

  private synchronized void attempt(Action action) {
    try {
      if (file != null) {
        action.on(file);
      }
    } catch (IOException unwritableCache) {
      file = null;
    }
  }
}
