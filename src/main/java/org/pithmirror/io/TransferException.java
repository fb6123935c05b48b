package org.pithmirror.io;

import org.jspecify.annotations.Nullable;

/** A file could not be had. The message gives the cause, and leaves the address to the caller. */
public final class TransferException extends Exception {
  private static final long serialVersionUID = 1;

  private final boolean mayPass;
  private final boolean wasAnswered;

  public TransferException(String cause) {
    this(cause, null, false);
  }

  public TransferException(String cause, Throwable underlying) {
    this(cause, underlying, false);
  }

  public TransferException(String cause, @Nullable Throwable underlying, boolean mayPass) {
    this(cause, underlying, mayPass, false);
  }

  private TransferException(
      String cause, @Nullable Throwable underlying, boolean mayPass, boolean wasAnswered) {
    super(cause, underlying);
    this.mayPass = mayPass;
    this.wasAnswered = wasAnswered;
  }

  /** For a host that is there, and gave something other than the file. */
  public static TransferException badAnswer(String cause, boolean mayPass) {
    return new TransferException(cause, null, mayPass, true);
  }

  /** For a host that is down, busy or out of reach. */
  public static TransferException outage(String cause) {
    return new TransferException(cause, null, true);
  }

  public String reason() {
    return String.valueOf(getMessage());
  }

  public boolean wasAnswered() {
    return wasAnswered;
  }

  /** Whether the same request may succeed later. */
  public boolean mayPass() {
    return mayPass;
  }
}
