package org.pithmirror.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.pithmirror.json.JsonException.Fault;

/** Reads JSON, refusing whatever two readers could understand differently. */
public final class JsonReader {
  private static final int MAX_DEPTH = 200;

  // A value takes up to a hundred times more heap than text, so a limit on bytes is not enough.
  private static final int MAX_VALUES = 200_000;
  private static final int MAX_CHARACTERS = 8 * 1024 * 1024;

  // NaN and Infinity are let through the lexer so that they are refused by name. Jackson's table of
  // keys outlives a document, so padded ones would fill the heap through it.
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNumberLength(MAX_CHARACTERS)
                  .maxNameLength(MAX_CHARACTERS)
                  .maxStringLength(MAX_CHARACTERS)
                  .build())
          .build();

  private static final Pattern PARTIAL_TOKEN =
      Pattern.compile(
          "[\\[,:]\\s*(t|tr|tru|f|fa|fal|fals|n|nu|nul|-|-?\\d+(\\.|(\\.\\d+)?[eE][+-]?))\\s*\\z");

  private final SavedText text;
  private final long length;
  private final JsonParser parser;

  // The members of the objects that are open, innermost last.
  private String[] keys = new String[64];
  private Json[] values = new Json[64];
  private int members;

  // What is held so far.
  private int valueCount;
  private int characterCount;

  private JsonReader(byte[] bytes) throws JsonException {
    text = new SavedText(bytes);
    length = text.countCharacters();
    try {
      parser = FACTORY.createParser(text.reader());
    } catch (IOException e) {
      throw new UncheckedIOException("reading from memory cannot fail", e);
    }
  }

  private interface Step<T> {
    T take() throws IOException, JsonException;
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
    JsonReader reader = new JsonReader(bytes);
    if (reader.step(reader::nextToken) != JsonToken.START_OBJECT) {
      throw notAnObject();
    }
    while (reader.step(reader::nextToken) == JsonToken.FIELD_NAME) {
      String key = reader.step(reader::key);
      JsonToken token = reader.step(reader::nextToken);
      if (key.equals(member) && token == JsonToken.START_ARRAY) {
        reader.streamItems(consumer);
        reader.push(key, JsonArray.EMPTY);
      } else {
        reader.push(key, reader.step(() -> reader.value(token, 2)));
      }
    }
    JsonObject object = reader.popFrom(0);
    reader.requireEnd();
    return object;
  }

  /**
   * The members of an object up to and with the one named, or all of them. The rest is not read.
   */
  public static JsonObject readUpTo(byte[] bytes, String last) throws JsonException {
    JsonReader reader = new JsonReader(bytes);
    if (reader.step(reader::nextToken) != JsonToken.START_OBJECT) {
      throw notAnObject();
    }
    for (String key = "";
        !key.equals(last) && reader.step(reader::nextToken) == JsonToken.FIELD_NAME; ) {
      key = reader.step(reader::key);
      reader.push(key, reader.step(() -> reader.value(reader.nextToken(), 2)));
    }
    JsonObject members = reader.popFrom(0);
    return reader.step(
        () -> {
          reader.parser.close();
          return members;
        });
  }

  public static Json read(byte[] bytes) throws JsonException {
    JsonReader reader = new JsonReader(bytes);
    Json value = reader.step(() -> reader.value(reader.nextToken(), 1));
    reader.requireEnd();
    return value;
  }

  public static JsonObject readObject(byte[] bytes) throws JsonException {
    if (read(bytes) instanceof JsonObject object) {
      return object;
    }
    throw notAnObject();
  }

  /** Each item has the limits to itself, since none is kept. */
  private <E extends Exception> void streamItems(ItemConsumer<E> consumer) throws JsonException, E {
    int valuesBefore = valueCount;
    int charactersBefore = characterCount;
    while (step(this::nextToken) != JsonToken.END_ARRAY) {
      consumer.accept(step(() -> value(parser.currentToken(), 3)));
      valueCount = valuesBefore;
      characterCount = charactersBefore;
    }
  }

  private <T> T step(Step<T> step) throws JsonException {
    try {
      return step.take();
    } catch (StreamConstraintsException e) {
      throw tooMuchText();
    } catch (JsonProcessingException e) {
      throw describe(e);
    } catch (IOException e) {
      throw new UncheckedIOException("reading from memory cannot fail", e);
    }
  }

  private JsonToken nextToken() throws IOException, JsonException {
    JsonToken token = parser.nextToken();
    if (token == null) {
      throw fault(Fault.TRUNCATED, "the JSON is cut short");
    }
    return token;
  }

  private Json value(JsonToken token, int depth) throws IOException, JsonException {
    if (++valueCount > MAX_VALUES) {
      throw new JsonException(Fault.TOO_LARGE, "the JSON has over " + MAX_VALUES + " values");
    }
    if (token.isStructStart() && depth > MAX_DEPTH) {
      throw fault(Fault.TOO_DEEP, "the JSON is nested over " + MAX_DEPTH + " levels deep");
    }
    return switch (token) {
      case START_OBJECT -> object(depth);
      case START_ARRAY -> array(depth);
      case VALUE_STRING -> new JsonString(string(parser.getText()));
      case VALUE_NUMBER_INT -> integer(string(parser.getText()));
      case VALUE_NUMBER_FLOAT -> fraction();
      case VALUE_TRUE -> JsonLiteral.TRUE;
      case VALUE_FALSE -> JsonLiteral.FALSE;
      case VALUE_NULL -> JsonLiteral.NULL;
      default -> throw fault(Fault.SYNTAX, "a value is missing");
    };
  }

  private JsonObject object(int depth) throws IOException, JsonException {
    int first = members;
    while (nextToken() == JsonToken.FIELD_NAME) {
      String key = key();
      push(key, value(nextToken(), depth + 1));
    }
    return popFrom(first);
  }

  private String key() throws IOException, JsonException {
    return string(parser.currentName());
  }

  private void push(String key, Json value) {
    if (members == keys.length) {
      keys = Arrays.copyOf(keys, 2 * members);
      values = Arrays.copyOf(values, 2 * members);
    }
    keys[members] = key;
    values[members++] = value;
  }

  private JsonObject popFrom(int first) throws JsonException {
    JsonObject object =
        new JsonObject(
            Arrays.copyOfRange(keys, first, members), Arrays.copyOfRange(values, first, members));
    members = first;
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

  private JsonArray array(int depth) throws IOException, JsonException {
    List<Json> items = new ArrayList<>();
    for (JsonToken token = nextToken(); token != JsonToken.END_ARRAY; token = nextToken()) {
      items.add(value(token, depth + 1));
    }
    return items.isEmpty() ? JsonArray.EMPTY : new JsonArray(items);
  }

  private static JsonNumber integer(String digits) {
    return new JsonNumber(digits.equals("-0") ? "0" : digits);
  }

  private JsonNumber fraction() throws IOException, JsonException {
    double value = parser.getDoubleValue();
    if (!Double.isFinite(value)) {
      throw fault(Fault.NON_FINITE, "a number is not finite");
    }
    return JsonNumber.of(value);
  }

  private String string(String string) throws JsonException {
    characterCount += string.length();
    if (characterCount > MAX_CHARACTERS) {
      throw tooMuchText();
    }
    for (int i = 0; i < string.length(); i++) {
      if (Character.isSurrogate(string.charAt(i))) {
        if (Character.isBmpCodePoint(string.codePointAt(i))) {
          throw fault(Fault.LONE_SURROGATE, "a string holds half of a surrogate pair");
        }
        i++;
      }
    }
    return string;
  }

  /** Closing only gives the parser's buffers back, so a fault may leave it open. */
  private void requireEnd() throws JsonException {
    try {
      if (parser.nextToken() == null) {
        parser.close();
        return;
      }
    } catch (IOException notEvenJson) {
      // That is trailing data too.
    }
    throw fault(Fault.TRAILING_DATA, "more data follows the JSON");
  }

  private static JsonException notAnObject() {
    return new JsonException(Fault.SYNTAX, "the JSON is not an object");
  }

  private static JsonException tooMuchText() {
    return new JsonException(
        Fault.TOO_LARGE, "the JSON has over " + MAX_CHARACTERS + " characters of text");
  }

  private JsonException fault(Fault fault, String cause) {
    return new JsonException(fault, cause + place(parser.currentLocation()));
  }

  private JsonException describe(JsonProcessingException e) {
    String cause = e.getOriginalMessage();
    JsonLocation location = e.getLocation();
    boolean nearEnd = location != null && location.getCharOffset() >= length - 32;
    if (e instanceof JsonEOFException
        || cause.contains("end-of-input")
        || (nearEnd && PARTIAL_TOKEN.matcher(text.ending()).find())) {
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
