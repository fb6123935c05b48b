package org.pithmirror.cli;

import org.pithmirror.io.Amounts;
import org.pithmirror.protocol.Code;
import org.pithmirror.store.FileResult;
import org.pithmirror.store.InputFiles;

/** Prints what was rejected or warned about, without burying the summary. */
final class Troubles {
  private static final int SHOWN = 50;

  private Troubles() {}

  static void print(InputFiles input, Terminal terminal) {
    print(input, input.counts().rejected() + input.counts().warned(), terminal);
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
