package org.pithmirror.journal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.pithmirror.config.Config;
import org.pithmirror.io.Amounts;
import org.pithmirror.io.DurableFiles;
import org.pithmirror.io.Paths;
import org.pithmirror.io.TransferException;
import org.pithmirror.protocol.Sha256;

/**
 * Brings the journal into line with the copies that this mirror has published, so that no entry is
 * ever lost or written twice.
 */
public final class Recovery {
  /** What a person can choose where the journal cannot tell how to go on. */
  public enum Choice {
    LOCAL,
    PUBLISHED,
    NEW
  }

  private static final String HOW_TO_CHOOSE =
      "`checkpoint --journal local` goes on from the entries here that hold";

  private final Journal journal;
  private final JournalFolder folder;
  private final Config config;
  private final @Nullable OperatorKey keyAtHand;
  private final Consumer<String> tell;
  private final List<String> obstacles = new ArrayList<>();
  private final Map<String, JournalHead> published = new LinkedHashMap<>();
  private boolean allAnswered = true;

  /** A site that fails, unlike one that is not there yet, may have a journal. */
  private boolean mayBePublished;

  /** It tells of all that it changes, in sentences. */
  public Recovery(
      Journal journal, Config config, @Nullable OperatorKey keyAtHand, Consumer<String> tell) {
    this.journal = journal;
    this.folder = journal.folder();
    this.config = config;
    this.keyAtHand = keyAtHand;
    this.tell = tell;
  }

  /** Holds a published chain that differs from ours, until a person has chosen. */
  public static JournalFolder disputed(JournalFolder journal) {
    return new JournalFolder(journal.root().resolve("other"));
  }

  /**
   * Returns why nothing may be signed, in sentences that name the way on; empty if the journal can
   * go on.
   */
  public Optional<String> run(List<JournalCopy> copies, @Nullable Choice choice) {
    journal.recheck();
    if (choice == Choice.NEW) {
      setOwnAside();
    }
    for (JournalCopy copy : Stream.concat(Stream.of(disputed(folder)), copies.stream()).toList()) {
      try {
        compare(copy, choice);
      } catch (TransferException e) {
        allAnswered = false;
        mayBePublished |= e.wasAnswered();
        if (journal.length() == 0 || !journal.fault().isEmpty()) {
          tell.accept("The journal at " + copy + " cannot be read: " + e.reason() + ".");
        }
      }
    }
    if (obstacles.isEmpty()) {
      clearDispute();
    }
    mendKeys(copies);
    if (folder.length() > journal.length() && (choice != null || isUnpublishedDamage())) {
      trim();
    }
    published.forEach(
        (place, head) -> {
          if (!journal.has(head) && !new SetAside(folder).has(head)) {
            obstacles.add(
                "The journal at "
                    + place
                    + " goes up to entry "
                    + head.sequence()
                    + ", but cannot be read that far, and neither can ours. Restore "
                    + folder
                    + " from a backup. Failing that, "
                    + HOW_TO_CHOOSE
                    + ".");
          }
        });
    if (!journal.fault().isEmpty()) {
      obstacles.add(
          "In "
              + folder
              + ", "
              + journal.fault()
              + (allAnswered
                  ? ", and no published copy can replace it. Restore the folder from a backup"
                  : ". Run `update` when the published site can be read")
              + ". Failing that, "
              + (folder.length() > journal.length()
                  ? HOW_TO_CHOOSE
                  : "`checkpoint --journal new` starts a new journal")
              + ".");
    }
    if (folder.length() == 0 && mayBePublished && choice == null) {
      obstacles.add(
          "There is no journal in "
              + folder
              + ", and the site may have one. Run `update` when the site can be read. If it has"
              + " none, `checkpoint --journal new` starts one.");
    }
    return obstacles.stream().findFirst();
  }

