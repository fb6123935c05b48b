package org.pithmirror.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.pithmirror.io.Stored;
import org.pithmirror.protocol.Summary;

final class StoredSummary {
  private StoredSummary() {}

  static boolean isOne(byte[] stored) {
    return new String(stored, 0, Math.min(7, stored.length), UTF_8).equals("{\"kind\"");
  }

  static byte[] of(Summary summary) {
    return Stored.of(summary);
  }

  static Summary read(byte[] stored) {
    return Stored.read(stored, Summary.class);
  }
}
