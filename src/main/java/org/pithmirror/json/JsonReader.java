package org.pithmirror.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.pithmirror.json.JsonException.Fault;

/** Reads JSON, refusing whatever two readers could understand differently. */
public final class JsonReader {
  private static final int MAX_DEPTH = 200;

  // Callers bound the size of the text, so Jackson's own length limits would only refuse good data.
  // NaN and Infinity are let through the lexer so that they are refused by name.
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNumberLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .maxStringLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private static final Pattern PARTIAL_TOKEN =
      Pattern.compile(
          "[\\[,:]\\s*(t|tr|tru|f|fa|fal|fals|n|nu|nul|-|-?\\d+(\\.|(\\.\\d+)?[eE][+-]?))\\s*\\z");

  private final JsonParser parser;

  /** The compact form of all that has been read. */
  private final JsonText compact;

  // The members of the objects that are open, innermost last.
  private String[] keys = new String[64];
  private Json[] values = new Json[64];
  private int[] marks = new int[129];
  private int members;

  private JsonReader(JsonParser parser, int expectedLength) {
    this.parser = parser;
    this.compact = new JsonText(new byte[expectedLength]);
  }

  /** Takes one item of an array. */
  public interface ItemConsumer<E extends Exception> {
    void accept(Json item) throws E;
  }

  /**
   * Reads an object whose array {@code member} may be too large to hold, and gives the consumer its
   * items in order. A later fault is thrown after earlier items were given.
   *
   * @return the object, in which that array is empty
   */
  public static <E extends Exception> JsonObject forEachItem(
      byte[] bytes, String member, ItemConsumer<E> consumer) throws JsonException, E {
    JsonObject object = readObject(bytes);
    for (Json item : object.array(member)) {
      consumer.accept(item);
    }
    return object.get(member) instanceof JsonArray ? object.with(member, JsonArray.EMPTY) : object;
  }

  public static Json read(byte[] bytes) throws JsonException {
    CharBuffer text = SavedText.decode(bytes);
    try (JsonParser parser =
        FACTORY.createParser(text.array(), text.position(), text.remaining())) {
      JsonReader reader = new JsonReader(parser, text.remaining());
      Json value = reader.value(parser.nextToken(), 1);
      reader.requireEnd();
      return value;
    } catch (JsonProcessingException e) {
      throw describe(e, text);
    } catch (IOException e) {
      throw new UncheckedIOException("reading from memory cannot fail", e);
    }
  }

  public static JsonObject readObject(byte[] bytes) throws JsonException {
    if (read(bytes) instanceof JsonObject object) {
      return object;
    }
    throw new JsonException(Fault.SYNTAX, "the JSON is not an object");
  }

  private Json value(@Nullable JsonToken token, int depth) throws IOException, JsonException {
    if (token == null) {
      throw fault(Fault.TRUNCATED, "the JSON is cut short");
    }
    if (token.isStructStart() && depth > MAX_DEPTH) {
      throw fault(Fault.TOO_DEEP, "the JSON is nested over " + MAX_DEPTH + " levels deep");
    }
    return switch (token) {
      case START_OBJECT -> object(depth);
      case START_ARRAY -> array(depth);
      case VALUE_STRING -> new JsonString(string(parser.getText()));
      case VALUE_NUMBER_INT -> integer(parser.getText());
      case VALUE_NUMBER_FLOAT -> fraction();
      case VALUE_TRUE -> literal(JsonLiteral.TRUE);
      case VALUE_FALSE -> literal(JsonLiteral.FALSE);
      case VALUE_NULL -> literal(JsonLiteral.NULL);
      default -> throw fault(Fault.SYNTAX, "a value is missing");
    };
  }

