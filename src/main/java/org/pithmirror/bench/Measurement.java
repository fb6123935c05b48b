package org.pithmirror.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.pithmirror.io.CannotRunException;

/**
 * The wall time of a command, and its processor time and peak resident memory as last sampled.
 *
 * @param peakBytes sampled from {@code /proc}, and 0 on a system without it
 */
public record Measurement(Duration time, Duration processorTime, long peakBytes) {
  static Measurement of(List<String> command, Path folder)
      throws IOException, InterruptedException {
    Path log = folder.resolve("last-run.log");
    long start = System.nanoTime();
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    long peak = 0;
    Duration processorTime = Duration.ZERO;
    while (!process.waitFor(100, TimeUnit.MILLISECONDS)) {
      peak = Math.max(peak, peakOf(process));
      processorTime = process.info().totalCpuDuration().orElse(processorTime);
    }
    Duration time = Duration.ofNanos(System.nanoTime() - start);
    if (process.exitValue() != 0) {
      throw new CannotRunException(
          String.join(" ", command)
              + " ended with status "
              + process.exitValue()
              + ": "
              + Files.readString(log).strip());
    }
    return new Measurement(time, processorTime, peak);
  }

  /** Both commands, one after the other. */
  Measurement then(Measurement next) {
    return new Measurement(
        time.plus(next.time),
        processorTime.plus(next.processorTime),
        Math.max(peakBytes, next.peakBytes));
  }

  private static long peakOf(Process process) {
    try {
      return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
          .filter(line -> line.startsWith("VmHWM:"))
          .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
          .findFirst()
          .orElse(0);
    } catch (IOException endedOrNoProc) {
      return 0;
    }
  }
}
