package org.pithmirror.json;

/** A number, held as its canonical text so that an integer keeps every digit. */
public record JsonNumber(String text) implements Json {
  public static JsonNumber of(long value) {
    return new JsonNumber(Long.toString(value));
  }

  public static JsonNumber of(double value) {
    return new JsonNumber(PythonDouble.repr(value));
  }
}
