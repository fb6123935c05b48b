package org.pithmirror.journal;

import java.util.Locale;
import java.util.Optional;
import org.pithmirror.format.Layout;
import org.pithmirror.json.JsonException;
import org.pithmirror.json.JsonObject;
import org.pithmirror.json.JsonReader;
import org.pithmirror.json.JsonWriter;
import org.pithmirror.protocol.Sha256;

/** The content of {@code latest.json}: the way to the newest entry. Nothing signs it. */
public record JournalHead(int sequence, Sha256 sha256) {
  public static final String FILE = "latest.json";

  public static String entryName(int sequence) {
    return padded(sequence) + ".json";
  }

  public static String signatureName(int sequence) {
    return padded(sequence) + ".sig";
  }

  public byte[] bytes() {
    return JsonWriter.compact(
        JsonObject.builder()
            .put("sequence", sequence)
            .put("path", Layout.JOURNAL + entryName(sequence))
            .put("sha256", sha256.hex())
            .build());
  }

  public static Optional<JournalHead> parse(byte[] bytes) {
    try {
      JsonObject json = JsonReader.readObject(bytes);
      int sequence = json.integer("sequence", 0);
      return Sha256.parse(json.text("sha256"))
          .filter(digest -> sequence > 0 && sequence <= 999_999)
          .map(digest -> new JournalHead(sequence, digest));
    } catch (JsonException malformed) {
      return Optional.empty();
    }
  }

  private static String padded(int sequence) {
    return String.format(Locale.ROOT, "%06d", sequence);
  }
}
