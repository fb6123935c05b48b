package org.pithmirror.source;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.pithmirror.io.CannotRunException;
import org.pithmirror.io.TransferException;

/**
 * Paces the requests of all threads to one host, and spares a run from waiting on one that is down.
 */
final class HostGate {
  private static final int FAILURES_UNTIL_CLOSED = 8;
  private static final Duration CLOSED_FOR = Duration.ofMinutes(1);

  private final long intervalNanos;
  private long nextStart = System.nanoTime();
  private long closedUntil = nextStart;
  private String closedBecause = "";
  private int failuresToConnect;

  HostGate(double requestsPerSecond) {
    this.intervalNanos = (long) (1e9 / requestsPerSecond);
  }

  /** Waits until a request may start. */
  synchronized void enter() throws TransferException {
    try {
      for (long now = System.nanoTime(); ; now = System.nanoTime()) {
        if (closedUntil - now > 0) {
          throw TransferException.outage(closedBecause);
        }
        if (nextStart - now <= 0) {
          nextStart = now + intervalNanos;
          return;
        }
        TimeUnit.NANOSECONDS.timedWait(this, nextStart - now);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CannotRunException("Interrupted. Run again to resume.", e);
    }
  }

  synchronized void pause(Duration time) {
    long until = System.nanoTime() + time.toNanos();
    if (until - nextStart > 0) {
      nextStart = until;
    }
  }

  synchronized void close(Duration time, String cause) {
    closedUntil = System.nanoTime() + time.toNanos();
    closedBecause = cause;
  }

  synchronized void connected() {
    failuresToConnect = 0;
  }

  synchronized void failedToConnect(String cause) {
    if (++failuresToConnect >= FAILURES_UNTIL_CLOSED) {
      close(CLOSED_FOR, cause);
    }
  }
}
