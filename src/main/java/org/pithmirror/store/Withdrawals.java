package org.pithmirror.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.pithmirror.config.Config;
import org.pithmirror.config.OperatorText;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.Fingerprint;
import org.pithmirror.io.Paths;
import org.pithmirror.journal.JournalFolder;
import org.pithmirror.protocol.Identifier;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Standing;
import org.pithmirror.protocol.Summary;
import org.pithmirror.protocol.Timestamps;

/**
 * What this mirror has itself heard from arXiv of withdrawn papers, and from the registry of
 * records that it has dropped. It is one file beside the journal.
 */
public final class Withdrawals {
  public static final String FILE = "withdrawals.txt";

  private static final String HEADER =
      """
      # withdrawn: this version on arXiv is a notice of withdrawal. undone: a later one followed it.
      # unserved: the registry has answered 404 for this record since that day.
      """;
  private static final Pattern NOTICE =
      Pattern.compile("(withdrawn|undone) (\\S+)v(\\d{1,4}) (\\S+)");
  private static final Pattern UNSERVED = Pattern.compile("unserved ([A-Z2-7]{26}) (\\S+)");

  private final JournalFolder folder;
  private final List<Identifier> listed;
  private final SortedMap<String, List<Notice>> notices = new TreeMap<>();
  private final SortedMap<PithId, Instant> unserved = new TreeMap<>();

  /** A version of a paper that withdraws it. */
  public record Notice(int version, Instant date, boolean isUndone) {}

  Withdrawals(Config config) {
    this.folder = new JournalFolder(config.folders().journal());
    this.listed = config.withdrawn();
    if (Files.isRegularFile(file())) {
      try {
        OperatorText.decode(Files.readAllBytes(file()), Paths.shown(file()))
            .lines()
            .map(String::strip)
            .forEach(this::read);
      } catch (IOException e) {
        throw CannotRunException.io("read", file(), e);
      }
    }
  }

  /** With the config's {@code withdrawn}. */
  public synchronized Standing of(Summary paper) {
    List<Notice> own = noticesOf(paper.source().arxivId());
    int version = paper.source().version();
    // A version that is held and later than the notice has undone it, whatever arXiv said last.
    return new Standing(
        own.stream()
            .filter(notice -> !notice.isUndone() && notice.version() >= version)
            .findFirst()
            .map(notice -> new Standing.Withdrawal(notice.version(), notice.date()))
            .orElse(null),
        own.stream().anyMatch(notice -> notice.version() == version),
        unserved.containsKey(paper.id())
            || listed.stream().anyMatch(item -> item.matches(paper.id(), paper.source())));
  }

  public synchronized List<Notice> noticesOf(String arxivId) {
    return notices.getOrDefault(arxivId, List.of());
  }

  /** Replaces all that was known of the paper. */
  public synchronized void put(String arxivId, List<Notice> all) {
    if (all.isEmpty()) {
      notices.remove(arxivId);
    } else {
      notices.put(arxivId, all);
    }
  }

  public synchronized Optional<Instant> unservedSince(PithId id) {
    return Optional.ofNullable(unserved.get(id));
  }

  /** Returns whether that is news. */
  public synchronized boolean markUnserved(PithId id, Instant day) {
    return unserved.putIfAbsent(id, day) == null;
  }

  /** Returns whether that is news. */
  public synchronized boolean markServed(PithId id) {
    return unserved.remove(id) != null;
  }

  /** Forgets the others, so that the file names no paper that was taken down. */
  public synchronized void retain(Predicate<String> papers, Predicate<PithId> records) {
    notices.keySet().removeIf(papers.negate());
    unserved.keySet().removeIf(records.negate());
  }

  public synchronized void save() {
    if (!text().isEmpty() || Files.exists(file())) {
      folder.write(FILE, (HEADER + text()).getBytes(UTF_8));
    }
  }

  /** The arXiv ids that have a notice, undone or not. */
  public synchronized List<String> papers() {
    return List.copyOf(notices.keySet());
  }

  synchronized long fingerprint() {
    return Fingerprint.of(text() + listed);
  }

  /** The same summary, with its standing. */
  Summary marked(Summary paper) {
    Standing standing = of(paper);
    return standing.equals(paper.details().standing())
        ? paper
        : new Summary(
            paper.kind(),
            paper.id(),
            paper.year(),
            paper.source(),
            paper.submittedAt(),
            paper.categories(),
            paper.title(),
            paper.authors(),
            paper.details().with(standing),
            paper.builtAt(),
            paper.size(),
            paper.sha256(),
            paper.contentDigest(),
            paper.keyFingerprint(),
            paper.verdicts(),
            paper.warnings(),
            paper.flaws());
  }

  private void read(String line) {
    Matcher notice = NOTICE.matcher(line);
    Matcher record = UNSERVED.matcher(line);
    if (notice.matches()) {
      Timestamps.parse(notice.group(4))
          .ifPresent(
              date ->
                  notices
                      .computeIfAbsent(notice.group(2), paper -> new ArrayList<>())
                      .add(
                          new Notice(
                              Integer.parseInt(notice.group(3)),
                              date,
                              notice.group(1).equals("undone"))));
    } else if (record.matches()) {
      Timestamps.parse(record.group(2))
          .ifPresent(date -> unserved.put(new PithId(record.group(1)), date));
    }
  }

  private String text() {
    StringBuilder text = new StringBuilder();
    notices.forEach(
        (paper, own) ->
            own.forEach(
                notice ->
                    text.append(
                        (notice.isUndone() ? "undone " : "withdrawn ")
                            + paper
                            + "v"
                            + notice.version()
                            + " "
                            + Timestamps.date(notice.date())
                            + "\n")));
    unserved.forEach(
        (id, day) -> text.append("unserved " + id + " " + Timestamps.date(day) + "\n"));
    return text.toString();
  }

  private Path file() {
    return folder.root().resolve(FILE);
  }
}
