package org.pithmirror.text;

import java.util.List;
import java.util.StringJoiner;
import org.pithmirror.json.JsonNumber;
import org.pithmirror.json.JsonObject;

/**
 * What an event's payload says, as far as it can be read without knowing its shape. The site's
 * {@code corrections.js} does the same, and both run the same test vectors.
 */
public final class EventWords {
  private static final int LONGEST = 600;
  private static final int MOST_FIELDS = 12;

  /** No real correction has been seen, so these are the likely names of its text. */
  private static final List<String> PROSE_FIELDS =
      List.of("note", "text", "message", "description", "summary", "statement", "reason");

  private EventWords() {}

  /** Its prose first, and then its other plain values by name. */
  public static String of(JsonObject event) {
    JsonObject payload = event.object("payload");
    StringJoiner prose = new StringJoiner(" ").add(event.text("payload"));
    PROSE_FIELDS.forEach(field -> prose.add(payload.text(field)));
    StringJoiner rest = new StringJoiner("; ", " (", ")").setEmptyValue("");
    for (String key : payload.keys().stream().limit(MOST_FIELDS).toList()) {
      String value = scalar(payload, key);
      if (!value.isEmpty() && !PROSE_FIELDS.contains(key)) {
        rest.add(name(key) + ": " + value);
      }
    }
    return Text.shorten(Text.clean(prose.toString() + rest), LONGEST);
  }

  /** A string, or a number as it is written; otherwise empty. */
  public static String scalar(JsonObject owner, String key) {
    return owner.get(key) instanceof JsonNumber number
        ? number.text()
        : Text.clean(owner.text(key));
  }

  /** An identifier such as {@code timestamp_anchor}, as words. */
  public static String name(String identifier) {
    return Text.clean(identifier.replace('_', ' '));
  }
}
