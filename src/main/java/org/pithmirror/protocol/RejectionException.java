package org.pithmirror.protocol;

/** Ends the checking of one document. */
final class RejectionException extends Exception {
  private static final long serialVersionUID = 1;

  private final Code code;

  RejectionException(Code code, String message) {
    super(message, null, false, false);
    this.code = code;
  }

  Problem problem() {
    return new Problem(code, String.valueOf(getMessage()));
  }
}
