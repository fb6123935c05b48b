package org.pithmirror.update;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.pithmirror.io.Paths;
import org.pithmirror.io.Stored;
import org.pithmirror.io.TransferException;
import org.pithmirror.journal.Chain;
import org.pithmirror.journal.JournalFolder;
import org.pithmirror.journal.JournalHead;
import org.pithmirror.journal.Succession;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Problem;
import org.pithmirror.protocol.Sha256;
import org.pithmirror.source.Source;

/**
 * Remembers the latest journal entry seen at each peer, and its key, and notices when a peer goes
 * back on either.
 */
final class PeerWatch {
  private static final String FILE = "peers.json";

  private final JournalFolder folder;
  private final SortedMap<String, Seen> seen = new TreeMap<>();

  /**
   * @param key the fingerprint that signed the entry, or empty
   */
  private record Seen(String url, int sequence, Sha256 sha256, String key) {
    Seen {
      requireNonNull(new JournalHead(sequence, sha256));
    }

    JournalHead head() {
      return new JournalHead(sequence, sha256);
    }
  }

  private record Peers(List<Seen> peers) {}

  PeerWatch(JournalFolder folder, Consumer<String> warn) {
    this.folder = folder;
    folder
        .read(FILE)
        .ifPresent(
            bytes ->
                Stored.parse(bytes, Peers.class)
                    .ifPresentOrElse(
                        all -> all.peers().forEach(peer -> seen.put(peer.url(), peer)),
                        () ->
                            warn.accept(
                                file()
                                    + " is damaged. The peers' journals are taken as they are"
                                    + " now.")));
  }

  /**
   * An entry that a peer has gone back on stays remembered, so the alarm repeats until the operator
   * deletes it.
   */
  void check(Source peer) {
    Seen known = seen.get(peer.toString());
    try {
      JournalHead head = peer.journal().head().orElse(null);
      if (known != null && (head == null || head.sequence() < known.sequence())) {
        alarm(
            peer,
            Code.JOURNAL_ROLLED_BACK,
            "its journal had reached entry "
                + known.sequence()
                + ", and now "
                + (head == null ? "it has none" : "ends at " + head.sequence()));
      } else if (head != null && (known == null || !known.head().equals(head))) {
        follow(peer, known, head);
      }
    } catch (TransferException e) {
      peer.note(new Problem(Code.JOURNAL_BROKEN, e.reason()));
    } catch (Chain.BrokenException e) {
      peer.note(new Problem(Code.JOURNAL_BROKEN, "in its journal, " + e.reason()));
    }
  }

  private void follow(Source peer, @Nullable Seen known, JournalHead head)
      throws TransferException, Chain.BrokenException {
    Chain chain = new Chain(peer.journal());
    if (known != null && !chain.step(known.sequence(), null).head().equals(known.head())) {
      alarm(
          peer,
          Code.JOURNAL_REWRITTEN,
          "entry "
              + known.sequence()
              + " of its journal is not the one that was seen, "
              + known.sha256());
      return;
    }
    Succession keys = new Succession(known == null ? "" : known.key());
    if (known != null) {
      chain.walk(known.head(), head.sequence(), head, keys::follow);
    }
    if (keys.trusted().isEmpty()) {
      Chain.Step last = chain.step(head.sequence(), head);
      save(
          new Seen(
              peer.toString(),
              head.sequence(),
              head.sha256(),
              last.proof().holds() ? last.entry().signer() : ""));
    } else if (keys.vouches()) {
      save(new Seen(peer.toString(), head.sequence(), head.sha256(), keys.trusted()));
    } else {
      alarm(
          peer,
          Code.KEY_CHANGED,
          "its journal is no longer signed by the key "
              + keys.trusted()
              + ", and that key signed no handover");
    }
  }

  private void alarm(Source peer, Code code, String message) {
    peer.note(
        new Problem(
            code, message + ". If its operator can explain that, delete its line from " + file()));
  }

  private void save(Seen peer) {
    seen.put(peer.url(), peer);
    folder.write(
        FILE,
        seen.values().stream()
            .map(one -> new String(Stored.of(one), UTF_8))
            .collect(Collectors.joining(",\n", "{\"peers\":[\n", "\n]}\n"))
            .getBytes(UTF_8));
  }

  private String file() {
    return Paths.shown(folder.root().resolve(FILE));
  }
}
