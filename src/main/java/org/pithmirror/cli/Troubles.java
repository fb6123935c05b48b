package org.pithmirror.cli;

import org.pithmirror.io.Amounts;
import org.pithmirror.protocol.Code;
import org.pithmirror.store.FileResult;
import org.pithmirror.store.InputFiles;
import org.pithmirror.store.Losses;

/** Prints what was rejected or warned about, without burying the summary. */
final class Troubles {
  private static final int SHOWN = 50;

  private Troubles() {}

  /** Returns whether the input lacks any file that the journal lists. */
  static boolean printLosses(Losses losses, Terminal terminal) {
    int count = losses.count();
    if (count > 0) {
      terminal.message(
          "missing: the input lacks files of "
              + Amounts.count(count, "record")
              + " that the journal lists, or has only older ones, such as "
              + String.join(", ", losses.firstPaths(3))
              + " [missing_file]. `update` restores them from the site, the registry or a peer. If"
              + " you removed them on purpose, run `checkpoint --allow-removal`.");
    }
    return count > 0;
  }

  static void print(InputFiles input, Terminal terminal) {
    print(
        input,
        input.counts().rejected() + (terminal.isQuiet() ? 0 : input.counts().warned()),
        terminal);
  }

  static void printRejected(InputFiles input, Terminal terminal) {
    print(input, input.counts().rejected(), terminal);
  }

  private static void print(InputFiles input, long count, Terminal terminal) {
    for (FileResult result : input.troubles((int) Math.min(SHOWN, count))) {
      result
          .problems()
          .forEach(
              problem ->
                  terminal.message(
                      (!result.isWarned()
                              ? "rejected: "
                              : problem.code() == Code.EVENT_DROPPED ? "ALARM: " : "warning: ")
                          + Advice.describe(result, problem)));
    }
    if (count > SHOWN) {
      terminal.message(
          "... and "
              + Amounts.count(count - SHOWN, "more file")
              + ". `build --report FILE` and `verify` list them all.");
    }
  }
}
