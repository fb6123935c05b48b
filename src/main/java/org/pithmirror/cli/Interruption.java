package org.pithmirror.cli;

import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;
import org.pithmirror.source.Deadline;

/**
 * Lets SIGTERM and Ctrl-C end a run in good order: the run stops asking, and the JVM waits for its
 * checkpoint.
 */
final class Interruption {
  private Interruption() {}

  /** Returns the work's exit status. */
  static int during(Deadline deadline, Terminal terminal, IntSupplier work) {
    // In a program that embeds us, the exit status and the other hooks are that program's.
    boolean isOwnProcess =
        StackWalker.getInstance()
            .walk(
                frames ->
                    frames.anyMatch(frame -> frame.getClassName().equals(Main.class.getName())));
    CompletableFuture<Integer> ended = new CompletableFuture<>();
    Thread hook =
        new Thread(
            () -> {
              deadline.stop();
              terminal.remark(
                  "Stopping. What has been done is being recorded, and the next run goes on.");
              int status = ended.join();
              if (isOwnProcess && status != Cli.CANNOT_RUN) {
                Runtime.getRuntime().halt(status);
              }
            });
    Runtime.getRuntime().addShutdownHook(hook);
    int status = Cli.CANNOT_RUN;
    try {
      status = work.getAsInt();
      return status;
    } finally {
      terminal.out().flush();
      terminal.err().flush();
      ended.complete(status);
      try {
        Runtime.getRuntime().removeShutdownHook(hook);
      } catch (IllegalStateException itIsRunning) {
        // It ends the process.
      }
    }
  }
}
