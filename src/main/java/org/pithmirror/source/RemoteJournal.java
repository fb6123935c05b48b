package org.pithmirror.source;

import java.util.Optional;
import org.pithmirror.format.Layout;
import org.pithmirror.journal.JournalEntry;
import org.pithmirror.journal.JournalHead;
import org.pithmirror.protocol.Sha256;

/** The journal that another mirror, or our own site, publishes. */
public record RemoteJournal(Mirror mirror) {
  /** Empty where the mirror has none. Hosts say so with 404, with 403, or with a page. */
  public Optional<JournalHead> head() throws TransferException {
    Optional<byte[]> bytes = read(JournalHead.FILE);
    if (bytes.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        JournalHead.parse(bytes.get())
            .orElseThrow(
                () ->
                    new TransferException("the journal's " + JournalHead.FILE + " is malformed")));
  }

  /** The entry with that number and digest. */
  public JournalEntry entry(JournalHead link) throws TransferException {
    return read(JournalHead.entryName(link.sequence()))
        .filter(bytes -> Sha256.of(bytes).equals(link.sha256()))
        .flatMap(JournalEntry::parse)
        .filter(entry -> entry.sequence() == link.sequence())
        .orElseThrow(
            () ->
                new TransferException(
                    "entry "
                        + link.sequence()
                        + " of the journal is missing, or is not the one that the chain names"));
  }

  /** Follows the chain back from the head to the entry with that number. */
  public JournalHead backTo(JournalHead head, int sequence) throws TransferException {
    JournalHead link = head;
    for (JournalEntry entry = entry(link); link.sequence() > sequence; entry = entry(link)) {
      Sha256 previous = entry.previous();
      if (previous == null) {
        throw new TransferException(
            "entry " + link.sequence() + " of the journal names none before it");
      }
      link = new JournalHead(link.sequence() - 1, previous);
    }
    return link;
  }

  public Optional<byte[]> read(String name) throws TransferException {
    Response response = mirror.read(Layout.JOURNAL + name, JournalEntry.MAX_BYTES);
    boolean isPage = response.isOk() && !name.endsWith(".sig") && response.isHtml();
    return response.isMissing() || response.isForbidden() || isPage
        ? Optional.empty()
        : Optional.of(response.okBody());
  }
}