  /**
   * Takes the entries of a copy that is on offer, such as a deposit's, if it continues ours.
   *
   * @param asOurs whether to take it whoever signed it, where no key has signed ours
   * @return whether ours now has its head
   */
  public boolean restore(JournalCopy copy, boolean asOurs) throws TransferException {
    JournalHead head = copy.head().orElse(null);
    try (OtherChain other = head == null ? null : OtherChain.at(copy, head, journal).orElse(null)) {
      boolean isNew = folder.length() == 0;
      if (other != null
          && other.isWhole()
          && other.continues(journal)
          && ((asOurs && journal.signer().isEmpty() && journal.fault().isEmpty())
              || (isNew
                  ? isSignedByKeyAtHand(other)
                  : other.isVouchedFor(journal, fingerprint())
                      && (journal.length() > 0
                          || folder.head().equals(Optional.of(other.head())))))) {
        adopt(other);
      }
    }
    return head != null && journal.has(head);
  }

  private boolean isSignedByKeyAtHand(OtherChain other) {
    return keyAtHand != null
        && other.journal().signer().equals(fingerprint())
        && other.isVouchedFor(journal, fingerprint());
  }

  private void compare(JournalCopy copy, @Nullable Choice choice) throws TransferException {
    JournalHead head = copy.head().orElse(null);
    if (head == null) {
      return;
    }
    try (OtherChain other = OtherChain.at(copy, head, journal).orElse(null)) {
      published.put(copy.toString(), head);
      if (other == null) {
        return;
      }
      boolean hasMore = other.journal().length() > other.sharedWith(journal);
      if (choice != Choice.NEW
          && hasMore
          && other.continues(journal)
          && (choice == Choice.PUBLISHED || other.isVouchedFor(journal, fingerprint()))) {
        adopt(other);
      } else if (choice == Choice.PUBLISHED && hasMore) {
        setOwnAside();
        adopt(other);
      } else if ((choice == Choice.LOCAL && !journal.has(head)) || choice == Choice.NEW) {
        noteTakedowns(other);
        tell.accept(
            "The journal of "
                + other.place()
                + " is kept in "
                + Paths.shown(new SetAside(folder).add(other.journal().folder(), head))
                + ".");
      } else if (hasMore) {
        dispute(other);
      }
    }
  }

  /**
   * Entries go in order and the head last, so a run that dies leaves a chain that the next one
   * continues.
   */
  private void adopt(OtherChain other) {
    noteTakedowns(other);
    JournalFolder copy = other.journal().folder();
    List<String> names = new ArrayList<>(copy.chainFiles());
    names.sort(
        Comparator.comparingInt(JournalFolder::sequenceOf)
            .thenComparing(name -> name.endsWith(".json")));
    names.removeAll(List.of(JournalHead.FILE, OperatorKey.FILE));
    int had = folder.length();
    names.forEach(name -> replace(name, copy.read(name).orElseThrow()));
    JournalHead last = other.journal().latest().orElseThrow().head();
    if (folder.head().filter(head -> head.sequence() > last.sequence()).isEmpty()) {
      folder.write(JournalHead.FILE, last.bytes());
    }
    journal.recheck();
    folder.key(journal.signer()).ifPresent(folder::makeLatest);
    if (last.sequence() > had) {
      tell.accept(
          "The journal of "
              + other.place()
              + ", up to entry "
              + last.sequence()
              + ", is now in "
              + folder
              + ".");
    } else if (journal.has(last)) {
      tell.accept("The journal in " + folder + " has been repaired from " + other.place() + ".");
    }
  }

  private void dispute(OtherChain other) {
    noteTakedowns(other);
    JournalFolder kept = disputed(folder);
    JournalFolder copy = other.journal().folder();
    int shared = other.sharedWith(journal);
    if (kept.head().filter(head -> !other.journal().has(head)).isPresent()) {
      // A third chain, or an older copy of the second. Choosing meets it again.
      return;
    }
    copy.chainFiles().forEach(name -> kept.write(name, copy.read(name).orElseThrow()));
    obstacles.add(
        (shared == journal.length()
                ? "The published journal has entries after "
                    + shared
                    + " that this mirror's key does not vouch for"
                : "The published journal and the one in "
                    + folder
                    + " differ from entry "
                    + (shared + 1)
                    + " on")
            + ". Both are kept, the published one in "
            + kept
            + ", and nothing is signed until you choose. `checkpoint --journal published` goes on"
            + " from the published one, which peers have seen; "
            + HOW_TO_CHOOSE
            + ".");
  }

  private void clearDispute() {
    JournalFolder kept = disputed(folder);
    if (kept.head()
        .filter(head -> journal.has(head) || new SetAside(folder).has(head))
        .isPresent()) {
      Uncheck.run(() -> Paths.deleteTree(kept.root()));
    }
  }

