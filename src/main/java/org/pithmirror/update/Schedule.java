package org.pithmirror.update;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.DurableFiles;
import org.pithmirror.io.Fingerprint;
import org.pithmirror.io.Index;
import org.pithmirror.io.Lines;
import org.pithmirror.io.Paths;
import org.pithmirror.io.Row;
import org.pithmirror.protocol.Timestamps;
import org.pithmirror.store.Store;

/**
 * What was asked and when, as sorted lines of text beside the journal. Losing it costs only
 * requests.
 *
 * <p>Losing a part could lose a paper: a harvest goes on only because a line says that the paper
 * waits. So a file that was edited or merged is dropped whole. During a run the lines lie in the
 * index.
 */
public final class Schedule {
  public static final String FILE = "schedule.txt";

  private static final String HEADER =
      "# pith-mirror's schedule, format 1. Do not edit it. Deleting it costs only requests.";
  private static final int MAX_LINE = 8 << 20;

  /** The first word of a line. The second is its key, and the rest is its value. */
  enum Kind {
    /** A set, and where its {@link Harvest} goes on. */
    HARVEST,
    /** The IDs up to this one, and when the registry was last asked for them. */
    CHECKED,
    /** When the round of checks that is unfinished began. */
    ROUND,
    /** A source, and the day since which it has failed. */
    OUTAGE,
    /** A paper that the registry lacks yet. */
    WAITING,
    /** A record that the registry has dropped, and when to ask again. */
    UNSERVED,
    /** A paper that proved to be unwanted only once it was downloaded. */
    OUTSIDE,
    /** A paper whose request failed, and that so goes last. */
    TRIED,
    /** A paper that arXiv has described, so that its daily changes tell the rest. */
    DESCRIBED,
    /** A version that arXiv's answer did not complete, and when to ask again. */
    ANSWERED,
    /** The abstract and the authors of a paper that waits. */
    TEXT
  }

  record Line(String key, String value) {
    String word(int position) {
      return value.split(" ", position + 2)[position];
    }
  }

  private final Store store;
  private final Index index;
  private final Instant now;

  /**
   * @param tell of a file that is dropped
   */
  public Schedule(Store store, Instant now, Consumer<String> tell) {
    this.store = store;
    this.index = store.index();
    this.now = now;
    index.define(
        "CREATE TEMP TABLE schedule (kind TEXT, key TEXT, value TEXT, PRIMARY KEY (kind, key))");
    if (Files.isRegularFile(file()) && !load()) {
      index.update("DELETE FROM schedule");
      tell.accept(
          Paths.shown(file())
              + " was edited, or was made for another `arxiv` address. It is made afresh, which"
              + " costs only requests.");
    }
  }

  Instant now() {
    return now;
  }

  LocalDate today() {
    return Timestamps.date(now);
  }

  /** A day further off than any that is ever set comes from a clock that was wrong. */
  boolean isDue(String day) {
    return !LocalDate.parse(day).isAfter(today())
        || LocalDate.parse(day).isAfter(today().plusDays(100));
  }

  Optional<Line> find(Kind kind, String key) {
    return index.find(
        "SELECT key, value FROM schedule WHERE kind = ? AND key = ?",
        Schedule::line,
        word(kind),
        key);
  }

  List<Line> startingWith(Kind kind, String prefix) {
    return index.list(
        "SELECT key, value FROM schedule WHERE kind = ?1 AND key >= ?2 AND key < ?2 || char(127)"
            + " ORDER BY key",
        Schedule::line,
        word(kind),
        prefix);
  }

  /** In order of value. Sorting copies them first, so the schedule may change meanwhile. */
  Iterable<Line> all(Kind kind) {
    return index.stream(
        "SELECT key, value FROM schedule WHERE kind = ? ORDER BY value, key",
        Schedule::line,
        word(kind));
  }

  long count(Kind kind) {
    return index.number("SELECT count(*) FROM schedule WHERE kind = ?", word(kind));
  }

  /** The key has no space, and the value no line break. */
  void put(Kind kind, String key, Object... words) {
    index.update(
        "INSERT OR REPLACE INTO schedule VALUES (?, ?, ?)",
        word(kind),
        key,
        Stream.of(words).map(String::valueOf).collect(Collectors.joining(" ")));
  }

  void remove(Kind kind, String key) {
    index.update("DELETE FROM schedule WHERE kind = ? AND key = ?", word(kind), key);
  }

  void retain(Kind kind, Predicate<Line> isNeeded) {
    for (Line line : all(kind)) {
      if (!isNeeded.test(line)) {
        remove(kind, line.key());
      }
    }
  }

  void clear(Kind kind) {
    index.update("DELETE FROM schedule WHERE kind = ?", word(kind));
  }

  /** What the lines speak of reaches the disk before they do. No want may be in progress. */
  public void save() {
    DurableFiles.syncFolder(store.config().folders().input());
    store.withdrawals().save();
    if (index.number("SELECT 1 FROM schedule LIMIT 1") == 0) {
      DurableFiles.delete(file());
      return;
    }
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    long seal = firstSeal();
    for (String line :
        index.stream(
            "SELECT * FROM schedule ORDER BY kind, key",
            row -> (row.text(1) + " " + row.text(2) + " " + row.text(3)).strip())) {
      text.writeBytes(((text.size() == 0 ? HEADER + "\n" : "") + line + "\n").getBytes(UTF_8));
      seal = Fingerprint.mix(seal, line);
    }
    text.writeBytes((lastLine(seal) + "\n").getBytes(UTF_8));
    DurableFiles.write(file(), text.toByteArray());
  }

  /** Returns whether its last line seals the others. */
  private boolean load() {
    class Reading {
      long seal = firstSeal();
      boolean isSealed;

      void take(long number, byte[] bytes) {
        String line = new String(bytes, UTF_8).strip();
        String[] parts = line.split(" ", 3);
        isSealed = line.equals(lastLine(seal));
        seal = number == 1 ? seal : Fingerprint.mix(seal, line);
        Stream.of(Kind.values())
            .filter(kind -> parts.length > 1 && word(kind).equals(parts[0]))
            .forEach(kind -> put(kind, parts[1], parts.length > 2 ? parts[2] : ""));
      }
    }
    Reading reading = new Reading();
    try (InputStream in = Files.newInputStream(file())) {
      Lines.forEach(in, MAX_LINE, reading::take);
      return reading.isSealed;
    } catch (IOException e) {
      throw CannotRunException.io("read", file(), e);
    }
  }

  private long firstSeal() {
    return Fingerprint.of(HEADER + store.config().arxiv());
  }

  private Path file() {
    return store.config().folders().journal().resolve(FILE);
  }

  private static String lastLine(long seal) {
    return "end " + Long.toHexString(seal);
  }

  private static String word(Kind kind) {
    return kind.name().toLowerCase(Locale.ROOT);
  }

  private static Line line(Row row) {
    return new Line(row.text(1), row.text(2));
  }
}
