package org.pithmirror.update;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.pithmirror.io.DurableFiles;
import org.pithmirror.journal.Journal;
import org.pithmirror.journal.JournalEntry;
import org.pithmirror.journal.JournalFolder;
import org.pithmirror.journal.JournalHead;
import org.pithmirror.protocol.Sha256;
import org.pithmirror.source.Mirror;
import org.pithmirror.source.RemoteJournal;
import org.pithmirror.source.TransferException;
import org.pithmirror.store.Store;

/**
 * Mends the journal's folder from the copies that this mirror has published. A copy is taken only
 * if the rest of the chain names its digest.
 */
final class JournalRepair {
  private final JournalFolder folder;
  private final Path quarantine;
  private final List<RemoteJournal> copies;
  private final List<String> repaired = new ArrayList<>();

  private JournalRepair(JournalFolder folder, Path quarantine, List<Mirror> ownSites) {
    this.folder = folder;
    this.quarantine = quarantine;
    this.copies = ownSites.stream().map(RemoteJournal::new).toList();
  }

  /**
   * Returns the names of the files that it wrote. A journal that is wholly gone is not brought
   * back: that may have been meant.
   */
  static List<String> run(Store store, List<Mirror> ownSites) {
    Journal journal = store.journal();
    journal.recheck();
    JournalRepair repair =
        new JournalRepair(journal.folder(), store.config().folders().quarantine(), ownSites);
    if (!journal.fault().isEmpty()) {
      repair.entries();
      journal.recheck();
    }

    return repair.repaired;
  }

  /** From the head down, since each entry vouches for the one before it. */
  private void entries() {
    int last = folder.length();
    Optional<byte[]> own = folder.read(JournalHead.entryName(last));
    Optional<Sha256> named =
        folder.head().filter(head -> head.sequence() == last).map(JournalHead::sha256);
    // Where a site has the same last entry, it is the head that has rotted.
    boolean headIsWrong =
        own.isPresent()
            && !own.map(Sha256::of).equals(named)
            && published(
                    JournalHead.entryName(last),
                    bytes -> named.equals(Optional.of(Sha256.of(bytes))))
                .isEmpty()
            && published(JournalHead.entryName(last), bytes -> Arrays.equals(bytes, own.get()))
                .isPresent();
    Sha256 expected =
        (headIsWrong ? own.map(Sha256::of) : named.or(() -> own.map(Sha256::of))).orElse(null);
    if (headIsWrong && expected != null) {
      replace(JournalHead.FILE, new JournalHead(last, expected).bytes());
    }
    for (int sequence = last; sequence > 0 && expected != null; sequence--) {
      Sha256 digest = expected;
      byte[] bytes =
          mend(JournalHead.entryName(sequence), found -> Sha256.of(found).equals(digest))
              .orElse(new byte[0]);
      JournalEntry entry = JournalEntry.parse(bytes).orElse(null);
      if (entry != null && !entry.signer().isEmpty()) {
        mend(
            JournalHead.signatureName(sequence),
            signature -> folder.signatureHolds(entry, bytes, signature));
      }
      expected = entry == null ? null : entry.previous();
    }
  }

  private Optional<byte[]> mend(String name, Predicate<byte[]> isRight) {
    return folder
        .read(name)
        .filter(isRight)
        .or(
            () -> {
              Optional<byte[]> copy = published(name, isRight);
              copy.ifPresent(bytes -> replace(name, bytes));
              return copy;
            });
  }

  private Optional<byte[]> published(String name, Predicate<byte[]> isRight) {
    for (RemoteJournal copy : copies) {
      try {
        Optional<byte[]> bytes = copy.read(name).filter(isRight);
        if (bytes.isPresent()) {
          return bytes;
        }
      } catch (TransferException unreachable) {
        // The journal's fault then stands, and is reported.
      }
    }
    return Optional.empty();
  }

  private void replace(String name, byte[] bytes) {
    if (Files.isRegularFile(folder.root().resolve(name))) {
      DurableFiles.copyInto(quarantine, folder.root().resolve(name));
    }
    folder.write(name, bytes);
    repaired.add(name);
  }
}
