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

  // The bits are stored only in a cache, which never outlives this code.
  @SuppressWarnings("EnumOrdinal")
  int bit() {
    return 1 << ordinal();
  }
}
