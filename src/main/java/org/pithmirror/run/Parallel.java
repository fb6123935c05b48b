package org.pithmirror.run;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.pithmirror.files.CannotRunException;

/**
 * Runs work on several threads, and stops them all at a failure. Items start in order and every
 * started item finishes, so the failure thrown is the one that a single thread would have met.
 */
public final class Parallel {
  private Parallel() {}

  public static int cores() {
    return Runtime.getRuntime().availableProcessors();
  }

  public static <T> void forEach(List<T> items, Consumer<T> action) {
    forEach(items, cores(), action);
  }

  public static <T> void forEach(List<T> items, int threads, Consumer<T> action) {
    indices(items.size(), threads, index -> action.accept(items.get(index)));
  }

  /** The results keep the order of the items. */
  public static <T, R> List<R> map(List<T> items, Function<T, R> function) {
    List<R> results = new ArrayList<>(Collections.nCopies(items.size(), null));
    indices(items.size(), cores(), index -> results.set(index, function.apply(items.get(index))));
    return results;
  }

  public static void indices(int count, int threads, IntConsumer action) {
    AtomicInteger next = new AtomicInteger();
    AtomicBoolean stopped = new AtomicBoolean();
    // Made in advance, since a failure may be that no memory is left.
    @Nullable Throwable[] failures = new Throwable[count];
    Runnable worker =
        () -> {
          int index = 0;
          try {
            while (!stopped.get() && (index = next.getAndIncrement()) < count) {
              action.accept(index);
            }
          } catch (RuntimeException | Error e) {
            stopped.set(true);
            failures[index] = e;
          }
        };
    List<Thread> helpers = new ArrayList<>();
    for (int i = 1; i < Math.min(threads, count); i++) {
      Thread helper = new Thread(worker, "pith-mirror-" + i);
      helper.start();
      helpers.add(helper);
    }
    worker.run();
    for (Thread helper : helpers) {
      join(helper);
    }
    for (Throwable failure : failures) {
      if (failure instanceof RuntimeException e) {
        throw e;
      }
      if (failure instanceof Error e) {
        throw e;
      }
    }
  }

  private static void join(Thread thread) {
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CannotRunException("Interrupted. Run again to finish.", e);
    }
  }
}
