package org.pithmirror.source;

import java.util.Locale;
import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Problem;

/** Something wrong with a mirror, at a path from its root. The codes are a public promise. */
public record Finding(String path, String code, String message) {
  /** What can be wrong with a mirror, beyond what the verifier finds in a document. */
  public enum Fault {
    NOT_A_MIRROR,
    WELL_KNOWN_DROPPED,
    WELL_KNOWN_FORBIDDEN,
    HOME_PAGE_FOR_MISSING_FILE,
    LINE_ENDINGS_REWRITTEN,
    MISSING_FILE,
    UNREADABLE_FILE,
    INVALID_INVENTORY,
    INVENTORY_MISMATCH,
    WRONG_DOCUMENT,
    COPIES_DIFFER,
    WRONG_STATE,
    WRONG_PAGE,
    MISSING_CORS,
    WRONG_CONTENT_TYPE,
    NO_JOURNAL,
    JOURNAL_BROKEN,
    JOURNAL_BEHIND,
    JOURNAL_FROZEN,
    FOREIGN_SIGNATURE,
    DROPPED_DOCUMENT,
    OLDER_DOCUMENT;

    public Finding at(String path, String message) {
      return new Finding(path, name().toLowerCase(Locale.ROOT), message);
    }
  }

  public Problem problem() {
    return new Problem(Code.valueOf(code.toUpperCase(Locale.ROOT)), path + ": " + message);
  }

  public static Finding of(String path, Problem problem) {
    return new Finding(path, problem.code().id(), problem.message());
  }
}
