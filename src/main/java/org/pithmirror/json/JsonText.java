package org.pithmirror.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;

/** Growing UTF-8 text, with the escapes of Python's {@code json.dumps(ensure_ascii=False)}. */
final class JsonText {
  private byte[] buffer;
  private int length;

  /** Writes into the buffer for as long as it is large enough. */
  JsonText(byte[] buffer) {
    this.buffer = buffer;
  }

  byte[] toBytes() {
    return Arrays.copyOf(buffer, length);
  }

  void feed(MessageDigest digest) {
    digest.update(buffer, 0, length);
  }

  void put(char ascii) {
    reserve(1);
    buffer[length++] = (byte) ascii;
  }

  /** Without quotes or escapes. */
  void put(String text) {
    put(text.getBytes(UTF_8));
  }

  void put(byte[] bytes) {
    put(bytes, 0, bytes.length);
  }

  void putString(String text) {
    reserve(text.length() + 2);
    byte[] out = buffer;
    int start = length + 1;
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next < ' ' || next >= 0x80 || next == '"' || next == '\\') {
        putWithEscapes(text.getBytes(UTF_8));
        return;
      }
      out[start + i] = (byte) next;
    }
    out[length] = '"';
    length = start + text.length();
    out[length++] = '"';
  }

  private void putWithEscapes(byte[] bytes) {
    put('"');
    int start = 0;
    for (int i = 0; i < bytes.length; i++) {
      byte next = bytes[i];
      if ((next & 0xe0) == 0 || next == '"' || next == '\\') {
        put(bytes, start, i);
        put(escape(next));
        start = i + 1;
      }
    }
    put(bytes, start, bytes.length);
    put('"');
  }

  private static String escape(byte character) {
    return switch (character) {
      case '"' -> "\\\"";
      case '\\' -> "\\\\";
      case '\b' -> "\\b";
      case '\f' -> "\\f";
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default -> "\\u00" + HexFormat.of().toHexDigits(character);
    };
  }

  private void put(byte[] bytes, int from, int to) {
    reserve(to - from);
    System.arraycopy(bytes, from, buffer, length, to - from);
    length += to - from;
  }

  private void reserve(int more) {
    if (length + more > buffer.length) {
      buffer = Arrays.copyOf(buffer, 2 * (length + more));
    }
  }
}
