package org.pithmirror.protocol;

/** The two kinds of document. */
public enum Kind {
  BUNDLE,
  RECORD;

  public String id() {
    return this == BUNDLE ? "bundle" : "record";
  }
}
