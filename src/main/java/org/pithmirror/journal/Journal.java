package org.pithmirror.journal;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.Index;
import org.pithmirror.io.Paths;
import org.pithmirror.io.Row;
import org.pithmirror.io.Stored;
import org.pithmirror.io.TransferException;
import org.pithmirror.protocol.PithId;
import org.pithmirror.protocol.Sha256;

/**
 * The entries of a journal folder, up to the first bad one. They are cached in the index, so a run
 * reads only new or changed files.
 */
public final class Journal {
  /**
   * An entry without its changes.
   *
   * @param date as the entry has it, unless a later one has corrected that
   * @param stamp of the sizes and times of its files, to notice a change without reading them
   */
  public record Link(
      int sequence,
      Sha256 sha256,
      Instant date,
      Sha256 inventory,
      long count,
      int added,
      int updated,
      int removed,
      String signer,
      String formerSigner,
      Chain.Proof proof,
      boolean continues,
      long stamp) {
    public JournalHead head() {
      return new JournalHead(sequence, sha256);
    }

    Link dated(Instant day) {
      return new Link(
          sequence,
          sha256,
          day,
          inventory,
          count,
          added,
          updated,
          removed,
          signer,
          formerSigner,
          proof,
          continues,
          stamp);
    }
  }

  private final JournalFolder folder;
  private final Index index;
  private final Replay replay;
  private String fault = "";

  public Journal(JournalFolder folder, Index index) {
    this.folder = folder;
    this.index = index;
    this.replay = new Replay(index);

    readAgainUnless(link -> true);
  }

  public JournalFolder folder() {
    return folder;
  }

  public Replay replay() {
    return replay;
  }

  /** Why the chain ends early or cannot be proven, as a clause; empty if it is whole. */
  public String fault() {
    return fault;
  }

  /** The oldest first. */
  public List<Link> links() {
    return index.list("SELECT date, link FROM entry ORDER BY sequence", Journal::link);
  }

  public Optional<Link> link(int sequence) {
    return index.find("SELECT date, link FROM entry WHERE sequence = ?", Journal::link, sequence);
  }

  /** The number of good entries. */
  public int length() {
    return (int) index.number("SELECT max(sequence) FROM entry");
  }

  public Optional<Link> latest() {
    return link(length());
  }

  /** The fingerprint of the key that signed last, and so must sign next; empty if none ever has. */
  public String signer() {
    return lastSigned().map(Link::signer).orElse("");
  }

  /** Whether the public key for the last signature is missing. */
  public boolean lacksItsKey() {
    return lastSigned().filter(link -> link.proof() == Chain.Proof.KEY_MISSING).isPresent();
  }

  public boolean has(JournalHead entry) {
    return link(entry.sequence()).filter(link -> link.head().equals(entry)).isPresent();
  }

  /** Whether the entry is in this chain, or in one that the operator has set aside. */
  boolean accountsFor(JournalHead entry) {
    return has(entry) || new SetAside(folder).has(entry);
  }

  /**
   * The time at which to record what a run sees: the clock's, unless the last entry is later. A
   * clock that has jumped back then leaves no early date behind.
   */
  public Instant notBeforeLastEntry(Instant clock) {
    return latest().map(Link::date).filter(clock::isBefore).orElse(clock);
  }

  /** The bytes of an entry of the chain, checked again. */
  public byte[] bytes(Link link) {
    String name = JournalHead.entryName(link.sequence());
    return folder
        .read(name)
        .filter(bytes -> Sha256.of(bytes).equals(link.sha256()))
        .orElseThrow(
            () ->
                new CannotRunException(
                    Paths.shown(folder.root().resolve(name))
                        + ": the file changed after it was checked. Run `update` to repair it."));
  }

  public JournalEntry entry(Link link) {
    return JournalEntry.parse(bytes(link)).orElseThrow();
  }

  /** When the journal last saw a file of each ID come or change, for those that it lists. */
  public Map<PithId, Instant> changedAt(List<PithId> ids) {
    return index
        .list(
            """
            SELECT value, date FROM json_each(?) CROSS JOIN entry
            ON sequence = (SELECT max(sequence) FROM journaled WHERE id = value AND NOT gone)
            """,
            row -> Map.entry(new PithId(row.text(1)), Instant.ofEpochSecond(row.number(2))),
            Index.array(ids, PithId::text))
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  /** Reads every entry again, whatever the files' stamps say. */
  public void recheck() {
    readAgainUnless(link -> folder.has(link.head()));
  }

  /** Reads the entries that were added to the folder. */
  public void catchUp() {
    try {
      new Chain(folder)
          .walk(
              latest().map(link -> new Chain.End(link.head(), link.date())).orElse(null),
              folder.length(),
              folder.head().orElse(null),
              this::add);
      fault =
          lacksItsKey()
              ? "the public key that signed entry "
                  + lastSigned().orElseThrow().sequence()
                  + " is missing or damaged"
              : "";
    } catch (Chain.BrokenException e) {
      fault = e.reason();
    } catch (TransferException e) {
      fault = e.reason();
    }
  }

  private void readAgainUnless(Predicate<Link> isAsItWas) {
    List<Link> links = links();
    if (links.stream()
            .anyMatch(
                link -> link.stamp() != folder.stamp(link.sequence()) || !isAsItWas.test(link))
        || keysHaveChanged(links)) {
      replay.clear();
      index.update("DELETE FROM entry");
    }
    catchUp();
  }

  private boolean keysHaveChanged(List<Link> links) {
    Map<String, Boolean> wasProven = new HashMap<>();
    links.stream()
        .filter(link -> !link.signer().isEmpty())
        .forEach(link -> wasProven.merge(link.signer(), link.proof().holds(), Boolean::logicalAnd));
    return wasProven.entrySet().stream()
        .anyMatch(key -> folder.key(key.getKey()).isPresent() != key.getValue());
  }

  private Optional<Link> lastSigned() {
    return IntStream.iterate(length(), sequence -> sequence > 0, sequence -> sequence - 1)
        .mapToObj(sequence -> link(sequence).orElseThrow())
        .filter(link -> !link.signer().isEmpty())
        .findFirst();
  }

  private void add(Chain.Step step) {
    JournalEntry entry = step.entry();
    replay.apply(entry);
    if (entry.correctsDate()) {
      index.update("UPDATE entry SET date = ?1 WHERE date > ?1", entry.date().getEpochSecond());
    }
    index.update(
        "INSERT INTO entry VALUES (?, ?, ?)",
        entry.sequence(),
        entry.date().getEpochSecond(),
        Stored.of(
            new Link(
                entry.sequence(),
                step.head().sha256(),
                entry.date(),
                entry.inventory(),
                entry.count(),
                count(entry, FileChange.Action.ADDED),
                count(entry, FileChange.Action.UPDATED),
                count(entry, FileChange.Action.REMOVED),
                entry.signer(),
                entry.formerSigner(),
                step.proof(),
                entry.continues(),
                folder.stamp(entry.sequence()))));
  }

  private static int count(JournalEntry entry, FileChange.Action action) {
    return (int) entry.changes().stream().filter(change -> change.action() == action).count();
  }

  private static Link link(Row row) {
    return Stored.read(row.bytes(2), Link.class).dated(Instant.ofEpochSecond(row.number(1)));
  }
}
