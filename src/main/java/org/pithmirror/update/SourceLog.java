package org.pithmirror.update;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.pithmirror.format.Layout;
import org.pithmirror.io.Amounts;
import org.pithmirror.source.Location;
import org.pithmirror.source.Mirror;
import org.pithmirror.source.RemoteInventory;
import org.pithmirror.source.TransferException;
import org.pithmirror.store.Result;
import org.pithmirror.store.Store;

/**
 * What went wrong with each source, whether or not another made up for it. Any thread may add to
 * it.
 */
public final class SourceLog {
  /** Of each code, for each source. The rest are counted. */
  private static final int EXAMPLES = 5;

  private final Map<String, Map<String, Tally>> sources = new LinkedHashMap<>();

  public record Source(String url, List<Result.Note> problems) {}

  private static final class Tally {
    final SortedSet<String> examples = new TreeSet<>();
    int more;
  }

  public synchronized void asked(Object source) {
    sources.computeIfAbsent(source.toString(), url -> new TreeMap<>());
  }

  public synchronized void problem(Object source, String code, String message) {
    Tally tally =
        sources
            .computeIfAbsent(source.toString(), url -> new TreeMap<>())
            .computeIfAbsent(code, absent -> new Tally());
    if (tally.examples.add(message) && tally.examples.size() > EXAMPLES) {
      tally.examples.remove(tally.examples.last());
      tally.more++;
    }
  }

  /** For a source that gave no usable answer about something. */
  public void failed(Object source, String subject, String cause) {
    problem(source, "source_failed", subject + ": " + cause);
  }

  /** Notes the mirror as asked, and any fault of its inventory. Empty if it could not be read. */
  public Optional<RemoteInventory> readInventory(Mirror mirror, Store store) {
    Location source = mirror.location();
    asked(source);
    try {
      RemoteInventory inventory =
          RemoteInventory.read(
              mirror,
              store.index(),
              RemoteInventory.Shards.REMEMBERED,
              store.config().network().connections());
      inventory
          .faults()
          .forEach(fault -> problem(source, fault.code(), fault.path() + ": " + fault.message()));
      return Optional.of(inventory);
    } catch (TransferException e) {
      failed(source, Layout.INVENTORY, e.reason());
      return Optional.empty();
    }
  }

  /** A sentence for each problem, which starts with what the function makes of the source's URL. */
  public List<String> sentences(UnaryOperator<String> subject) {
    List<String> sentences = new ArrayList<>();
    for (Source source : sources()) {
      for (Result.Note problem : source.problems()) {
        sentences.add(
            subject.apply(source.url()) + ": " + problem.message() + " [" + problem.code() + "].");
      }
    }
    return sentences;
  }

  /** In the order in which they were first asked. */
  public synchronized List<Source> sources() {
    List<Source> all = new ArrayList<>();
    sources.forEach(
        (url, byCode) -> {
          List<Result.Note> problems = new ArrayList<>();
          byCode.forEach(
              (code, tally) -> {
                tally.examples.forEach(
                    message ->
                        problems.add(new Result.Note(Result.Note.Tone.FAILURE, code, message)));
                if (tally.more > 0) {
                  problems.add(
                      new Result.Note(
                          Result.Note.Tone.FAILURE,
                          code,
                          "and " + Amounts.number(tally.more) + " more like these"));
                }
              });
          all.add(new Source(url, problems));
        });
    return all;
  }

  public synchronized boolean hasProblem(Object source) {
    return !sources.getOrDefault(source.toString(), Map.of()).isEmpty();
  }

  public boolean anyProblem() {
    return sources().stream().anyMatch(source -> !source.problems().isEmpty());
  }
}
