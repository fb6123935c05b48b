package org.pithmirror.json;

import java.util.Arrays;

/** Where one value lies in the compact form of its document. */
public record ByteRange(int from, int to) {
  public byte[] copyFrom(byte[] compact) {
    return Arrays.copyOfRange(compact, from, to);
  }

  /** The document with a 0 in place of the value. */
  public byte[] blankIn(byte[] compact) {
    byte[] rest = Arrays.copyOf(compact, compact.length - (to - from) + 1);
    rest[from] = '0';
    System.arraycopy(compact, to, rest, from + 1, compact.length - to);
    return rest;
  }
}
