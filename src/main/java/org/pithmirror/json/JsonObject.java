package org.pithmirror.json;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An object that remembers the order of its keys. The typed readers give an empty value for a
 * member that is absent or of another type.
 */
public final class JsonObject implements Json {
  public static final JsonObject EMPTY = builder().build();
  private static final int SMALL = 32;

  final String[] keys;
  final Json[] values;

  /** Member positions in code point order of their keys. */
  final int[] sorted;

  /**
   * Kept once asked for, so that every enclosing digest copies these bytes instead of rewriting
   * them.
   */
  volatile byte @Nullable [] canonical;

  /** Likewise, for an object that is published both alone and inside another. */
  volatile byte @Nullable [] compact;

  JsonObject(String[] keys, Json[] values) {
    this(keys, values, sortedPositions(keys));
  }

  private JsonObject(String[] keys, Json[] values, int[] sorted) {
    this.keys = keys;
    this.values = values;
    this.sorted = sorted;
  }

  public static Builder builder() {
    return new Builder();
  }

  public List<String> keys() {
    return List.of(keys);
  }

  public boolean has(String key) {
    return positionOf(key) >= 0;
  }

  public @Nullable Json get(String key) {
    int position = positionOf(key);
    return position < 0 ? null : values[position];
  }

  public Json getOrNull(String key) {
    return Objects.requireNonNullElse(get(key), JsonLiteral.NULL);
  }

  public String text(String key) {
    return get(key) instanceof JsonString string ? string.value() : "";
  }

  public JsonObject object(String key) {
    return get(key) instanceof JsonObject object ? object : EMPTY;
  }

  public List<Json> array(String key) {
    return get(key) instanceof JsonArray array ? array.items() : List.of();
  }

  public List<JsonObject> objects(String key) {
    List<JsonObject> objects = new ArrayList<>();
    for (Json item : array(key)) {
      if (item instanceof JsonObject object) {
        objects.add(object);
      }
    }
    return objects;
  }

  public List<String> strings(String key) {
    List<String> strings = new ArrayList<>();
    for (Json item : array(key)) {
      if (item instanceof JsonString string) {
        strings.add(string.value());
      }
    }
    return strings;
  }

  /** The member as an int; {@code otherwise} for anything else, a fraction included. */
  public int integer(String key, int otherwise) {
    try {
      return get(key) instanceof JsonNumber number ? Integer.parseInt(number.text()) : otherwise;
    } catch (NumberFormatException notAnInt) {
      return otherwise;
    }
  }

  public boolean anyMember(BiPredicate<String, Json> test) {
    return IntStream.range(0, keys.length).anyMatch(i -> test.test(keys[i], values[i]));
  }

  /** A copy with this member replaced in place, or added last. */
  public JsonObject with(String key, Json value) {
    int position = positionOf(key);
    if (position >= 0) {
      Json[] changed = values.clone();
      changed[position] = value;
      return new JsonObject(keys, changed, sorted);
    }
    String[] moreKeys = Arrays.copyOf(keys, keys.length + 1);
    Json[] moreValues = Arrays.copyOf(values, keys.length + 1);
    moreKeys[keys.length] = key;
    moreValues[keys.length] = value;
    return new JsonObject(moreKeys, moreValues);
  }

  public JsonObject with(String key, String value) {
    return with(key, new JsonString(value));
  }

  public JsonObject without(String... omitted) {
    List<String> names = Arrays.asList(omitted);
    Builder copy = builder();
    for (int i = 0; i < keys.length; i++) {
      if (!names.contains(keys[i])) {
        copy.put(keys[i], values[i]);
      }
    }
    return copy.build();
  }

  /** Writes the canonical bytes now, for an object that several digests will enclose. */
  public void rememberCanonical() {
    if (canonical == null) {
      canonical = JsonWriter.canonical(this);
    }
  }

  /** Returns the compact bytes, which callers must not change. */
  public byte[] rememberCompact() {
    byte[] bytes = compact;
    if (bytes == null) {
      bytes = JsonWriter.compact(this);
      compact = bytes;
    }
    return bytes;
  }

  @Nullable String repeatedKey() {
    for (int i = 1; i < sorted.length; i++) {
      if (keys[sorted[i]].equals(keys[sorted[i - 1]])) {
        return keys[sorted[i]];
      }
    }
    return null;
  }

  private int positionOf(String key) {
    for (int i = 0; i < keys.length; i++) {
      if (keys[i].equals(key)) {
        return i;
      }
    }
    return -1;
  }

  private static int[] sortedPositions(String[] keys) {
    if (keys.length > SMALL) {
      return IntStream.range(0, keys.length)
          .boxed()
          .sorted((a, b) -> compareCodePoints(keys[a], keys[b]))
          .mapToInt(Integer::intValue)
          .toArray();
    }
    int[] order = new int[keys.length];
    for (int i = 0; i < keys.length; i++) {
      int slot = i;
      for (; slot > 0 && compareCodePoints(keys[order[slot - 1]], keys[i]) > 0; slot--) {
        order[slot] = order[slot - 1];
      }
      order[slot] = i;
    }
    return order;
  }

  private static int compareCodePoints(String a, String b) {
    int shared = Math.min(a.length(), b.length());
    for (int i = 0; i < shared; i++) {
      if (a.charAt(i) != b.charAt(i)) {
        return a.codePointAt(i) - b.codePointAt(i);
      }
    }
    return a.length() - b.length();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof JsonObject that) || keys.length != that.keys.length) {
      return false;
    }
    for (int i = 0; i < sorted.length; i++) {
      if (!keys[sorted[i]].equals(that.keys[that.sorted[i]])
          || !values[sorted[i]].equals(that.values[that.sorted[i]])) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(JsonWriter.canonical(this));
  }

  @Override
  public String toString() {
    return JsonWriter.text(this);
  }

  /** Collects members in order. The caller gives each key once. */
  public static final class Builder {
    private String[] keys = new String[8];
    private Json[] values = new Json[8];
    private int size;

    private Builder() {}

    public Builder put(String key, Json value) {
      if (size == keys.length) {
        keys = Arrays.copyOf(keys, 2 * size);
        values = Arrays.copyOf(values, 2 * size);
      }
      keys[size] = key;
      values[size++] = value;
      return this;
    }

    public Builder put(String key, @Nullable String value) {
      return put(key, value == null ? JsonLiteral.NULL : new JsonString(value));
    }

    public Builder put(String key, long value) {
      return put(key, JsonNumber.of(value));
    }

    public Builder put(String key, boolean value) {
      return put(key, value ? JsonLiteral.TRUE : JsonLiteral.FALSE);
    }

    public Builder put(String key, List<? extends Json> items) {
      return put(key, JsonArray.of(items));
    }

    public Builder putUnlessEmpty(String key, String value) {
      return value.isEmpty() ? this : put(key, value);
    }

    public JsonObject build() {
      return new JsonObject(Arrays.copyOf(keys, size), Arrays.copyOf(values, size));
    }
  }
}
