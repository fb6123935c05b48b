package org.pithmirror.json;

/** Text that is not the strict JSON that a digest can cover. */
public final class JsonException extends Exception {
  private static final long serialVersionUID = 1;

  public enum Fault {
    ENCODING,
    SYNTAX,
    TRUNCATED,
    DUPLICATE_KEY,
    TRAILING_DATA,
    LONE_SURROGATE,
    NON_FINITE,
    TOO_DEEP,
    TOO_LARGE
  }

  private final Fault fault;

  JsonException(Fault fault, String message) {
    super(message);
    this.fault = fault;
  }

  public Fault fault() {
    return fault;
  }

  public String reason() {
    return String.valueOf(getMessage());
  }
}
