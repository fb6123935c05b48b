package org.pithmirror.source;

/** A file could not be had. The message gives the cause, and leaves the address to the caller. */
public final class TransferException extends Exception {
  private static final long serialVersionUID = 1;

  public TransferException(String cause) {
    super(cause);
  }

  public TransferException(String cause, Throwable underlying) {
    super(cause, underlying);
  }

  public String reason() {
    return String.valueOf(getMessage());
  }
}