  private JsonObject object(int depth) throws IOException, JsonException {
    int first = members;
    compact.put('{');
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      if (members > first) {
        compact.put(',');
      }
      int keyStart = compact.length();
      String key = string(parser.currentName());
      compact.put(':');
      int valueStart = compact.length();
      push(key, value(parser.nextToken(), depth + 1), keyStart, valueStart);
    }
    compact.put('}');
    JsonObject object = popFrom(first);
    String repeated = object.repeatedKey();
    if (repeated != null) {
      throw fault(
          Fault.DUPLICATE_KEY,
          "the key \""
              + repeated.substring(0, Math.min(repeated.length(), 60))
              + "\" is repeated in the object that ends");
    }
    return object;
  }

  private void push(String key, Json value, int keyStart, int valueStart) {
    if (members == keys.length) {
      keys = Arrays.copyOf(keys, 2 * members);
      values = Arrays.copyOf(values, 2 * members);
      marks = Arrays.copyOf(marks, 4 * members + 1);
    }
    keys[members] = key;
    values[members] = value;
    marks[2 * members] = keyStart;
    marks[2 * members + 1] = valueStart;
    members++;
  }

  private JsonObject popFrom(int first) {
    int end = members;
    members = first;
    marks[2 * end] = compact.length();
    return new JsonObject(
        Arrays.copyOfRange(keys, first, end),
        Arrays.copyOfRange(values, first, end),
        first == end
            ? null
            : new Spelling(compact, Arrays.copyOfRange(marks, 2 * first, 2 * end + 1)));
  }

  private JsonArray array(int depth) throws IOException, JsonException {
    List<Json> items = new ArrayList<>();
    compact.put('[');
    for (JsonToken token = parser.nextToken();
        token != JsonToken.END_ARRAY;
        token = parser.nextToken()) {
      if (!items.isEmpty()) {
        compact.put(',');
      }
      items.add(value(token, depth + 1));
    }
    compact.put(']');
    return items.isEmpty() ? JsonArray.EMPTY : new JsonArray(items);
  }

  private JsonLiteral literal(JsonLiteral literal) {
    compact.put(literal.text);
    return literal;
  }

  private JsonNumber integer(String digits) {
    return number(new JsonNumber(digits.equals("-0") ? "0" : digits));
  }

  private JsonNumber fraction() throws IOException, JsonException {
    double value = parser.getDoubleValue();
    if (!Double.isFinite(value)) {
      throw fault(Fault.NON_FINITE, "a number is not finite");
    }
    return number(JsonNumber.of(value));
  }

  private JsonNumber number(JsonNumber number) {
    compact.put(number.text());
    return number;
  }

  private String string(String text) throws JsonException {
    if (!compact.putString(text)) {
      requireWholeCharacters(text);
    }
    return text;
  }

  private void requireWholeCharacters(String text) throws JsonException {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        if (Character.isBmpCodePoint(text.codePointAt(i))) {
          throw fault(Fault.LONE_SURROGATE, "a string holds half of a surrogate pair");
        }
        i++;
      }
    }
  }

  private void requireEnd() throws IOException, JsonException {
    boolean trailing;
    try {
      trailing = parser.nextToken() != null;
    } catch (JsonProcessingException notEvenJson) {
      trailing = true;
    }
    if (trailing) {
      throw fault(Fault.TRAILING_DATA, "more data follows the JSON");
    }
  }

  private JsonException fault(Fault fault, String cause) {
    return new JsonException(fault, cause + place(parser.currentLocation()));
  }

  private static JsonException describe(JsonProcessingException e, CharBuffer text) {
    String cause = e.getOriginalMessage();
    JsonLocation location = e.getLocation();
    boolean nearEnd = location != null && location.getCharOffset() >= text.remaining() - 32L;
    if (e instanceof JsonEOFException
        || cause.contains("end-of-input")
        || (nearEnd
            && PARTIAL_TOKEN
                .matcher(text.subSequence(Math.max(0, text.length() - 32), text.length()))
                .find())) {
      return new JsonException(Fault.TRUNCATED, "the JSON is cut short" + place(location));
    }
    String withoutJacksonAdvice =
        cause.replaceFirst(
            "(?s)( \\(for |: was expecting \\(|: expected a valid|: maybe a|: enable `).*", "");
    return new JsonException(
        Fault.SYNTAX, "this is not valid JSON" + place(location) + ": " + withoutJacksonAdvice);
  }

  private static String place(@Nullable JsonLocation location) {
    return location == null
        ? ""
        : " at line " + location.getLineNr() + ", column " + location.getColumnNr();
  }
}
