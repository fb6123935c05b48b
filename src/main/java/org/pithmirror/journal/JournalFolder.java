package org.pithmirror.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.DurableFiles;
import org.pithmirror.io.FileStamp;
import org.pithmirror.io.Fingerprint;
import org.pithmirror.io.Paths;
import org.pithmirror.protocol.Sha256;

/** The journal's files, under the names that the site publishes. */
public record JournalFolder(Path root) {
  private static final Pattern ENTRY = Pattern.compile("\\d{6}\\.json");

  /** The greatest number of an entry that is here or that the head names; 0 for no journal. */
  public int length() {
    try {
      int last = head().map(JournalHead::sequence).orElse(0);
      for (Path file : Files.isDirectory(root) ? Paths.listUnsorted(root) : List.<Path>of()) {
        String name = String.valueOf(file.getFileName());
        last =
            ENTRY.matcher(name).matches() ? Math.max(last, Integer.parseInt(name, 0, 6, 10)) : last;
      }
      return last;
    } catch (IOException e) {
      throw CannotRunException.io("read", root, e);
    }
  }

  public Optional<JournalHead> head() {
    return read(JournalHead.FILE).flatMap(JournalHead::parse);
  }

  public Optional<byte[]> read(String name) {
    return Paths.readRegular(root.resolve(name), JournalEntry.MAX_BYTES);
  }

  /** Changes whenever that entry's file or signature does. */
  public long stamp(int sequence) {
    return Fingerprint.mix(
        FileStamp.fingerprintOf(root.resolve(JournalHead.entryName(sequence))),
        FileStamp.fingerprintOf(root.resolve(JournalHead.signatureName(sequence))));
  }

  /**
   * True also where there is nothing to check: an entry that is unsigned, or signed by a key that
   * has since been replaced.
   */
  public boolean signatureHolds(JournalEntry entry, byte[] bytes, byte[] signature) {
    return entry.signer().isEmpty()
        || read(OperatorKey.FILE)
            .flatMap(pem -> OperatorKey.parse(new String(pem, UTF_8)))
            .filter(key -> key.fingerprint().equals(entry.signer()))
            .map(key -> key.signed(bytes, signature))
            .orElse(true);
  }

  public void write(String name, byte[] bytes) {
    DurableFiles.write(root.resolve(name), bytes);
  }

  /**
   * The entry comes after its signature and before the head, so a run that dies leaves a whole
   * chain.
   */
  public JournalHead append(JournalEntry entry, OperatorKey.@Nullable Signer signer) {
    byte[] bytes = entry.bytes();
    if (signer != null) {
      write(OperatorKey.FILE, signer.key().pem());
      write(JournalHead.signatureName(entry.sequence()), signer.sign(bytes));
    }
    write(JournalHead.entryName(entry.sequence()), bytes);
    JournalHead head = new JournalHead(entry.sequence(), Sha256.of(bytes));
    write(JournalHead.FILE, head.bytes());
    return head;
  }
}
