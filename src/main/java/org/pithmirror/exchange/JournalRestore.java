package org.pithmirror.exchange;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.DurableFiles;
import org.pithmirror.io.Index;
import org.pithmirror.io.Paths;
import org.pithmirror.journal.Journal;
import org.pithmirror.journal.JournalFolder;
import org.pithmirror.store.Result;

/** Gives a mirror without a journal that of a deposit, unless it is damaged. */
record JournalRestore(Path journal, Consumer<String> notices) {
  void checkAndRestore(Deposit deposit, Consumer<Result> results) {
    try {
      Path copy = Files.createTempDirectory("pith-mirror-journal-");
      try {
        deposit.check(copy, results);
        restore(new JournalFolder(copy), deposit.journalIsDamaged());
      } finally {
        Paths.deleteTree(copy);
      }
    } catch (IOException e) {
      throw CannotRunException.io("restore", journal, e);
    }
  }

  private void restore(JournalFolder copy, boolean damaged) throws IOException {
    int entries = copy.length();
    if (entries == 0) {
      return;
    }
    if (new JournalFolder(journal).length() > 0) {
      notices.accept(
          "The folder "
              + Paths.shown(journal)
              + " holds a journal already, so the deposit's was not taken.");
    } else if (damaged || !isOneChain(copy)) {
      notices.accept("The deposit's journal is damaged, so it was not taken.");
    } else {
      // The head goes first, so that a copy that is cut short shows as a broken journal.
      List<Path> files = new ArrayList<>(Paths.list(copy.root()));
      Collections.reverse(files);
      for (Path file : files) {
        DurableFiles.writeContent(journal.resolve(file.getFileName()), Files.readAllBytes(file));
      }
      DurableFiles.syncFolder(journal);
      notices.accept(
          "The deposit's journal, up to entry "
              + entries
              + ", is now in the folder "
              + Paths.shown(journal)
              + ". To start one of your own, delete that folder.");
    }
  }

  private static boolean isOneChain(JournalFolder folder) {
    try (Index index = Index.temporary()) {
      return new Journal(folder, index).fault().isEmpty();
    }
  }
}
