package org.pithmirror.site.theme;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Writer;
import java.util.Arrays;

/**
 * Collects one page as UTF-8. Unlike the JDK's writers it takes no lock for each piece, and does
 * not widen the whole page at the first character beyond Latin-1. A thread fills one at a time.
 */
final class PageBuffer extends Writer {
  private static final ThreadLocal<byte[]> REUSED =
      ThreadLocal.withInitial(() -> new byte[64 * 1024]);

  private byte[] bytes = REUSED.get();
  private int length;

  /** Characters beyond ASCII wait here until their run ends, as a piece may end inside a pair. */
  private final StringBuilder pending = new StringBuilder();

  byte[] toBytes() {
    encodePending();
    return Arrays.copyOf(bytes, length);
  }

  @Override
  public void write(char[] characters, int offset, int count) {
    int end = offset + count;
    for (int i = offset; i < end; ) {
      if (characters[i] >= 0x80) {
        pending.append(characters[i++]);
        continue;
      }
      encodePending();
      reserve(end - i);
      byte[] out = bytes;
      int shift = length - i;
      for (; i < end && characters[i] < 0x80; i++) {
        out[i + shift] = (byte) characters[i];
      }
      length = i + shift;
    }
  }

  @Override
  public void write(String text, int offset, int count) {
    char[] characters = new char[count];
    text.getChars(offset, offset + count, characters, 0);
    write(characters, 0, count);
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}

  private void encodePending() {
    if (pending.length() > 0) {
      byte[] encoded = pending.toString().getBytes(UTF_8);
      pending.setLength(0);
      reserve(encoded.length);
      System.arraycopy(encoded, 0, bytes, length, encoded.length);
      length += encoded.length;
    }
  }

  private void reserve(int more) {
    if (length + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * (length + more));
    }
  }
}
