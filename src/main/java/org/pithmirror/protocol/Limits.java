package org.pithmirror.protocol;

import java.util.function.Function;

/** What one document may cost. A usual bundle has 14 kB, 400 values and two events. */
final class Limits {
  /** Of a file, and of the form in which it is published. */
  static final int BYTES = 4 * 1024 * 1024;

  /** Of a record or an arXiv file as published, most of which anyone could have written. */
  static final int UNSIGNED_BYTES = 512 * 1024;

  /** Up to this size, documents are checked side by side. */
  static final int USUAL_BYTES = 64 * 1024;

  /** Of events, and of the keys that sign them. */
  static final int EVENTS = 5_000;

  private static final Object LARGE_DOCUMENT = new Object();

  private Limits() {}

  /**
   * Large documents are parsed one at a time, so that their cost does not multiply by the threads.
   */
  static <T> T inTurn(byte[] bytes, Function<byte[], T> parser) {
    if (bytes.length <= USUAL_BYTES) {
      return parser.apply(bytes);
    }
    synchronized (LARGE_DOCUMENT) {
      return parser.apply(bytes);
    }
  }

  static void requireSize(String what, int size, int limit) throws RejectionException {
    if (size > limit) {
      throw new RejectionException(
          Code.TOO_LARGE,
          what
              + " is over "
              + (limit % (1 << 20) == 0 ? (limit >> 20) + " MiB" : (limit >> 10) + " KiB"));
    }
  }

  static void requireCount(String what, int count) throws RejectionException {
    if (count > EVENTS) {
      throw new RejectionException(Code.TOO_LARGE, "the bundle has over " + EVENTS + " " + what);
    }
  }
}
