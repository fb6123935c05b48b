package org.pithmirror.json;

public enum JsonLiteral implements Json {
  TRUE("true"),
  FALSE("false"),
  NULL("null");

  final String text;

  JsonLiteral(String text) {
    this.text = text;
  }
}
