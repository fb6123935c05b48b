package org.pithmirror.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The expected values are what Python's json.dumps gives. */
class CanonicalJsonTest {
  private static String canonical(String json) throws JsonException {
    return new String(JsonWriter.canonical(JsonReader.read(json.getBytes(UTF_8))), UTF_8);
  }

  @ParameterizedTest
  @CsvSource({
    "1.0,1.0",
    "1E0,1.0",
    "100e0,100.0",
    "0.0001,0.0001",
    "0.00001,1e-05",
    "1e15,1000000000000000.0",
    "1e16,1e+16",
    "2e23,2e+23",
    "-0.0,-0.0",
    "-0,0",
    "4.9e-324,5e-324",
    "9.9e-324,1e-323",
    "1.5e-323,1.5e-323",
    "9.9e-323,1e-322",
    "1e-999,0.0",
    "1.7976931348623157e308,1.7976931348623157e+308",
    "2.2250738585072014e-308,2.2250738585072014e-308",
    "9007199254740993.0,9007199254740992.0",
    "0.1234567890123456789,0.12345678901234568",
    "123456789012345678901234567890,123456789012345678901234567890",
    "1e22,1e+22",
    "1e23,1e+23",
    "-1.5e-7,-1.5e-07"
  })
  void numbers(String given, String expected) throws JsonException {
    assertThat(canonical("[" + given + "]")).isEqualTo("[" + expected + "]");
  }

  @Test
  void keysSortByCodePointAtAnySize() throws JsonException {
    for (int more : List.of(0, 40)) {
      String filler =
          IntStream.range(0, more)
              .mapToObj(n -> "\"" + (100 + n) + "\":0,")
              .collect(Collectors.joining());
      assertThat(canonical("{\"\\ud83d\\ude00\":1," + filler + "\"\\uff5e\":2,\"a\":3,\"B\":4}"))
          .isEqualTo("{" + filler + "\"B\":4,\"a\":3,\"\uff5e\":2,\"\ud83d\ude00\":1}");
    }
  }

  @Test
  void onlyQuotesBackslashesAndControlsAreEscaped() throws JsonException {
    assertThat(
            canonical("\"\\u0000\\u001F\\u0008\\u000c\\n\\r\\t\\\"\\\\\\/\\u007f\\u2028\\u00e9\""))
        .isEqualTo("\"\\u0000\\u001f\\b\\f\\n\\r\\t\\\"\\\\/\u007f\u2028\u00e9\"");
  }

  @Test
  void theCompactFormKeepsTheOrderOfKeys() throws JsonException {
    JsonObject object =
        JsonReader.readObject("{ \"b\": 1e2, \"a\": {\"d\": [], \"c\": null} }".getBytes(UTF_8));
    object.object("a").rememberCanonical();
    assertThat(JsonWriter.text(object)).isEqualTo("{\"b\":100.0,\"a\":{\"d\":[],\"c\":null}}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "[1e5]|[100000.0]",
        "[1E2 ]|[100.0]",
        "-0|0",
        "[ ]|[]",
        "{ }|{}",
        "[1, 2]|[1,2]",
        "\"\\u001F\"|\"\\u001f\"",
        "\"\\/\"|\"/\"",
        "[true,{},null]|[true,{},null]"
      })
  void theCompactFormIsSpelledCanonically(String given, String expected) throws JsonException {
    assertThat(JsonWriter.text(JsonReader.read(("{\"a\":" + given + "}").getBytes(UTF_8))))
        .isEqualTo("{\"a\":" + expected + "}");
  }

  @Test
  void onlyTheStatedLimitsApply() throws JsonException {
    for (String json :
        List.of(
            "[".repeat(200) + "]".repeat(200),
            "9".repeat(3000),
            "{\"" + "k".repeat(60_000) + "\":0}")) {
      assertThat(canonical(json)).isEqualTo(json);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"22c0af22", "22eda0bdedb88022", "22e922"})
  void overlongSurrogateAndLatin1BytesAreRefused(String hex) {
    assertThatThrownBy(() -> JsonReader.read(HexFormat.of().parseHex(hex)))
        .isInstanceOfSatisfying(
            JsonException.class,
            e -> assertThat(e.fault()).isEqualTo(JsonException.Fault.ENCODING));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "efbbbf", "fffe", "feff", "fffe0000", "0000feff", "fffe0d000a00"})
  void aMarkAloneIsAnEmptyFile(String hex) {
    assertThat(SavedText.firstCharacter(HexFormat.of().parseHex(hex))).isEqualTo(-1);
  }

  @Test
  void theItemsOfOneArrayStreamPastTheLimitOnValues() throws JsonException {
    byte[] json =
        ("{\"a\":1,\"all\":[" + "[7],".repeat(150_000) + "[8]],\"z\":[2]}").getBytes(UTF_8);
    assertThatThrownBy(() -> JsonReader.read(json)).hasMessageContaining("over 200000 values");
    List<String> items = new ArrayList<>();
    assertThat(JsonReader.forEachItem(json, "all", item -> items.add(JsonWriter.text(item))))
        .hasToString("{\"a\":1,\"all\":[],\"z\":[2]}");
    assertThat(items).hasSize(150_001).startsWith("[7]").endsWith("[8]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "[]|SYNTAX",
        "{\"all\":[1,]}|SYNTAX",
        "{\"all\":[1|TRUNCATED",
        "{\"all\":[],\"all\":[]}|DUPLICATE_KEY",
        "{\"all\":[]}1|TRAILING_DATA"
      })
  void streamingIsAsStrict(String json, JsonException.Fault fault) {
    assertThatThrownBy(() -> JsonReader.forEachItem(json.getBytes(UTF_8), "all", item -> {}))
        .isInstanceOfSatisfying(JsonException.class, e -> assertThat(e.fault()).isEqualTo(fault));
  }

  @Test
  void everyPrefixIsCalledCutShort() {
    byte[] whole =
        "{\"a\": [true, false, null, -1.5e+3, \"\u00e9\\u00e9\\n\"], \"b\": {}}".getBytes(UTF_8);
    for (int length = 1; length < whole.length; length++) {
      byte[] prefix = Arrays.copyOf(whole, length);
      assertThatThrownBy(() -> JsonReader.read(prefix))
          .isInstanceOfSatisfying(
              JsonException.class,
              e ->
                  assertThat(e.fault())
                      .as(new String(prefix, UTF_8))
                      .isEqualTo(JsonException.Fault.TRUNCATED));
    }
  }
}
