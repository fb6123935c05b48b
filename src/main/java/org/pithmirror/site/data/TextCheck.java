package org.pithmirror.site.data;

import java.util.zip.CRC32;

/** The CRC-32 and the length of some bytes, which a zip file states before it gives them. */
record TextCheck(long crc, long length) {

  // Polynomials are written as CRC-32 writes them, with the lowest power in the highest bit.
  private static final int MODULUS = 0xEDB88320;
  private static final int X_TO_THE_8 = 1 << 23;

  static TextCheck of(byte[] bytes) {
    CRC32 crc = new CRC32();
    crc.update(bytes);
    return new TextCheck(crc.getValue(), bytes.length);
  }

  /** Of both texts, without reading either: each byte that follows multiplies this CRC by x^8. */
  TextCheck followedBy(TextCheck next) {
    int shifted = (int) crc;
    int factor = X_TO_THE_8;
    for (long bytes = next.length; bytes > 0; bytes >>= 1) {
      shifted = bytes % 2 == 1 ? times(shifted, factor) : shifted;
      factor = times(factor, factor);
    }
    return new TextCheck(Integer.toUnsignedLong(shifted) ^ next.crc, length + next.length);
  }

  private static int times(int one, int other) {
    int product = 0;
    int term = other;
    for (int powers = one; powers != 0; powers <<= 1) {
      product ^= powers < 0 ? term : 0;
      term = (term >>> 1) ^ ((term & 1) * MODULUS);
    }
    return product;
  }
}
