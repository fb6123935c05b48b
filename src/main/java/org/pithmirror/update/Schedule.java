package org.pithmirror.update;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;
import org.pithmirror.io.Index;
import org.pithmirror.store.Store;

/**
 * Until when each thing of one kind need not be asked for. It is a file in the cache, since a
 * killed run loses its index. Losing it costs only requests.
 */
final class Schedule {
  private static final Pattern LINE = Pattern.compile("([0-9a-f]{1,16}) (\\d{1,18})");

  private final Index index;
  private final String kind;
  private @Nullable Path file;

  Schedule(Store store, String kind) {
    this.index = store.index();
    this.kind = kind;
    index.define(
        "CREATE TEMP TABLE IF NOT EXISTS schedule (kind TEXT, thing INTEGER, until INTEGER, PRIMARY"
            + " KEY (kind, thing)) WITHOUT ROWID");
    Path cache = store.config().folders().cacheOutsideOutput();
    this.file = cache == null ? null : cache.resolve(Store.cacheName(kind, store.config()));
    attempt(this::load);
  }

  /** As an earlier run noted it. */
  Optional<Instant> until(long thing) {
    return index.find(
        "SELECT until FROM schedule WHERE kind = ? AND thing = ?",
        row -> Instant.ofEpochSecond(Math.min(row.number(1), Instant.MAX.getEpochSecond())),
        kind,
        thing);
  }

  boolean rests(long thing) {
    return until(thing).filter(Instant.now()::isBefore).isPresent();
  }

  void rest(long thing, Instant until) {
    attempt(
        path ->
            Files.writeString(
                path,
                Long.toHexString(thing) + " " + until.getEpochSecond() + "\n",
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND));
  }

  void clear() {
    index.update("DELETE FROM schedule WHERE kind = ?", kind);
    attempt(Files::deleteIfExists);
  }

  private void load(Path path) throws IOException {
    try (Stream<String> lines =
        Files.isRegularFile(path)
            ? Files.lines(path, StandardCharsets.ISO_8859_1)
            : Stream.empty()) {
      lines
          .map(LINE::matcher)
          .filter(Matcher::matches)
          .forEach(
              line ->
                  index.update(
                      "INSERT OR REPLACE INTO schedule VALUES (?, ?, ?)",
                      kind,
                      Long.parseUnsignedLong(line.group(1), 16),
                      Long.parseLong(line.group(2))));
    }
  }

  private synchronized void attempt(IOConsumer<Path> action) {
    try {
      if (file != null) {
        action.accept(file);
      }
    } catch (IOException | UncheckedIOException unusableCache) {
      file = null;
    }
  }
}
