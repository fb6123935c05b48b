package org.pithmirror.protocol;

import org.pithmirror.json.Json;
import org.pithmirror.json.JsonWriter;

/** A cause, in words that hold no local path and no advice, so that a page can show them too. */
public record Problem(Code code, String message) {
  /** Whether a cleaner copy of the same signed content would be free of it. */
  public boolean isAboutUnsignedBytes() {
    return code == Code.UNSIGNED_DATA || code == Code.SIGNER_MISMATCH;
  }

  /** A value from a document, bounded and quoted for use in a message. */
  static String quote(Json value) {
    String text = JsonWriter.text(value);
    return text.codePointCount(0, text.length()) <= 90
        ? text
        : text.substring(0, text.offsetByCodePoints(0, 90)) + "...";
  }
}
