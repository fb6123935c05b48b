package org.pithmirror.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.pithmirror.json.JsonException.Fault;

/** Decodes a text file as editors and shells save it: UTF-8, UTF-16 or UTF-32, marked or not. */
public final class SavedText {
  private SavedText() {}

  /**
   * The characters without a byte-order mark, in an array-backed buffer. Nothing is substituted.
   */
  public static CharBuffer decode(byte[] bytes) throws JsonException {
    Charset charset = charsetOf(bytes);
    ByteBuffer source = ByteBuffer.wrap(bytes);
    CharBuffer text = CharBuffer.allocate(bytes.length);
    if (charset.newDecoder().decode(source, text, false).isError()) {
      throw new JsonException(
          Fault.ENCODING, "byte " + (source.position() + 1) + " is not valid " + charset.name());
    }
    if (source.hasRemaining()) {
      throw new JsonException(Fault.TRUNCATED, "the text is cut short inside a character");
    }
    text.flip();
    return text.hasRemaining() && text.get(0) == '\uFEFF' ? text.position(1) : text;
  }

  /** The first character that is not white space, whatever follows it; -1 if there is none. */
  public static int firstCharacter(byte[] bytes) {
    Charset charset = charsetOf(bytes);
    for (int length = 64; ; length *= 8) {
      String start = new String(bytes, 0, Math.min(length, bytes.length), charset);
      for (int i = 0; i < start.length(); i++) {
        char next = start.charAt(i);
        if (next != '\uFEFF' && !Character.isWhitespace(next)) {
          return next;
        }
      }
      if (length >= bytes.length) {
        return -1;
      }
    }
  }

  private static Charset charsetOf(byte[] bytes) {
    if (bytes.length < 2) {
      return UTF_8;
    }
    boolean wide = bytes.length >= 4 && bytes.length % 4 == 0;
    if ((bytes[0] == (byte) 0xff && bytes[1] == (byte) 0xfe) || (bytes[0] != 0 && bytes[1] == 0)) {
      return wide && bytes[2] == 0 && bytes[3] == 0
          ? Charset.forName("UTF-32LE")
          : StandardCharsets.UTF_16LE;
    }
    if ((bytes[0] == (byte) 0xfe && bytes[1] == (byte) 0xff) || (bytes[0] == 0 && bytes[1] != 0)) {
      return StandardCharsets.UTF_16BE;
    }
    return wide && bytes[0] == 0 && bytes[3] != 0 ? Charset.forName("UTF-32BE") : UTF_8;
  }
}
