package org.pithmirror.journal;

import java.util.List;
import java.util.Optional;
import org.pithmirror.config.Scope;
import org.pithmirror.io.Index;
import org.pithmirror.io.Scratch;
import org.pithmirror.io.TransferException;
import org.pithmirror.protocol.PithId;

/**
 * A copy of a journal that has something that ours lacks, set beside ours. It is taken into scratch
 * as far as its chain holds.
 */
public final class OtherChain implements AutoCloseable {
  private final Scratch scratch = Scratch.create();
  private final Index index = Index.temporary();
  private final String place;
  private final JournalHead head;
  private final Journal journal;

  private OtherChain(JournalCopy copy, JournalHead head) throws TransferException {
    this.place = copy.toString();
    this.head = head;
    JournalFolder folder = new JournalFolder(scratch.resolve("journal"));
    try {
      new Chain(copy)
          .walk(null, head.sequence(), head, step -> step.files().forEach(folder::write));
    } catch (Chain.BrokenException endsEarly) {
      // What comes before may still mend ours, and isWhole tells.
    } catch (TransferException | RuntimeException e) {
      close();
      throw e;
    }
    this.journal = new Journal(folder, index);
    folder.key(journal.signer()).ifPresent(folder::makeLatest);
    journal.latest().ifPresent(last -> folder.write(JournalHead.FILE, last.head().bytes()));
  }

  /**
   * Empty, at the cost of one request, if ours can prove that head or the operator has set it
   * aside.
   */
  public static Optional<OtherChain> at(JournalCopy copy, JournalHead head, Journal own)
      throws TransferException {
    return (own.has(head) && !own.lacksItsKey()) || new SetAside(own.folder()).has(head)
        ? Optional.empty()
        : Optional.of(new OtherChain(copy, head));
  }

  public Journal journal() {
    return journal;
  }

  public String place() {
    return place;
  }

  /** As the copy names it, even where its chain ends earlier. */
  public JournalHead head() {
    return head;
  }

  public boolean isWhole() {
    return journal.has(head);
  }

  /** How many entries the two have in common. */
  public int sharedWith(Journal own) {
    return (int) journal.links().stream().takeWhile(link -> own.has(link.head())).count();
  }

  /**
   * Whether it has every entry of ours. One that no signature proves, just before a break, may be
   * the rotten one.
   */
  boolean continues(Journal own) {
    boolean lastIsInDoubt =
        !own.fault().isEmpty() && own.latest().filter(last -> !last.proof().holds()).isPresent();
    return sharedWith(own) >= own.length() - (lastIsInDoubt ? 1 : 0);
  }

  /**
   * Whether we wrote its last entry, and so all of them. Whoever controls a site can add entries to
   * it, but cannot sign them.
   *
   * @param keyAtHand a fingerprint, or empty
   */
  boolean isVouchedFor(Journal own, String keyAtHand) {
    Journal.Link last = journal.latest().orElse(null);
    if (last == null) {
      return false;
    }
    if (isNamedBy(own.folder(), last.head())
        || (last.proof().holds() && last.signer().equals(keyAtHand))) {
      return true;
    }
    if (own.signer().isEmpty()) {
      return keyAtHand.isEmpty() || journal.signer().isEmpty();
    }
    Succession keys = new Succession(own.signer());
    journal
        .links()
        .forEach(
            link -> keys.follow(link.sequence(), link.signer(), link.formerSigner(), link.proof()));
    return keys.vouches();
  }

  /** What it took down after the two part, and the scope would publish again. */
  public List<PithId> takedownsBeyond(Journal own, Scope scope) {
    return journal.replay().takenDownAfter(sharedWith(own)).stream()
        .filter(id -> journal.replay().objection(id, scope).isEmpty())
        .toList();
  }

  @Override
  public void close() {
    try (scratch) {
      index.close();
    }
  }

  private static boolean isNamedBy(JournalFolder files, JournalHead entry) {
    return files.has(entry)
        || files.head().equals(Optional.of(entry))
        || files
            .read(JournalHead.entryName(entry.sequence() + 1))
            .flatMap(JournalEntry::parse)
            .filter(next -> entry.sha256().equals(next.previous()))
            .isPresent();
  }
}
