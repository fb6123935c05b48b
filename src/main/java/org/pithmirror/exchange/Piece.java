package org.pithmirror.exchange;

import org.pithmirror.protocol.Code;
import org.pithmirror.protocol.Problem;

/** What an import finds. The place is for messages, such as {@code all.zip/a.jsonl, line 3}. */
sealed interface Piece {
  String place();

  /** Bytes that may be a document. */
  @SuppressWarnings("ArrayRecordComponent")
  record Candidate(String place, byte[] bytes) implements Piece {}

  record Unreadable(String place, Problem problem) implements Piece {
    Unreadable(String place, Code code, String message) {
      this(place, new Problem(code, message));
    }
  }
}
