package org.pithmirror.update;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.pithmirror.io.Paths;
import org.pithmirror.journal.JournalFolder;
import org.pithmirror.journal.JournalHead;
import org.pithmirror.json.JsonException;
import org.pithmirror.json.JsonObject;
import org.pithmirror.json.JsonReader;
import org.pithmirror.json.JsonWriter;
import org.pithmirror.source.Mirror;
import org.pithmirror.source.RemoteJournal;
import org.pithmirror.source.TransferException;

/**
 * Remembers the latest journal entry seen at each peer, beside our own journal, and notices when a
 * peer goes back on it.
 */
final class PeerWatch {
  static final String FILE = "peers.json";

  private final JournalFolder folder;
  private final SortedMap<String, JournalHead> seen = new TreeMap<>();

  PeerWatch(JournalFolder folder, Consumer<String> warn) {
    this.folder = folder;
    try {
      for (JsonObject peer :
          JsonReader.readObject(folder.read(FILE).orElse("{}".getBytes(UTF_8))).objects("peers")) {
        JournalHead.parse(JsonWriter.compact(peer))
            .ifPresent(head -> seen.put(peer.text("url"), head));
      }
    } catch (JsonException e) {
      warn.accept(
          Paths.shown(folder.root().resolve(FILE))
              + ": "
              + e.reason()
              + ". The peers' journals are taken as they are now.");
    }
  }

  /**
   * An entry that a peer has gone back on stays remembered, so the alarm repeats until the operator
   * deletes it.
   */
  void check(Mirror peer, SourceLog log) throws TransferException {
    RemoteJournal journal = new RemoteJournal(peer);
    JournalHead known = seen.get(peer.location().toString());
    JournalHead head = journal.head().orElse(null);
    String advice =
        ". If its operator can explain that, delete its line from "
            + Paths.shown(folder.root().resolve(FILE));
    if (known != null && (head == null || head.sequence() < known.sequence())) {
      log.problem(
          peer.location(),
          "journal_rolled_back",
          "its journal had reached entry "
              + known.sequence()
              + ", and now "
              + (head == null ? "it has none" : "ends at " + head.sequence())
              + advice);
    } else if (head != null) {
      JournalHead past = journal.backTo(head, (known == null ? head : known).sequence());
      if (known != null && !past.equals(known)) {
        log.problem(
            peer.location(),
            "journal_rewritten",
            "entry "
                + known.sequence()
                + " of its journal is not the one that was seen, "
                + known.sha256()
                + advice);
      } else if (!head.equals(known)) {
        seen.put(peer.location().toString(), head);
        save();
      }
    }
  }

  private void save() {
    folder.write(
        FILE,
        seen.entrySet().stream()
            .map(
                peer ->
                    JsonWriter.text(
                        JsonObject.builder()
                            .put("url", peer.getKey())
                            .put("sequence", peer.getValue().sequence())
                            .put("sha256", peer.getValue().sha256().hex())
                            .build()))
            .collect(Collectors.joining(",\n", "{\"peers\":[\n", "\n]}\n"))
            .getBytes(UTF_8));
  }
}
