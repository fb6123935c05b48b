package org.pithmirror.protocol;

import java.util.Locale;

/** A check that the verifier can make. */
public enum Check {
  CANONICAL_DIGEST,
  NUMBER,
  RECEIPT,
  BUNDLE_SIGNATURE,
  EVENTS,
  STATE_DIGEST,
  MERGE,
  TITLE;

  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  int bit() {
    return 1 << ordinal();
  }
}
