package org.pithmirror.journal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.Paths;

/**
 * The chains that the operator has chosen not to go on from. They are kept beside the journal for
 * good.
 */
record SetAside(JournalFolder journal) {
  Path root() {
    return journal.root().resolve("set-aside");
  }

  /** Returns where it now lies. */
  Path add(JournalFolder chain, JournalHead head) {
    JournalFolder kept =
        new JournalFolder(
            root().resolve(head.sequence() + "-" + head.sha256().hex().substring(0, 16)));
    chain
        .chainFiles()
        .forEach(name -> chain.read(name).ifPresent(bytes -> kept.write(name, bytes)));
    kept.write(JournalHead.FILE, head.bytes());
    return kept.root();
  }

  boolean has(JournalHead entry) {
    try {
      return Files.isDirectory(root())
          && Paths.list(root()).stream()
              .map(JournalFolder::new)
              .anyMatch(chain -> chain.has(entry) || chain.head().equals(Optional.of(entry)));
    } catch (IOException e) {
      throw CannotRunException.io("read", root(), e);
    }
  }
}
