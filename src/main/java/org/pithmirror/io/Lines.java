package org.pithmirror.io;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOBiConsumer;

/** Reads lines of any length in bounded memory, which the JDK's readers do not. */
public final class Lines {
  private Lines() {}

  /**
   * Gives each line that is not blank, with its number. One over the limit is cut to a byte more
   * than that.
   */
  public static void forEach(InputStream in, int limit, IOBiConsumer<Long, byte[]> action)
      throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    byte[] buffer = new byte[8192];
    long number = 1;
    for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
      int start = 0;
      for (int i = 0; i < length; i++) {
        if (buffer[i] == '\n') {
          line.write(buffer, start, Math.min(i - start, limit + 1 - line.size()));
          start = i + 1;
          end(line, number++, action);
        }
      }
      line.write(buffer, start, Math.min(length - start, limit + 1 - line.size()));
    }
    end(line, number, action);
  }

  private static void end(
      ByteArrayOutputStream line, long number, IOBiConsumer<Long, byte[]> action)
      throws IOException {
    byte[] bytes = line.toByteArray();
    line.reset();
    if (IntStream.range(0, bytes.length).anyMatch(i -> !Character.isWhitespace(bytes[i]))) {
      action.accept(number, bytes);
    }
  }
}
