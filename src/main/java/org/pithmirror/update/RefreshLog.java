package org.pithmirror.update;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.pithmirror.io.Fingerprint;
import org.pithmirror.io.Index;
import org.pithmirror.protocol.PithId;
import org.pithmirror.store.Store;

/**
 * The IDs that an interrupted refresh had finished with, which the input cannot show where nothing
 * changed. It is a file of its own, since a killed run loses its index. Losing it costs only
 * requests.
 */
final class RefreshLog {
  /** Shorter than a day, so that the next nightly run starts afresh. */
  private static final Duration VALID_FOR = Duration.ofHours(20);

  private final Index index;
  private @Nullable Path file;

  /** Resumes the log of the same job, if there is a recent one. */
  RefreshLog(Store store, String job) {
    this.index = store.index();
    Path cache = store.config().folders().cacheOutsideOutput();
    this.file = cache == null ? null : cache.resolve(Store.cacheName("refresh", store.config()));
    index.define(
        "CREATE TEMP TABLE IF NOT EXISTS refreshed (id TEXT PRIMARY KEY) WITHOUT ROWID; DELETE FROM"
            + " refreshed");
    String header = Long.toHexString(Fingerprint.of(job));
    attempt(
        path -> {
          if (!resume(path, header)) {
            Files.writeString(path, header + "\n");
          }
        });
  }

  boolean wasDone(PithId id) {
    return index.number("SELECT 1 FROM refreshed WHERE id = ?", id.text()) == 1;
  }

  void markDone(PithId id) {
    attempt(path -> Files.writeString(path, id.text() + "\n", StandardOpenOption.APPEND));
  }

  void finish() {
    attempt(Files::deleteIfExists);
  }

  private boolean resume(Path path, String header) throws IOException {
    if (!Files.isRegularFile(path)
        || Files.getLastModifiedTime(path).toInstant().plus(VALID_FOR).isBefore(Instant.now())) {
      return false;
    }
    try (BufferedReader lines = Files.newBufferedReader(path, StandardCharsets.ISO_8859_1)) {
      boolean sameJob = header.equals(lines.readLine());
      for (String id = lines.readLine(); sameJob && id != null; id = lines.readLine()) {
        index.update("INSERT OR IGNORE INTO refreshed VALUES (?)", id);
      }
      return sameJob;
    }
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
