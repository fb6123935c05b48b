package org.pithmirror.json;

import com.fasterxml.jackson.core.ErrorReportConfiguration;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.ByteSourceJsonBootstrapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.Arrays;
import org.pithmirror.json.JsonException.Fault;

/** A text file as editors and shells save it: UTF-8, UTF-16 or UTF-32, marked or not. */
public final class SavedText {
  private static final int CHUNK = 1024;

  private final byte[] bytes;
  private final Charset charset;

  /** Past the byte-order mark. */
  private final int start;

  SavedText(byte[] bytes) throws JsonException {
    this.bytes = bytes;
    this.charset = charsetOf(bytes);
    byte[] mark = "\uFEFF".getBytes(charset);
    this.start =
        Arrays.equals(Arrays.copyOf(bytes, mark.length), mark)
            ? Math.min(mark.length, bytes.length)
            : 0;
  }

  /** The characters without a byte-order mark. Nothing is substituted. */
  public static CharBuffer decode(byte[] bytes) throws JsonException {
    SavedText text = new SavedText(bytes);
    text.countCharacters();
    return text.charset.decode(text.content());
  }

  /** The first character that is not white space, whatever follows it; -1 if there is none. */
  public static int firstCharacter(byte[] bytes) {
    if (bytes.length > 1 && bytes[0] == '{') {
      return '{';
    }
    try (Reader reader = new SavedText(bytes).reader()) {
      int next = reader.read();
      while (next == '\uFEFF' || Character.isWhitespace(next)) {
        next = reader.read();
      }
      return next;
    } catch (IOException | JsonException notText) {
      return '\uFFFD';
    }
  }

  /** Refuses bytes that a reader would replace in silence, and keeps no copy of the text. */
  long countCharacters() throws JsonException {
    CharsetDecoder decoder = charset.newDecoder();
    ByteBuffer source = content();
    CharBuffer chunk = CharBuffer.allocate(CHUNK);
    long count = 0;
    CoderResult result;
    do {
      result = decoder.decode(source, chunk.clear(), false);
      count += chunk.position();
    } while (result.isOverflow());
    if (result.isError()) {
      throw new JsonException(
          Fault.ENCODING, "byte " + (source.position() + 1) + " is not valid " + charset.name());
    }
    if (source.hasRemaining()) {
      throw new JsonException(Fault.TRUNCATED, "the text is cut short inside a character");
    }
    return count;
  }

  Reader reader() {
    return new InputStreamReader(
        new ByteArrayInputStream(bytes, start, bytes.length - start), charset);
  }

  /** At least the last 32 characters. */
  String ending() {
    int length = Math.min(128, bytes.length - start);
    return new String(bytes, bytes.length - length, length, charset);
  }

  private ByteBuffer content() {
    return ByteBuffer.wrap(bytes, start, bytes.length - start);
  }

  private static Charset charsetOf(byte[] bytes) throws JsonException {
    // Jackson looks for a mark only in four bytes, and an empty UTF-16 file has two.
    byte[] first = {' ', ' ', ' ', ' '};
    System.arraycopy(bytes, 0, first, 0, Math.min(bytes.length, first.length));
    IOContext context =
        new IOContext(
            StreamReadConstraints.defaults(),
            StreamWriteConstraints.defaults(),
            ErrorReportConfiguration.defaults(),
            null,
            ContentReference.unknown(),
            false);
    try {
      return Charset.forName(
          new ByteSourceJsonBootstrapper(context, first, 0, 4).detectEncoding().getJavaName());
    } catch (IOException unknownByteOrder) {
      throw new JsonException(Fault.ENCODING, "this is not Unicode text");
    }
  }
}