  private void noteTakedowns(OtherChain other) {
    TakenDown list = new TakenDown(folder);
    int added = list.add(other.takedownsBeyond(journal, config.scope()));
    if (added > 0) {
      tell.accept(
          "The journal of "
              + other.place()
              + " took down "
              + Amounts.count(added, "record")
              + " that `exclude` does not list. "
              + Paths.shown(list.file())
              + " now keeps "
              + (added == 1 ? "it" : "them")
              + " down.");
    }
  }

  private void mendKeys(List<JournalCopy> copies) {
    List<String> missing =
        journal.links().stream()
            .filter(link -> link.proof() == Chain.Proof.KEY_MISSING)
            .map(Journal.Link::signer)
            .distinct()
            .toList();
    for (String fingerprint : missing) {
      Stream.concat(
              Stream.ofNullable(keyAtHand),
              copies.stream().flatMap(copy -> publishedKey(copy, fingerprint).stream()))
          .filter(key -> key.fingerprint().equals(fingerprint))
          .findFirst()
          .ifPresent(
              key -> {
                folder.keep(key);
                tell.accept(
                    "The public key "
                        + fingerprint
                        + " was missing from "
                        + folder
                        + ", and is back.");
              });
    }
    if (!missing.isEmpty()) {
      journal.recheck();
      // With their key, the signatures can be checked, and may need repair in their turn.
      if (folder.length() > journal.length()) {
        copies.forEach(this::restoreIfPossible);
      }
    }
  }

  private void restoreIfPossible(JournalCopy copy) {
    try {
      compare(copy, null);
    } catch (TransferException unreachable) {
      allAnswered = false;
    }
  }

  private static Optional<OperatorKey> publishedKey(JournalCopy copy, String fingerprint) {
    try {
      return copy.key(fingerprint);
    } catch (TransferException reportedAsTheFault) {
      return Optional.empty();
    }
  }

  /**
   * Where no copy has a journal, one may be published all the same, so only the last entry is given
   * up.
   */
  private boolean isUnpublishedDamage() {
    return allAnswered
        && obstacles.isEmpty()
        && published.values().stream().allMatch(journal::has)
        && (!published.isEmpty() || folder.length() == journal.length() + 1);
  }

  /** The next checkpoint records again all that these entries did. */
  private void trim() {
    int last = journal.length();
    tell.accept(
        "In "
            + folder
            + ", "
            + journal.fault()
            + ". No published copy has it, so it and all after it are now in "
            + Paths.shown(config.folders().quarantine())
            + ".");
    folder.chainFiles().stream()
        .filter(name -> JournalFolder.sequenceOf(name) > last)
        .forEach(this::quarantine);
    journal
        .latest()
        .ifPresentOrElse(
            link -> folder.write(JournalHead.FILE, link.head().bytes()),
            () -> DurableFiles.delete(folder.root().resolve(JournalHead.FILE)));
    journal.recheck();
  }

  private void setOwnAside() {
    if (folder.length() > 0) {
      JournalHead head =
          journal
              .latest()
              .map(Journal.Link::head)
              .orElse(new JournalHead(1, Sha256.of(new byte[0])));
      tell.accept(
          "The journal that was in "
              + folder
              + " is kept in "
              + Paths.shown(new SetAside(folder).add(folder, head))
              + ".");
      folder.chainFiles().stream()
          .sorted(Comparator.reverseOrder())
          .forEach(name -> DurableFiles.delete(folder.root().resolve(name)));
      journal.recheck();
    }
  }

  private void replace(String name, byte[] bytes) {
    if (folder.read(name).filter(present -> !Arrays.equals(present, bytes)).isPresent()) {
      tell.accept(
          Paths.shown(folder.root().resolve(name))
              + " was damaged, and is now in "
              + Paths.shown(config.folders().quarantine())
              + ".");
      quarantine(name);
    }
    folder.write(name, bytes);
  }

  private void quarantine(String name) {
    DurableFiles.copyInto(config.folders().quarantine(), folder.root().resolve(name));
    DurableFiles.delete(folder.root().resolve(name));
  }

  private String fingerprint() {
    return keyAtHand == null ? "" : keyAtHand.fingerprint();
  }
}
