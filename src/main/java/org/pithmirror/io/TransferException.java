package org.pithmirror.io;

import org.jspecify.annotations.Nullable;

/** A file could not be had. The message gives the cause, and leaves the address to the caller. */
public final class TransferException extends Exception {
  private static final long serialVersionUID = 1;

  private final boolean mayPass;

  public TransferException(String cause) {
    this(cause, null, false);
  }

  public TransferException(String cause, Throwable underlying) {
    this(cause, underlying, false);
  }

  public TransferException(String cause, @Nullable Throwable underlying, boolean mayPass) {
    super(cause, underlying);
    this.mayPass = mayPass;
  }

  /** For a host that is down, busy or out of reach. */
  public static TransferException outage(String cause) {
    return new TransferException(cause, null, true);
  }

  public String reason() {
    return String.valueOf(getMessage());
  }

  /** Whether the same request may succeed later. */
  public boolean mayPass() {
    return mayPass;
  }
}
