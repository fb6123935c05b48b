package org.pithmirror.cli;

import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import org.pithmirror.io.Amounts;
import org.pithmirror.io.Progress;

/** A bar on a terminal, or a line now and then in a log. Short work prints nothing. */
final class ProgressLine implements Progress.Task {
  private static final int BAR_WIDTH = 20;

  /** The first steps may be the slowest by far, so an estimate waits for these, or for a tenth. */
  private static final int STEPS_TO_ESTIMATE = 20;

  private final Terminal terminal;
  private final String label;
  private final int total;
  private final LongSupplier nanoTime;
  private final long start;
  private final long interval;
  private final AtomicInteger done = new AtomicInteger();
  private volatile long nextPrint;
  private int widthShown;

  ProgressLine(Terminal terminal, String label, int total, LongSupplier nanoTime) {
    this.terminal = terminal;
    this.label = label;
    this.total = total;
    this.nanoTime = nanoTime;
    this.start = nanoTime.getAsLong();
    this.interval = TimeUnit.MILLISECONDS.toNanos(terminal.interactive() ? 200 : 10_000);
    this.nextPrint = start + TimeUnit.MILLISECONDS.toNanos(terminal.interactive() ? 500 : 3000);
  }

  @Override
  public void step() {
    if (done.incrementAndGet() < total && nanoTime.getAsLong() - nextPrint >= 0) {
      print();
    }
  }

  private synchronized void print() {
    long now = nanoTime.getAsLong();
    if (now - nextPrint < 0) {
      return;
    }
    nextPrint = now + interval;
    int count = done.get();
    double perSecond = count * 1e9 / (now - start);
    String rate =
        perSecond >= 10
            ? Amounts.number(Math.round(perSecond))
            : String.format(Locale.ROOT, "%.2f", perSecond);
    String figures = Amounts.number(count) + " of " + Amounts.number(total) + ", " + rate + "/s";
    if (count >= Math.min(STEPS_TO_ESTIMATE, total / 10)) {
      Duration left = Duration.ofMillis((long) (1000.0 * (total - count) / perSecond));
      figures += ", " + Amounts.time(left) + " left";
    }
    if (terminal.interactive()) {
      int filled = (int) ((long) BAR_WIDTH * count / total);
      redraw(label + " [" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "] " + figures);
    } else {
      terminal.message(label + ": " + figures);
    }
  }

  @Override
  public synchronized void close() {
    if (widthShown > 0) {
      redraw("");
    }
  }

  private void redraw(String line) {
    terminal.err().print("\r" + line + " ".repeat(Math.max(0, widthShown - line.length())) + "\r");
    terminal.err().flush();
    widthShown = line.length();
  }
}
