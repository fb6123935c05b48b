package org.pithmirror.config;

import org.pithmirror.io.CannotRunException;
import org.pithmirror.json.JsonException;
import org.pithmirror.json.SavedText;

/** Text that the operator wrote, such as a config, a list of papers or a template. */
public final class OperatorText {
  private OperatorText() {}

  /** Line endings are made uniform, so that a checkout on Windows builds the same bytes. */
  public static String decode(byte[] bytes, String shownName) {
    try {
      return SavedText.decode(bytes).toString().replace("\r\n", "\n");
    } catch (JsonException e) {
      throw new CannotRunException(shownName + ": " + e.reason() + ". Save it again as UTF-8.", e);
    }
  }
}
