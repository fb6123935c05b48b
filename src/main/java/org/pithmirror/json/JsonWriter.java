package org.pithmirror.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.List;

/** Writes JSON as Python's {@code json.dumps(ensure_ascii=False)} does. */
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
  private final JsonText out = new JsonText(REUSED.get());

  private JsonWriter(Style style) {
    this.style = style;
  }

  /** Feeds the canonical bytes to a digest without copying them. */
  public static void digest(Json value, MessageDigest digest) {
    JsonWriter writer = new JsonWriter(Style.CANONICAL);
    writer.value(value, -1);
    writer.out.feed(digest);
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
    return writer.out.toBytes();
  }

  /** An indent of -1 keeps the value on one line. */
  private void value(Json value, int indent) {
    if (value instanceof JsonString string) {
      out.putString(string.value());
    } else if (value instanceof JsonObject object) {
      object(object, indent);
    } else if (value instanceof JsonArray array) {
      out.put('[');
      List<Json> items = array.items();
      for (int i = 0; i < items.size(); i++) {
        if (i > 0) {
          out.put(',');
        }
        value(items.get(i), -1);
      }
      out.put(']');
    } else {
      out.put(value instanceof JsonNumber number ? number.text() : ((JsonLiteral) value).text);
    }
  }

  private void object(JsonObject object, int indent) {
    byte[] remembered =
        style == Style.CANONICAL ? object.canonical : indent < 0 ? object.compact : null;
    if (remembered != null) {
      out.put(remembered);
    } else {
      int inner = indent < 0 ? -1 : indent + 1;
      out.put('{');
      for (int i = 0; i < object.keys.length; i++) {
        if (i > 0) {
          out.put(',');
        }
        member(object, style == Style.CANONICAL ? object.sorted[i] : i, inner);
      }
      if (object.keys.length > 0) {
        newLine(indent);
      }
      out.put('}');
    }
  }

  private void member(JsonObject object, int position, int indent) {
    newLine(indent);
    out.putString(object.keys[position]);
    out.put(':');
    if (indent >= 0) {
      out.put(' ');
    }
    value(object.values[position], indent);
  }

  private void newLine(int indent) {
    if (indent >= 0) {
      out.put("\n" + " ".repeat(indent));
    }
  }
}
