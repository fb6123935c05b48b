package org.pithmirror.cli;

import java.util.Comparator;
import java.util.List;
import org.pithmirror.input.CheckedInput;
import org.pithmirror.input.FileResult;
import org.pithmirror.run.Amounts;

/** Prints what was rejected or warned about, without burying the summary. */
final class Troubles {
  private static final int SHOWN = 50;

  private Troubles() {}

  static void print(CheckedInput input, Terminal terminal) {
    List<FileResult> rejectedFirst =
        input.troubles().stream().sorted(Comparator.comparing(FileResult::isWarned)).toList();
    for (FileResult result : rejectedFirst.subList(0, Math.min(SHOWN, rejectedFirst.size()))) {
      result
          .problems()
          .forEach(
              problem ->
                  terminal.message(
                      (result.isWarned() ? "warning: " : "rejected: ")
                          + Advice.describe(result, problem)));
    }
    if (rejectedFirst.size() > SHOWN) {
      terminal.message(
          "... and "
              + Amounts.count(rejectedFirst.size() - (long) SHOWN, "more file")
              + ". `build --report FILE` and `verify` list them all.");
    }
  }
}
