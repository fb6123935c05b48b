package org.pithmirror.io;

/** The database failed, as when its disk is full. No document depends on it. */
public final class IndexException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public IndexException(Exception cause) {
    super(cause.getMessage(), cause);
  }
}
