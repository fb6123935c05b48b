package org.pithmirror.update;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;
import org.pithmirror.format.InventoryEntry;
import org.pithmirror.format.Item;
import org.pithmirror.io.Fingerprint;
import org.pithmirror.io.Index;
import org.pithmirror.protocol.PithId;
import org.pithmirror.source.RemoteInventory;
import org.pithmirror.store.Store;

/**
 * One pass of {@code fetch} over many papers. It notes those that it is done with, which the input
 * cannot show where nothing changed, so that a run that was killed resumes. The notes are a file in
 * the cache, and losing it costs only requests.
 */
final class Round {
  /** Shorter than a day, so that the next nightly run starts afresh. */
  private static final Duration REMEMBERED_FOR = Duration.ofHours(20);

  private static final Pattern LINE = Pattern.compile("([0-9a-f]{1,16}) (\\d{1,18})");

  private final Index index;
  private final long job;
  private final @Nullable RemoteInventory inventory;
  private @Nullable Path file;

  /**
   * @param inventory the first source's, if it has one that is worth reading
   */
  Round(Store store, String job, @Nullable RemoteInventory inventory) {
    this.index = store.index();
    this.job = Fingerprint.of(job);
    this.inventory = inventory;
    index.define(
        "CREATE TEMP TABLE IF NOT EXISTS done (thing INTEGER PRIMARY KEY); DELETE FROM done");
    Path cache = store.config().folders().cacheOutsideOutput();
    this.file = cache == null ? null : cache.resolve(Store.cacheName("refresh", store.config()));
    attempt(this::load);
  }

  Optional<InventoryEntry> listedBundle(PithId id) {
    return inventory == null
        ? Optional.empty()
        : inventory.entries(id).stream()
            .filter(entry -> entry.document().role() == Item.Role.BUNDLE)
            .findFirst();
  }

  /** By an earlier run. */
  boolean wasDone(PithId id) {
    return index.number("SELECT 1 FROM done WHERE thing = ?", Fingerprint.mix(job, id.text())) == 1;
  }

  void markDone(PithId id) {
    String line =
        Long.toHexString(Fingerprint.mix(job, id.text()))
            + " "
            + Instant.now().plus(REMEMBERED_FOR).getEpochSecond()
            + "\n";
    attempt(
        path ->
            Files.writeString(path, line, StandardOpenOption.CREATE, StandardOpenOption.APPEND));
  }

  /** The next run asks for everything again. */
  void finish() {
    attempt(Files::deleteIfExists);
  }

  private void load(Path path) throws IOException {
    try (Stream<String> lines =
        Files.isRegularFile(path)
            ? Files.lines(path, StandardCharsets.ISO_8859_1)
            : Stream.empty()) {
      lines
          .map(LINE::matcher)
          .filter(
              line ->
                  line.matches() && Long.parseLong(line.group(2)) > Instant.now().getEpochSecond())
          .forEach(
              line ->
                  index.update(
                      "INSERT OR IGNORE INTO done VALUES (?)",
                      Long.parseUnsignedLong(line.group(1), 16)));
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
