package org.pithmirror.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** Writes JSON with the escapes and numbers of Python's {@code json.dumps(ensure_ascii=False)}. */
public final class JsonWriter {
  private enum Style {
    CANONICAL,
    COMPACT,
    INDENTED
  }

  private static final int REUSED_BYTES = 64 * 1024;

  /**
   * A bundle is written several times over, so each thread keeps a buffer that fits a usual one.
   */
  private static final ThreadLocal<byte[]> REUSED =
      ThreadLocal.withInitial(() -> new byte[REUSED_BYTES]);

  private final Style style;
  private byte[] buffer = REUSED.get();
  private int length;

  private JsonWriter(Style style) {
    this.style = style;
  }

  /** Feeds the canonical bytes to a digest without copying them. */
  public static void digest(Json value, MessageDigest digest) {
    JsonWriter writer = new JsonWriter(Style.CANONICAL);
    writer.value(value, -1);
    digest.update(writer.buffer, 0, writer.length);
  }

  /** The bytes that digests cover: no white space, keys in code point order. */
  public static byte[] canonical(Json value) {
    return write(value, Style.CANONICAL);
  }

  /** The canonical form, but with keys in the order given. */
  public static byte[] compact(Json value) {
    return write(value, Style.COMPACT);
  }

  public static String text(Json value) {
    return new String(compact(value), UTF_8);
  }

  /** For people: one member of an object on each line, and arrays kept on one line. */
  public static String indented(Json value) {
    return new String(write(value, Style.INDENTED), UTF_8);
  }

  private static byte[] write(Json value, Style style) {
    JsonWriter writer = new JsonWriter(style);
    writer.value(value, style == Style.INDENTED ? 0 : -1);
    return Arrays.copyOf(writer.buffer, writer.length);
  }

  /** An indent of -1 keeps the value on one line. */
  private void value(Json value, int indent) {
    if (value instanceof JsonString string) {
      string(string.value());
    } else if (value instanceof JsonObject object) {
      object(object, indent);
    } else if (value instanceof JsonArray array) {
      put('[');
      List<Json> items = array.items();
      for (int i = 0; i < items.size(); i++) {
        if (i > 0) {
          put(',');
        }
        value(items.get(i), -1);
      }
      put(']');
    } else {
      put(
          (value instanceof JsonNumber number ? number.text() : ((JsonLiteral) value).text)
              .getBytes(UTF_8));
    }
  }

  private void object(JsonObject object, int indent) {
    byte[] remembered =
        style == Style.CANONICAL
            ? object.canonical
            : style == Style.COMPACT ? object.compact : null;
    if (remembered != null) {
      put(remembered);
      return;
    }
    int inner = indent < 0 ? -1 : indent + 1;
    put('{');
    for (int i = 0; i < object.keys.length; i++) {
      int position = style == Style.CANONICAL ? object.sorted[i] : i;
      if (i > 0) {
        put(',');
      }
      newLine(inner);
      string(object.keys[position]);
      put(':');
      if (indent >= 0) {
        put(' ');
      }
      value(object.values[position], inner);
    }
    if (object.keys.length > 0) {
      newLine(indent);
    }
    put('}');
  }

  private void newLine(int indent) {
    if (indent >= 0) {
      put(("\n" + " ".repeat(indent)).getBytes(UTF_8));
    }
  }

  private void string(String text) {
    reserve(text.length() + 2);
    byte[] out = buffer;
    int start = length + 1;
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next < ' ' || next >= 0x80 || next == '"' || next == '\\') {
        stringWithEscapes(text.getBytes(UTF_8));
        return;
      }
      out[start + i] = (byte) next;
    }
    out[length] = '"';
    length = start + text.length();
    out[length++] = '"';
  }

  private void stringWithEscapes(byte[] bytes) {
    put('"');
    int start = 0;
    for (int i = 0; i < bytes.length; i++) {
      byte next = bytes[i];
      if ((next & 0xe0) == 0 || next == '"' || next == '\\') {
        put(bytes, start, i);
        put(escape(next).getBytes(UTF_8));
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

  private void put(char ascii) {
    reserve(1);
    buffer[length++] = (byte) ascii;
  }

  private void put(byte[] bytes) {
    put(bytes, 0, bytes.length);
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
