package org.pithmirror.update;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDate;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pithmirror.io.Index;
import org.pithmirror.store.Store;

/**
 * Until when arXiv need not be asked about a holding. It is a file in the cache, since a killed run
 * loses its index. Losing it costs only requests.
 */
final class AskLog {
  private static final Pattern LINE = Pattern.compile("([0-9a-f]{1,16}) (\\d{1,12})");

  private final Index index;
  private @Nullable Path file;

  AskLog(Store store) {
    this.index = store.index();
    index.define("CREATE TEMP TABLE asked (state INTEGER PRIMARY KEY, until INTEGER)");
    Path cache = store.config().folders().cacheOutsideOutput();
    Path path = cache == null ? null : cache.resolve(Store.cacheName("arxiv", store.config()));
    if (path != null && Files.isRegularFile(path)) {
      try (Stream<String> lines = Files.lines(path, StandardCharsets.ISO_8859_1)) {
        lines
            .map(LINE::matcher)
            .filter(Matcher::matches)
            .forEach(
                line ->
                    index.update(
                        "INSERT OR REPLACE INTO asked VALUES (?, ?)",
                        Long.parseUnsignedLong(line.group(1), 16),
                        Long.parseLong(line.group(2))));
      } catch (IOException | UncheckedIOException unreadableCache) {
        path = null;
      }
    }
    this.file = path;
  }

  /** As an earlier run noted it. */
  Optional<LocalDate> until(long state) {
    return index.find(
        "SELECT until FROM asked WHERE state = ?",
        row -> LocalDate.ofEpochDay(Math.min(row.number(1), LocalDate.MAX.toEpochDay())),
        state);
  }

  void note(long state, LocalDate until) {
    try {
      if (file != null) {
        Files.writeString(
            file,
            Long.toHexString(state) + " " + until.toEpochDay() + "\n",
            StandardOpenOption.CREATE,
            StandardOpenOption.APPEND);
      }
    } catch (IOException unwritableCache) {
      file = null;
    }
  }
}
